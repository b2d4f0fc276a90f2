"""Saving and loading a game: the `record`, its history `entries`, and the host's own `meta`."""
