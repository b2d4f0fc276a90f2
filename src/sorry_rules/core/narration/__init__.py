"""Telling an interface about a move: its events, its sentence and its clicks."""
