"""One module for each command, which parses its arguments, calls the library and prints.

Each module defines a click command named `command`, whose docstring is its `--help` text.
"""
