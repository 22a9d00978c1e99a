"""Reading and writing instances: a module for each problem, and the parts that they share."""
