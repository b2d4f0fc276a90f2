"""Finding puzzles, in random games or in the user's own positions."""
