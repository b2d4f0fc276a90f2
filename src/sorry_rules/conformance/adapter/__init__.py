"""Communicates with the engine under test.

An adapter is the small program that connects an engine to the adapter protocol, in which each
request and each reply is one line of JSON.

`protocol` writes the requests and reads the replies. `engines` gives commands and Python functions
one interface. `process` runs a command, with help from `crashes`, `invalid_json` and `windows`.
`referee` is this library's own implementation of the engine's side, and `starter` writes new
adapters from the templates in `starters/`.
"""
