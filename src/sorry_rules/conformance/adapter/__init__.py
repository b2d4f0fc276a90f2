"""Talking to an engine: the protocol, its process, and our own end of it."""
