"""Infers the faults that no board or option explains, from what the wrong answers share.

`differences` splits each wrong answer into symptoms, and `causes` groups the symptoms so that each
fault is reported once. There are two main kinds of symptom:

- A lost move is a legal move whose outcome the engine does not return. `missing_moves` finds the
  traits that the lost moves share.
- An extra board is one that no legal move produces. If it replaces a lost move, `wrong_endings`
  says what went wrong. Otherwise `readings` finds the illegal moves that would give it.

`titles` states each cause as a sentence.
"""
