"""Reads a user's file of positions, which may be text, CSV, JSON or an Excel workbook.

`formats` detects the format from the content. `text_files`, `csv_files`, `json_files` and
`workbooks` then extract the fields of each row, with help from `cells`, `delimited`, `tables` and
`xlsx`. `rows` turns those fields into positions, and `notes` warns about columns that it leaves
out. An invalid row is yielded as a `BadRow`, and reading continues.
"""

from sorry_rules.notation.position_files.cells import sheet_word
from sorry_rules.notation.position_files.formats import read_file, read_rows
from sorry_rules.notation.position_files.rows import BadRow, Row, Rows

__all__ = ["BadRow", "Row", "Rows", "read_file", "read_rows", "sheet_word"]
