"""The rules of the game. This package imports attrs and nothing else from outside."""
