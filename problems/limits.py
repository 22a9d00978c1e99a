"""The limits on input and output. docs/limits.md gives the reasons."""

NUMBER = 10**12
"""The largest weight, value, distance or leaf."""

TOTAL = 10**15
"""The largest capacity, and the largest sum of a list. Below 2**53, so exact even as a float."""

PLACES = 15
"""The most decimal places. The two limits above apply after scaling to whole numbers."""

FILE_BYTES = 64 * 2**20
CASES = 100_000
"""The most instances in one file."""

QUEENS = 200
POINTS = 2_000
ITEMS = 100_000
VERTICES = 5_000
CITIES = 2_000
BOARDS = 200
NETS = 2_000
CELLS = 1_000_000
TREE_NODES = 2_000_000
NESTING = 200

OUTPUT_BYTES = 32 * 2**20
"""The most that a checked solver may print in one call."""

SOLUTIONS = 5_000_000
"""The most solutions that one run keeps. Counting has no limit."""
