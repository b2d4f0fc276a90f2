"""The rulebook: what each rule decides, worked out once for a rule set and a board."""
