"""The pruning lab: users' rules, what each rule buys, whether it is sound, and the tree."""
