"""Reading positions and moves from text, and the JSON forms of the core's values."""
