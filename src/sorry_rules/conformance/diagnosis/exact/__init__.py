"""Explaining an engine exactly: by the board that it has, and the options that it plays."""
