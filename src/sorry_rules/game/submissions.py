"""Reads a move that comes from outside the program, and which cannot be trusted."""

from collections.abc import Mapping

from sorry_rules.core.cards import SORRY, Card, card_name
from sorry_rules.core.colors import Color
from sorry_rules.core.errors import IllegalMoveError, NotationError, SorryError
from sorry_rules.core.messages import join_words
from sorry_rules.core.move import KEEP, PASS, STEP, Move, Step
from sorry_rules.core.reason import Reason
from sorry_rules.core.rules import team
from sorry_rules.core.state import State
from sorry_rules.game.history import Moment
from sorry_rules.notation.json_forms import move_from_json
from sorry_rules.notation.loose_positions import typed_move
from sorry_rules.notation.text import parse_move

# These rules refuse a move with almost any card but the one that the player has in mind.
_WRONG_CARD = (
    "card-distance",
    "leave-start",
    "any-start",
    "sorry-card",
    "sorry-four",
    "exact-home",
)


class StaleError(SorryError):
    """Raised by `Game.submit` for a move that was chosen at another version of the game."""


def read_submission(moment: Moment, sender: Color, given: object) -> Move:
    """Returns the legal move that `sender` means, or raises an error that they may be shown."""
    if reason := moment.against_acting(sender):
        raise _error(reason)
    if isinstance(given, str):
        readings = _readings(moment, given)
    elif isinstance(given, Mapping):
        readings = [move_from_json(given)]
    elif isinstance(given, Move):
        readings = [given]
    else:
        raise NotationError("a move is text, such as '21-28', or a move's JSON")
    refused = {move: reason for move in readings if (reason := moment.why_illegal(move))}
    legal = [move for move in readings if move not in refused]
    if len(legal) > 1:
        raise NotationError(f"more than one of your cards fits: write {join_words(legal, 'or')}")
    if not legal:
        reason = _likeliest(refused)
        raise _error(reason, _advice(moment, readings[0]) if reason.rule in _WRONG_CARD else "")
    return legal[0]


def _error(reason: Reason, advice: str = "") -> IllegalMoveError:
    return IllegalMoveError(reason.message + advice, reason.rule)


def _advice(moment: Moment, tried: Move) -> str:
    """Returns a sentence on the split, switch or saved card that a lone step may stand for."""
    legal = moment.choices().moves if tried.kind is STEP else ()
    meant = (m for m in legal if tried.steps[0] in m.steps and (m.kind is not STEP or m.saved))
    return next((f" Did you mean {move}?" for move in meant), "")


def _readings(moment: Moment, typed: str) -> list[Move]:
    """Returns the move that the text stands for with each card that it could mean."""
    text = typed_move(typed)
    state, head = moment.table.state, text.partition(":")[0].strip()
    cards: list[Card | None] = [None] if ":" in text and head != "saved" else [*moment.cards]
    moves = (parse_move(state, f"{card}:{text}" if card else text) for card in dict.fromkeys(cards))
    return [_as_meant(state, move) for move in moves]


def _as_meant(state: State, move: Move) -> Move:
    """Reads a pass as a keep where it is one, and a track square as the partner's pawn on it."""
    if (move.card, move.kind) == (SORRY, PASS) and state.rules.can_keep:
        return Move(move.player, move.card, KEEP)
    partners = set(team(state.rules, move.player)) - {move.player}
    steps = [
        Step(holder, step.source, step.target)
        if (holder := state.occupant(step.source)) in partners
        else step
        for step in move.steps
    ]
    return Move(move.player, move.card, move.kind, steps, saved=move.saved)


def _likeliest(refused: Mapping[Move, Reason]) -> Reason:
    """Returns the reason against the card that the player probably meant."""
    telling = [r for r in refused.values() if r.rule not in _WRONG_CARD or len(refused) == 1]
    cards = join_words((card_name(move.card) for move in refused), "or")
    return telling[0] if telling else Reason("card-distance", f"That is no move with {cards}.")
