"""The kinds of puzzle. Each is a class with its search, question, marking and explanation.

`kind.py` defines their interface, `PuzzleKind`. `answers.py` and `sampling.py` hold code that
several kinds use, and `lines/` holds `win` and `goal`.

To add a kind, implement `PuzzleKind`, list it here, and add its name and its own fields to
`puzzle.py` and to the schemas.
"""

from sorry_rules.puzzles.kinds.best import Best
from sorry_rules.puzzles.kinds.cards import Cards
from sorry_rules.puzzles.kinds.kind import PuzzleKind
from sorry_rules.puzzles.kinds.legal import Legal
from sorry_rules.puzzles.kinds.lines.kinds import GoalKind, Win
from sorry_rules.puzzles.kinds.moves import Moves
from sorry_rules.puzzles.puzzle import Kind

BY_NAME: dict[Kind, PuzzleKind] = {
    kind.name: kind for kind in (Moves(), Win(), Best(), GoalKind(), Cards(), Legal())
}
