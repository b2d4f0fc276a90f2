"""Splits a wrong answer into symptoms, each of which is a single thing that is wrong."""

from collections.abc import Mapping

import attrs

from sorry_rules.conformance.boards import Outcome, pawns_of
from sorry_rules.conformance.cases.coverage import forbidding_rules
from sorry_rules.conformance.diagnosis.inferred.extra_boards import VAGUE, stays, suspects
from sorry_rules.conformance.diagnosis.inferred.rulings import other_rulings
from sorry_rules.conformance.diagnosis.inferred.wrong_endings import wrong_effect
from sorry_rules.conformance.traits.arrivals import turn_rules
from sorry_rules.conformance.trial import Expected, Trial
from sorry_rules.core.board import START
from sorry_rules.core.cards import SORRY
from sorry_rules.core.move import KEEP, PASS, SWITCH, Move
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import apply, why_illegal

WRONG_END = "wrong-end"
TWO_PAWNS = "two-pawns"
IMPOSSIBLE = ("impossible-board", TWO_PAWNS)  # the kinds of symptom with an impossible board
_MOST_READ = 4  # extra boards analysed per trial: it is slow, and they tend to be alike
_MOST_COMPARED = 100  # extra boards per trial that are compared with the lost moves


@attrs.frozen(eq=False)
class Symptom:
    """One thing that is wrong in a trial.

    Either a legal `move` with these `traits` is lost (missing from the answer), or the engine
    returned a wrong `board`, or both if the move ends wrongly. `suspects` are the rules that could
    explain it, likeliest first. `readings` maps some of them to the move that the engine would then
    have made. `ruling` is the id of the ruling that the difference depends on, if any.
    """

    trial: Trial
    kind: str
    suspects: tuple[str, ...] = ()
    ruling: str = ""
    move: Move | None = None
    board: Outcome | None = None
    traits: frozenset[str] = frozenset()
    readings: Mapping[str, Move | None] = attrs.field(factory=dict)
    is_replaced: bool = False  # whether the engine gave another board in the place of a lost move


def symptoms_of(trial: Trial) -> list[Symptom]:
    """Returns the symptoms that account for the trial's missing and extra boards."""
    if not trial.differs:
        return []
    state = trial.case.state
    right = {each.outcome.pawns: each for each in [*trial.expected, *trial.missing]}
    extra = [board for board in trial.extra if board.pawns not in right]
    impossible = [board for board in extra if not board.is_possible(state)]
    found = [_impossible(trial, board) for board in impossible[:_MOST_READ]]
    if state.is_over:
        return [
            *found,
            Symptom(trial, "moves-after-the-end" if extra else "winners", ("game-over",)),
        ]
    extra = extra[:_MOST_COMPARED]
    same_pawns = [board for board in trial.extra if board.pawns in right]
    found += (_bookkeeping(trial, right[board.pawns], board) for board in same_pawns)
    accounted = {board.pawns for board in same_pawns}
    missing = [each for each in trial.missing if each.outcome.pawns not in accounted]
    rulings = _rulings(trial, extra)
    lost = [
        _lost(trial, m, each, extra, rulings) for each in missing for m in each.moves if m.steps
    ]
    lost, unpaired = _paired(trial, lost, extra)
    if lost and _has_to_pass(trial, lost):
        unpaired = [board for board in unpaired if board.pawns != pawns_of(state)]
    odd = sorted((b for b in unpaired if b not in impossible), key=rulings.__contains__)
    found += lost
    found += (_allowed(trial, board, rulings.get(board, "")) for board in odd[:_MOST_READ])
    if not unpaired:  # otherwise the engine thinks that it has a move, and so offers no pass
        found += (_no_pass(trial, m) for each in missing for m in each.moves if not m.steps)
    return found


def _paired(
    trial: Trial, lost: list[Symptom], extra: list[Outcome]
) -> tuple[list[Symptom], list[Outcome]]:
    """Pairs lost moves with the wrong boards that replaced them.

    Returns the symptoms with `is_replaced` set, and the boards left over. A move can be paired with
    one board in which its pawn has moved, or a split with one for each order.
    """
    state, unpaired, paired = trial.case.state, list(extra), []
    lifted = {board: board.lifted(state) for board in extra}
    for symptom in lost:
        move = symptom.move
        assert move
        sources = {(step.color, step.source) for step in move.steps}
        any_will_do = trial.case.move or (extra and stays(state, move))
        fitting = [b for b in unpaired if any_will_do or sources.intersection(lifted[b])]
        if fitting and not symptom.ruling:
            right = pawns_of(apply(state, move))
            fitting.sort(key=lambda board: board.distance(right))
            unpaired = [board for board in unpaired if board not in fitting[: len(move.steps)]]
        paired.append(attrs.evolve(symptom, is_replaced=bool(fitting)))
    return paired, unpaired


def _has_to_pass(trial: Trial, lost: list[Symptom]) -> bool:
    """Returns whether the engine has lost every move that would forbid a pass."""
    gone = {symptom.move for symptom in lost}
    legal = (move for each in trial.expected for move in each.moves)
    return all(move in gone or move.saved or move.kind is SWITCH for move in legal)


