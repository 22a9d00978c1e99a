"""What each problem is: its instances, its solutions, and inputs that test a solver of it."""

NAMES = (
    "queens",
    "turnpike",
    "knapsack",
    "loading",
    "clique",
    "tsp",
    "board",
    "maze",
    "tictactoe",
    "gametree",
)
