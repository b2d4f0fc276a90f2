"""Splits a wrong answer into symptoms, each of which is a single thing that is wrong."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

import attrs

from sorry_rules.conformance.boards import Outcome, changes, pawns_of
from sorry_rules.conformance.diagnosis.inferred.readings import (
    BUMPED_PAWN,
    RULING,
    Reading,
    Replays,
    reading_of,
)
from sorry_rules.conformance.diagnosis.inferred.wrong_endings import wrong_effect
from sorry_rules.conformance.traits.arrivals import arrivals, turn_rules
from sorry_rules.conformance.traits.moves import traits_of
from sorry_rules.conformance.trial import Expected, Trial
from sorry_rules.core.board import START
from sorry_rules.core.move import KEEP, PASS, SPLIT, SWITCH, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply

WRONG_END = "wrong-end"
TWO_PAWNS = "two-pawns"
UNREAD = "wrong-board"  # the kind of reading for a board that no plausible move gives
IMPOSSIBLE = ("impossible-board", TWO_PAWNS)  # the kinds of reading for an impossible board
_RULE_OF_POWER = {"split": "seven-split", "switch": "eleven-switch", "sorry": "sorry-card"}
_MOST_UNREAD = 4  # impossible or unreadable boards that are kept for one trial
_MOST_COMPARED = 100  # extra boards per trial that are analysed


@attrs.frozen(eq=False)
class Symptom:
    """One thing that is wrong in a trial.

    Either a legal `move` with these `traits` is lost (missing from the answer), and `board` is what
    came in its place, if anything. Or else `readings` has the breaches that could explain `board`
    or `move`, likeliest first. `ruling` is the id of a ruling that also explains it.
    """

    trial: Trial
    readings: tuple[Reading, ...] = ()
    move: Move | None = None
    board: Outcome | None = None
    traits: frozenset[str] = frozenset()
    ruling: str = ""

    @property
    def kind(self) -> str:
        return self.readings[0].kind if self.readings else "lost"


def _breach(
    trial: Trial, kind: str, *rules: str, move: Move | None, board: Outcome | None = None
) -> Symptom:
    return Symptom(trial, tuple(Reading(rule, kind, move) for rule in rules), move, board)


def symptoms_of(trial: Trial) -> list[Symptom]:
    """Returns the symptoms that account for the trial's missing and extra boards."""
    if not trial.differs:
        return []
    state = trial.case.state
    right = {each.outcome.pawns: each for each in [*trial.expected, *trial.missing]}
    extra = [board for board in trial.extra if board.pawns not in right]
    impossible = [board for board in extra if not board.is_possible(state)]
    found = [_impossible(trial, board) for board in impossible[:_MOST_UNREAD]]
    if state.is_over:
        kind = "moves-after-the-end" if extra else "winners"
        return [*found, _breach(trial, kind, "game-over", move=None)]
    same_pawns = [board for board in trial.extra if board.pawns in right]
    found += (_bookkeeping(trial, right[board.pawns], board) for board in same_pawns)
    accounted = {board.pawns for board in same_pawns}
    missing = [each for each in trial.missing if each.outcome.pawns not in accounted]
    lost = {move: each.outcome for each in missing for move in each.moves if move.steps}
    legal = (move for each in trial.expected for move in each.moves)
    if lost and all(move in lost or move.saved or move.kind is SWITCH for move in legal):
        extra = [board for board in extra if board.pawns != pawns_of(state)]  # it has to pass
    replays = Replays(trial.case) if extra else None
    read = {board: replays.giving(board) for board in extra[:_MOST_COMPARED] if replays}
    # A log does not show which move is lost, so its wrong board may replace any.
    every = {move: each.outcome for each in trial.expected for move in each.moves if move.steps}
    paired = _paired(trial, every if trial.played else lost, read)
    for move in paired if trial.played else lost:
        board = paired.get(move)
        found.append(_lost(trial, move, board, read[board] if board else []))
    unpaired = [board for board in read if board not in paired.values()]
    odd = [board for board in unpaired if board not in impossible]
    odd = [*filter(read.get, odd), *[board for board in odd if not read[board]][:_MOST_UNREAD]]
    found += (_extra(trial, board, read[board], replays) for board in odd if replays)
    if not unpaired:  # otherwise the engine thinks that it has a move, and so offers no pass
        found += (_no_pass(trial, m) for each in missing for m in each.moves if not m.steps)
    return found


def _paired(
    trial: Trial, lost: dict[Move, Outcome], read: dict[Outcome, list[Reading]]
) -> dict[Move, Outcome]:
    """Pairs lost moves with the boards that replaced them, starting with the most alike.

    A board can replace a move if it changes the move's own squares, and no other pawn has moved.
    But a board that an illegal move gives exactly is taken for that move, unless it is very alike.
    """
    state, pairs = trial.case.state, []
    for (move, right), board in product(lost.items(), read):
        left, came = changes(pawns_of(state), board.pawns)
        movers, distance = arrivals(state, move), board.distance(right.pawns)
        arrived = Counter(color for color, square in came if square is not START)
        # Start hides that a pawn has left, if another is bumped there.
        changed = {square for _, square in left + came}
        has_left = any(
            (each.color, each.source) in left or (each.source is START and each.target in changed)
            for each in movers
        )
        has_stayed = not arrived and (left or all(each.source == each.end for each in movers))
        kinds = {each.kind for each in read[board]}
        is_free = not kinds or RULING in kinds
        is_alike = not trial.played and (move.kind is not SPLIT or distance <= 1)
        fits = has_left and (is_free or (is_alike and BUMPED_PAWN not in kinds))
        fits = fits or (is_free and bool(has_stayed))
        if trial.case.move or (fits and arrived <= Counter(each.color for each in movers)):
            # In a log every move is a candidate, so prefer one whose pawns end where they should.
            strayed = trial.played and any((m.color, m.end) not in came for m in movers)
            pairs.append(((distance, strayed), move, board))
    pairs.sort(key=lambda pair: pair[0])
    paired: dict[Move, Outcome] = {}
    for _, move, board in pairs:
        if board not in paired.values():
            paired.setdefault(move, board)
    for _, move, board in pairs:  # moves that share an outcome may share its replacement
        if any(lost[other] == lost[move] and paired[other] == board for other in paired):
            paired.setdefault(move, board)
    return paired


