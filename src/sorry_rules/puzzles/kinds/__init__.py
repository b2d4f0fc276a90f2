"""One module for each kind of puzzle. Each proves that a position holds such a puzzle."""
