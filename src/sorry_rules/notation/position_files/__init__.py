"""A user's file of positions: text, CSV, JSON or a workbook.

`formats` tells the format from the content, and each format has a module that finds the fields of
its rows. `rows` makes positions of them. A bad row is given as an error, and reading goes on.
"""

from sorry_rules.notation.position_files.cells import sheet_word
from sorry_rules.notation.position_files.formats import read_file, read_rows
from sorry_rules.notation.position_files.rows import BadRow, Row, Rows

__all__ = ["BadRow", "Row", "Rows", "read_file", "read_rows", "sheet_word"]
