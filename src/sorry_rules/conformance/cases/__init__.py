"""Choosing the positions and moves that an engine is asked about."""
