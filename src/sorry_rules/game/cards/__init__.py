"""A game's cards: its `setup`, the `deck` and its `shuffler`, `dealing`, and the `hand` rules."""
