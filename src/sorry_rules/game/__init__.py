"""Whole games: a position together with a deck and a history.

`game` defines the public `Game` class. The program that runs a game, such as a server, is called
the *host*.

- `table` holds a game's state at one moment, and `entries` defines the actions that change it:
  moves, skips, resignations and so on. `words` describes the entries that are not moves.
- `setup`, `shuffler`, `deck` and `dealing` manage the cards, and `hand` has the rules that depend
  on which cards a player holds.
- `view` and `view_json` show a game to one player, with help from `clicks` and `pawn_ids`.
- `record` and `record_entries` save and load games, including the host's own data (`meta`).
- `samples` generates positions for testing.
"""