def _ruling_in(readings: list[Reading]) -> str:
    return next((each.rule for each in readings if each.kind == RULING), "")


def _impossible(trial: Trial, board: Outcome) -> Symptom:
    state = trial.case.state
    is_count_right = sum(map(len, board.pawns)) == state.rules.pawns * len(state.players)
    kind = IMPOSSIBLE[is_count_right and board.shared_square() is not None]
    return _breach(trial, kind, "one-per-square", move=trial.case.move, board=board)


def _bookkeeping(trial: Trial, right: Expected, board: Outcome) -> Symptom:
    """Returns the symptom for right pawns with the wrong winners, saved cards or turn."""
    state = trial.case.state
    move = next((move for move in right.moves if move.saved), right.moves[0])
    if not board.winners_fit(right.outcome):
        return _breach(trial, "winners", "game-over", move=move, board=board)
    if move.saved or not board.saved_fits(right.outcome):
        # When a saved card may be played is a ruling. That playing it uses it up is not.
        spent = board.saved is None or len(board.saved) < len(Outcome.of(state).saved or ())
        symptom = _breach(trial, "saved-cards", "keep-sorry", move=move, board=board)
        return attrs.evolve(
            symptom, ruling="keep-sorry" if spent and state.saved(state.turn) else ""
        )
    rules = ["turn-order"]
    if state.turn in (board.turn, right.outcome.turn):
        if deciding := turn_rules(state, move):
            rules = list(dict.fromkeys([*deciding, "draw-again"]))
        else:  # the turn stays: always, or after this card alone
            rules = ["turn-order", "draw-again", "game-over", "teams"]
    kind = "turn-after-pass" if move.kind is PASS else "turn"
    return _breach(trial, kind, *rules, move=move, board=board)


def _lost(trial: Trial, move: Move, board: Outcome | None, readings: list[Reading]) -> Symptom:
    state, traits, ruling = trial.case.state, traits_of(trial.case.state, move), ""
    if board and (hint := wrong_effect(state, move, board)):
        traits |= {f"{hint}/{WRONG_END}"}  # for the faults that no other trait describes
    if move.saved:
        ruling = "keep-sorry"
    elif board and board.is_possible(state):
        ruling = _ruling_in(readings) if move.kind in (SPLIT, SWITCH) else ""
    elif "split-order/parts-meet" in traits or trial.other_order_accepted:
        ruling = "split-order"
    elif "null-move/any" in traits and not board:
        ruling = "null-move"
    return Symptom(trial, (), move, board, traits, ruling)


def _extra(trial: Trial, board: Outcome, readings: list[Reading], replays: Replays) -> Symptom:
    """Returns the symptom for a board that replaces no legal move."""
    case, state, ruling = trial.case, trial.case.state, _ruling_in(readings)
    breaches = [each for each in readings if each.kind != RULING]
    if case.move and not case.move.steps:
        breaches = list(_unmoved(trial, []))
    elif case.move:
        tried = reading_of(state, case.move)
        breaches = [each for each in breaches if each.move == case.move] or [*filter(None, [tried])]
    elif board.pawns == pawns_of(state):
        breaches, ruling = list(_unmoved(trial, breaches)), ""
    if not breaches:
        rule = next((r for power, r in _RULE_OF_POWER.items() if getattr(case.powers, power)), "")
        breaches = [Reading(rule or "card-distance", UNREAD), *replays.nearly_giving(board)]
    if {pawns_of(apply(state, move)) for move in legal_moves(state, case.card)} == {board.pawns}:
        ruling = "null-move"  # a pass, where the only moves change nothing
    return Symptom(trial, tuple(breaches), case.move, board, ruling=ruling)


def _unmoved(trial: Trial, breaches: list[Reading]) -> Iterator[Reading]:
    """Yields the readings of an unchanged board: a pass, or a move that changes nothing.

    A pawn that leaves Start and bumps its own colour is such a move, and the likeliest.
    """
    state, card = trial.case.state, trial.case.card
    idle = [each._replace(kind="pass") for each in breaches]
    yield from (each for each in idle if each.rule == "own-square")
    if legal_moves(state, card)[-1].kind is SWITCH:  # perhaps a switch excuses the other moves
        yield Reading("eleven-optional", "pass")
    yield from filter(None, [reading_of(state, Move(state.turn, card, PASS))])
    yield from (each for each in idle if each.rule == "own-pawns")  # it backs onto a slide


def _no_pass(trial: Trial, move: Move) -> Symptom:
    if move.kind is KEEP:
        return _breach(trial, "no-keep", "keep-sorry", move=move)
    others = [each for each in legal_moves(trial.case.state, move.card) if each.steps]
    rule = "eleven-optional" if any(each.kind is SWITCH for each in others) else "must-move"
    symptom = _breach(trial, "no-pass", rule, move=move)
    return attrs.evolve(symptom, ruling="keep-sorry" if any(m.saved for m in others) else "")
