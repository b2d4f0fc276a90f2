"""Reads and writes positions, moves and users' files.

- `text` parses the standard notation, and `loose_positions` accepts looser spellings of it.
- `json_forms` converts values to and from JSON, `fields` validates JSON input, `jsonl` reads lists
  of JSON values, and `pydantic_fields` adds support for pydantic.
- `files` reads files in any common encoding, and `saving` writes them safely.
- `position_files` reads a user's list of positions from text, CSV, JSON or a workbook.
- `spreadsheet` and `shell` escape text for CSV files and command lines.
"""
