"""Writing puzzles out, as data or as a page."""
