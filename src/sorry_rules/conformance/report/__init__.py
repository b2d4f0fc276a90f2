"""The result of a check, and its output formats.

`report` defines `Report` and its JSON form, and `case_results` records each case's result for
comparison with later runs. `text`, `junit` and `pages` write the other formats.
"""
