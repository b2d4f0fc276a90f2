"""The pieces from which every kind of puzzle words its questions, hints and reasons."""
