"""A rules engine for the board game Sorry!.

A `State` is an immutable position. `legal_moves` lists the moves for a card, and `apply` returns
the position after one of them. `Game` adds a deck and a history, for playing whole games.

The rules are in the subpackage `core`, their text and JSON forms in `notation`, and whole games in
`game`. The other subpackages build on those: `render` draws boards, `bots` has computer players,
`sim` is a compiled simulator, `rl` has reinforcement learning environments, `puzzles` generates
puzzles, `conformance` tests other engines, and `cli` is the command line.

>>> state = parse_state("red=13,safe3 yellow=18 rules=classic")
>>> [str(move) for move in legal_moves(state, 3)]
['3:13-16', '3:safe3-home']
>>> print(apply(state, parse_move(state, "3:13-16")))
red=start,start,19,safe3 yellow=start,start,start,start turn=yellow rules=classic
"""

import importlib as _importlib
import typing as _typing

from sorry_rules import integrations as _integrations
from sorry_rules.core.board import Slide, Square, SquareLike, Zone, progress
from sorry_rules.core.cards import Card, CardLike, parse_card
from sorry_rules.core.colors import Color, ColorLike
from sorry_rules.core.describe import PHRASES, describe
from sorry_rules.core.errors import IllegalMoveError, InvalidStateError, NotationError, SorryError
from sorry_rules.core.events import (
    Bumped,
    DrawsAgain,
    Event,
    EventJson,
    Kept,
    Moved,
    Passed,
    ReachedHome,
    Slid,
    Started,
    Switched,
    Won,
    events,
)
from sorry_rules.core.move import Move, MoveKind, Step
from sorry_rules.core.move_pawn import PawnMove, move_pawn
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.next_steps import NextStep, next_steps
from sorry_rules.core.play import apply, is_legal, outcomes, perft, why_illegal
from sorry_rules.core.reason import Reason
from sorry_rules.core.rulebook import RULE_IDS
from sorry_rules.core.rules import Rules, RulesLike, parse_rules
from sorry_rules.core.state import State, initial_state
from sorry_rules.core.threats import Threat, threats
from sorry_rules.notation.json_forms import (
    MoveJson,
    StateJson,
    StepJson,
    move_from_json,
    move_to_json,
    state_from_json,
    state_to_json,
)
from sorry_rules.notation.text import parse_move, parse_state

__version__ = "2.0.0"

_integrations.install()

if _typing.TYPE_CHECKING:
    from sorry_rules import render
    from sorry_rules.game.dealing import Drew, Reshuffled
    from sorry_rules.game.entries import Edited, Resigned, Skipped
    from sorry_rules.game.game import Game
    from sorry_rules.game.house_rules import HouseRule
    from sorry_rules.game.scores import scores
    from sorry_rules.game.submissions import StaleError
    from sorry_rules.game.view import View
    from sorry_rules.game.view_json import NextStepJson, ViewJson
    from sorry_rules.notation.position_files import read_positions
    from sorry_rules.render.layout import Board, BoardJson
else:
    # These names are imported on first use, so that a program that needs only the rules starts
    # faster.
    _LATER = {
        "Board": "render.layout",
        "BoardJson": "render.layout",
        "Drew": "game.dealing",
        "Reshuffled": "game.dealing",
        "Edited": "game.entries",
        "Resigned": "game.entries",
        "Skipped": "game.entries",
        "Game": "game.game",
        "ViewJson": "game.view_json",
        "View": "game.view",
        "NextStepJson": "game.view_json",
        "HouseRule": "game.house_rules",
        "StaleError": "game.submissions",
        "scores": "game.scores",
        "read_positions": "notation.position_files",
    }

    def __getattr__(name: str) -> object:
        if name == "render":
            return _importlib.import_module(f"{__name__}.render")
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_importlib.import_module(f"{__name__}.{_LATER[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "PHRASES",
    "RULE_IDS",
    "Board",
    "BoardJson",
    "Bumped",
    "Card",
    "CardLike",
    "Color",
    "ColorLike",
    "DrawsAgain",
    "Drew",
    "Edited",
    "Event",
    "EventJson",
    "Game",
    "HouseRule",
    "IllegalMoveError",
    "InvalidStateError",
    "Kept",
    "Move",
    "MoveJson",
    "MoveKind",
    "Moved",
    "NextStep",
    "NextStepJson",
    "NotationError",
    "Passed",
    "PawnMove",
    "ReachedHome",
    "Reason",
    "Reshuffled",
    "Resigned",
    "Rules",
    "RulesLike",
    "Skipped",
    "Slid",
    "Slide",
    "SorryError",
    "Square",
    "SquareLike",
    "StaleError",
    "Started",
    "State",
    "StateJson",
    "Step",
    "StepJson",
    "Switched",
    "Threat",
    "View",
    "ViewJson",
    "Won",
    "Zone",
    "apply",
    "describe",
    "events",
    "initial_state",
    "is_legal",
    "legal_moves",
    "move_from_json",
    "move_pawn",
    "move_to_json",
    "next_steps",
    "outcomes",
    "parse_card",
    "parse_move",
    "parse_rules",
    "parse_state",
    "perft",
    "progress",
    "read_positions",
    "render",
    "scores",
    "state_from_json",
    "state_to_json",
    "threats",
    "why_illegal",
]
