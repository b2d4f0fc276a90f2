"""Exports puzzles as data or as HTML.

`formats.py` writes text, JSON Lines and CSV. `app.py` writes JSON for other programs, using
`clicks.py`, and `worksheet.py` embeds that JSON in an interactive page. `book.py` writes a
printable book. `paper.py` prepares the printed puzzles for both the book and the worksheet.
"""
