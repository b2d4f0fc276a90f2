"""Whole games: a position together with a deck and a history.

`game` defines the public `Game` class. The program that runs a game, such as a server, is called
the *host*.

- `table` holds a game's state at one moment, and `entries` defines the actions that change it:
  moves, skips, resignations and so on. `describe` puts the entries that are not moves into words.
- `cards/` manages the deck and the hands.
- `views/` shows a game to one player.
- `records/` saves and loads games.
"""
