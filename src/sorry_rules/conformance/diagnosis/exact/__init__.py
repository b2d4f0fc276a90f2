"""Finds the faults that can be stated exactly: a wrong board, option or card.

`sightings` observes the engine's board from its simplest moves. `slips` turns those observations
into slips, each of which is one mistake in the board such as a misplaced slide, and `slip_words`
names them. `cards` reads the cards' powers. A `model` is a rule set plus slips, and `search` finds
the model that best fits the answers. `facts` lists how it differs from the declared game. `setup`
separately checks the deck and the opening position.
"""
