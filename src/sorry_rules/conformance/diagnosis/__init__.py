"""Works out from an engine's answers which rules it breaks.

`numbering` first rules out an adapter that only numbers the squares differently. `evidence`
collects the answers. `diagnose` then explains the wrong ones in two steps:

- `exact/` finds the board and the rule options that the engine really plays. Each difference from
  the declared game is called a fact.
- `inferred/` splits what is still wrong into symptoms, and groups them by their likely cause.

`findings` turns each fact and cause into a finding, with a small example from `shrink` and a
message from `finding_words`. `tallies` gives each rule its status.
"""
