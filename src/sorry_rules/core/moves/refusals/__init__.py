"""Saying why an illegal move is illegal. `why_illegal` is the way in."""
