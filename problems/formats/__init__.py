"""Reading and writing instances, a module for each problem."""
