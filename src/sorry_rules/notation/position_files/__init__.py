"""Reads a user's file of positions, which may be text, CSV, JSON or an Excel workbook.

`formats` detects the format from the content, and reads JSON itself. `text_files`, `csv_files` and
`workbooks` extract the fields of each row from the others, with help from `delimited`, `tables` and
`xlsx`. `columns` says what each field is, and `rows` turns the fields into a position. An invalid
row is yielded as a `BadRow`, and reading continues.
"""

from sorry_rules.notation.position_files.formats import read_file, read_positions, read_rows
from sorry_rules.notation.position_files.rows import BadRow, Row, Rows

__all__ = ["BadRow", "Row", "Rows", "read_file", "read_positions", "read_rows"]
