"""Guessing at the faults that no board and no option explains, from what the wrong moves share."""
