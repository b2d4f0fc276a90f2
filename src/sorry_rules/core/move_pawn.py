"""Moves one pawn by any number of steps, for variants with dice or custom cards."""

import attrs

from sorry_rules.core.arguments import read_between
from sorry_rules.core.bitboard import SPOTS
from sorry_rules.core.board import START, TRACK, SquareLike, read_square
from sorry_rules.core.colors import ColorLike, read_color
from sorry_rules.core.errors import IllegalMoveError
from sorry_rules.core.events import Event, Won, hop_events
from sorry_rules.core.hops import Hop, play_hop
from sorry_rules.core.move import Step
from sorry_rules.core.movement import count_of
from sorry_rules.core.reason import Reason, blocked, by_option, game_over
from sorry_rules.core.state import State, read_state, with_board
from sorry_rules.core.tables import hop_by
from sorry_rules.core.value import Value
from sorry_rules.core.why_illegal import against_source, too_many_for_home

MOST_BACK, MOST_FORWARD = len(TRACK) - 1, 1000


@attrs.frozen(kw_only=True)
class PawnMove(Value):
    """The result of `move_pawn`: the new `state`, and the `events` that led to it, in order."""

    state: State
    events: tuple[Event, ...]


def move_pawn(state: State, color: ColorLike, source: SquareLike, by: int) -> PawnMove:
    """Moves the pawn of `color` on `source` by `by` steps, and returns a `PawnMove`.

    A negative `by` moves backward. Blocking, bumps and slides follow the rule set. A pawn in Start
    can leave with any forward count, and the start circle is its first step. It need not be that
    colour's turn, and the turn does not change.

    Raises `IllegalMoveError` if there is no such pawn, it cannot make the move, or the game is
    over. Raises `SorryError` unless `by` is from -59 to 1000.

    >>> from sorry_rules import parse_state
    >>> moved = move_pawn(parse_state("red=18 yellow=26 rules=modern"), "red", 18, 6)
    >>> print(moved.state)
    red=start,start,28 yellow=start,start,start turn=red rules=modern
    """
    step = Step(read_color(color), read_square(source, "source"), START)
    by = read_between(by, "by", -MOST_BACK, MOST_FORWARD)
    hop = _hop(read_state(state), step, by)
    if isinstance(hop, Reason):
        raise IllegalMoveError(f"{step.color} from {step.source} by {by} breaks {hop}", hop.rule)
    after = with_board(state, play_hop(state._board, hop))
    told = tuple(hop_events(state._board, hop))
    return PawnMove(state=after, events=(*told, Won(after.winners)) if after.is_over else told)


def _hop(state: State, step: Step, by: int) -> Hop | Reason:
    if state.is_over:
        return game_over(state.winners)
    if reason := against_source(state, step):
        return reason
    if not by:
        return Reason("card-distance", "A pawn moves at least one step.")
    if step.source is START and by < 0:
        return Reason("leave-start", "A pawn leaves Start only by a forward count.")
    any_count = attrs.evolve(state.rules, any_start=True, start="usual")
    count = count_of(any_count, by, "card-distance", leaves_start=True)
    hop = hop_by(state.rules, state._turn.geometry, SPOTS[step.color][step.source], count)
    if isinstance(hop, str):
        return too_many_for_home(state, step, by) if hop == "exact-home" else by_option(state, hop)
    return blocked(state, state._board, hop) if state._board & hop.blocker else hop
