"""Whole games: the deck, the history, views, records and sample positions."""