def _impossible(trial: Trial, board: Outcome) -> Symptom:
    state, move = trial.case.state, trial.case.move
    is_count_right = sum(map(len, board.pawns)) == state.rules.pawns * len(state.players)
    if not (is_count_right and board.shared_square() is not None):
        return Symptom(trial, IMPOSSIBLE[0], ("one-per-square",), move=move, board=board)
    read = None if state.is_over else next(filter(None, suspects(trial.case, board).values()), None)
    return Symptom(trial, TWO_PAWNS, ("one-per-square",), move=move or read, board=board)


def _rulings(trial: Trial, extra: list[Outcome]) -> dict[Outcome, str]:
    state = trial.case.state
    boards = other_rulings(state, trial.case.card) if extra else {}
    return {b: boards[b.pawns] for b in extra if b.pawns in boards and b.is_possible(state)}


def _bookkeeping(trial: Trial, right: Expected, board: Outcome) -> Symptom:
    """Returns the symptom for right pawns with the wrong winners, saved cards or turn."""
    state = trial.case.state
    move = next((move for move in right.moves if move.saved), right.moves[0])
    if not board.winners_fit(right.outcome):
        return Symptom(trial, "winners", ("game-over",), move=move, board=board)
    if move.saved or not board.saved_fits(right.outcome):
        # When a saved card may be played is a ruling. That playing it uses it up is not.
        spent = board.saved is None or len(board.saved) < len(Outcome.of(state).saved or ())
        ruling = "keep-sorry" if spent and state.saved(state.turn) else ""
        return Symptom(trial, "saved-cards", ("keep-sorry",), ruling, move, board)
    rules = ["turn-order"]
    if state.turn in (board.turn, right.outcome.turn):
        if deciding := turn_rules(state, move):
            rules = list(dict.fromkeys([*deciding, "draw-again"]))
        else:  # the turn stays: always, or after this card alone
            rules = ["turn-order", "draw-again", "game-over", "teams"]
    kind = "turn-after-pass" if move.kind is PASS else "turn"
    return Symptom(trial, kind, tuple(rules), "", move, board)


def _lost(
    trial: Trial, move: Move, right: Expected, extra: list[Outcome], rulings: dict[Outcome, str]
) -> Symptom:
    state = trial.case.state
    traits = trial.traits[move]
    board = min(extra, key=lambda b: b.distance(right.outcome.pawns), default=None)
    hint = wrong_effect(state, move, board) if board else ""
    if not (hint or trial.case.move):
        board = None
    if hint:  # a trait that no right move has, for faults that no other trait describes
        traits |= {f"{hint}/{WRONG_END}"}
    ruling = ""
    if move.saved:
        ruling = "keep-sorry"
    elif "split-order/parts-meet" in traits or trial.other_order_accepted:
        ruling = "split-order"
    elif "null-move/any" in traits and not board:
        ruling = "null-move"
    elif move.kind is SWITCH and board and rulings.get(board) == "switch-slide":
        ruling = "switch-slide"
    return Symptom(trial, "lost", (hint,) if hint else (), ruling, move, board, traits)


def _allowed(trial: Trial, board: Outcome, ruling: str) -> Symptom:
    """Returns the symptom for a board that no legal move produces."""
    state, card, tried = trial.case.state, trial.case.card, trial.case.move
    if board.pawns == pawns_of(state) and not (tried and tried.steps):
        moves = [move for move in legal_moves(state, card) if not move.saved]
        rules = ["must-move"]
        if moves[-1].kind is SWITCH:
            rules.insert(0, "eleven-optional")
        elif card is SORRY and state.rules.sorry_four:
            rules.append("sorry-four")
        # A pawn that is started onto its own colour, and bumps it, leaves the board as it was.
        if not tried and "own-square" in forbidding_rules(trial):
            starts = (m for m in trial.case.near_misses() if m.steps and m.steps[0].source is START)
            if "own-square" in trial.case.rules_against(starts):
                rules.insert(0, "own-square")
        rules.append("own-pawns")  # so does an opponent's pawn that backs onto a slide
        if all(pawns_of(apply(state, move)) == board.pawns for move in moves):
            ruling = "null-move"
        return Symptom(trial, "pass", tuple(rules), ruling, tried, board)
    reason = tried and why_illegal(state, tried)
    readings = suspects(trial.case, board)
    rules = list(readings)
    if reason:
        vague = reason.rule in VAGUE or reason.rule == "split-order"
        rules = [reason.rule, *rules] if vague else [reason.rule]
    return Symptom(trial, "allowed", tuple(rules), ruling, tried, board, readings=readings)


def _no_pass(trial: Trial, move: Move) -> Symptom:
    state = trial.case.state
    if move.kind is KEEP:
        return Symptom(trial, "no-keep", ("keep-sorry",), move=move)
    others = [each for each in legal_moves(state, move.card) if each.steps]
    rules = ("eleven-optional",) if any(m.kind is SWITCH for m in others) else ("must-move",)
    ruling = "keep-sorry" if any(each.saved for each in others) else ""
    return Symptom(trial, "no-pass", rules, ruling, move)
