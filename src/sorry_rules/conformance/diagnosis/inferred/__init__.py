"""Infers the faults that no board or option explains, from what the wrong answers share.

`differences` splits each wrong answer into symptoms, and `causes` groups the symptoms so that each
fault is reported once. There are two main kinds of symptom:

- A lost move is a legal move whose outcome the engine does not return. `missing_moves` finds the
  traits that the lost moves share.
- An extra board is one that no legal move produces. `extra_boards` and `wrong_endings` work out
  which move the engine made, and which rule that breaks.

`rulings` recognises boards that come from reading an unclear rule in another way.
"""
