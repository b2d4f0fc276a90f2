"""The result of a check, and its output formats.

`values` defines the parts of a report, and `judging` decides which of them fail the check. `report`
puts the two together as `Report`, with its JSON form. `text`, `junit` and `pages` write the other
formats.
"""
