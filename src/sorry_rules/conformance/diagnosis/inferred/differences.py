"""Taking a trial's differences apart, into single things that are wrong."""

import attrs

from sorry_rules.conformance.cases.near_misses import forbidding, near_misses
from sorry_rules.conformance.diagnosis.inferred.extra_boards import VAGUE, suspects
from sorry_rules.conformance.diagnosis.inferred.rulings import other_rulings
from sorry_rules.conformance.diagnosis.inferred.wrong_endings import wrong_effect
from sorry_rules.conformance.outcome import Outcome, changes, pawns_of
from sorry_rules.conformance.trial import Expected, Trial
from sorry_rules.core.board import START
from sorry_rules.core.cards import ELEVEN, SORRY
from sorry_rules.core.move import KEEP, PASS, SWITCH, Move
from sorry_rules.core.moves.listing import legal_moves
from sorry_rules.core.moves.play import apply, next_turn_of, why_illegal

WRONG_END = "wrong-end"
_MOST_READ = 4  # of one trial's extra boards: reading is slow, and they tend to be alike


@attrs.frozen(eq=False)
class Symptom:
    """One thing wrong in a trial.

    Either a legal `move` is lost, and has `traits`; or the engine gave a wrong `board`; or both,
    when the move ends wrongly. `suspects` are the rules that would explain it, the likeliest
    first. `ruling` is the id of a ruling on which the difference rests, if it does.
    """

    trial: Trial
    kind: str
    suspects: tuple[str, ...] = ()
    ruling: str = ""
    move: Move | None = None
    board: Outcome | None = None
    traits: frozenset[str] = frozenset()

    @property
    def is_reading(self) -> bool:
        """Whether the suspects come from guessing at the move behind a board."""
        return self.kind in ("allowed", "impossible-board")


def symptoms_of(trial: Trial) -> list[Symptom]:
    if not trial.differs:
        return []
    if trial.case.state.is_over:
        return [Symptom(trial, "moves-after-the-end", ("game-over",))]
    right = {each.outcome.pawns: each for each in [*trial.expected, *trial.missing]}
    same_pawns = [board for board in trial.extra if board.pawns in right]
    found = [_bookkeeping(trial, right[board.pawns], board) for board in same_pawns]
    explained = {board.pawns for board in same_pawns}
    missing = [each for each in trial.missing if each.outcome.pawns not in explained]
    extra = [board for board in trial.extra if board.pawns not in right]
    rulings = _rulings(trial, extra)
    lost = [
        _lost(trial, m, each, extra, rulings) for each in missing for m in each.moves if m.steps
    ]
    found += lost
    if any(not symptom.ruling for symptom in lost):
        return found  # the extra boards are most likely what the engine made of the lost moves
    if lost:  # with its moves gone, the engine has to pass
        extra = [board for board in extra if board.pawns != pawns_of(trial.case.state)]
    extra.sort(key=rulings.__contains__)
    found += (_allowed(trial, board, rulings.get(board, "")) for board in extra[:_MOST_READ])
    if not extra:
        found += (_no_pass(trial, m) for each in missing for m in each.moves if not m.steps)
    return found


def _rulings(trial: Trial, extra: list[Outcome]) -> dict[Outcome, str]:
    state = trial.case.state
    boards = other_rulings(state, trial.case.card) if extra else {}
    return {b: boards[b.pawns] for b in extra if b.pawns in boards and b.is_possible(state)}


def _bookkeeping(trial: Trial, right: Expected, board: Outcome) -> Symptom:
    """The pawns are right, and the turn or the saved cards are not."""
    state = trial.case.state
    move = next((move for move in right.moves if move.saved), right.moves[0])
    if move.saved or not board.saved_fits(right.outcome):
        # When a saved card may be played is a ruling. That playing it uses it up is not.
        spent = board.saved is None or len(board.saved) < len(Outcome.of(state).saved or ())
        ruling = "keep-sorry" if spent and state.saved(state.turn) else ""
        return Symptom(trial, "saved-cards", ("keep-sorry",), ruling, move, board)
    rules = ["turn-order"]
    if state.turn in (board.turn, right.outcome.turn):
        if deciding := next_turn_of(state, move).rule_ids:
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
    board = min(extra, key=lambda b: len(changes(right.outcome.pawns, b.pawns)[0]), default=None)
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
    """A board that no legal move gives."""
    state, card, tried = trial.case.state, trial.case.card, trial.case.move
    if board.pawns == pawns_of(state) and not (tried and tried.steps):
        moves = [move for move in legal_moves(state, card) if not move.saved]
        rules = ["must-move"]
        if card is ELEVEN and moves[-1].kind is SWITCH:
            rules.insert(0, "eleven-optional")
        elif card is SORRY and state.rules.sorry_four:
            rules.append("sorry-four")
        # A pawn that is started onto its own colour, and bumps it, leaves the board as it was.
        blocked = (m for m in near_misses(trial.case) if m.steps and m.steps[0].source is START)
        if not tried and "own-square" in forbidding(trial.case, blocked):
            rules.insert(0, "own-square")
        rules.append("own-pawns")  # so does another's pawn that backs onto a slide
        if all(pawns_of(apply(state, move)) == board.pawns for move in moves):
            ruling = "null-move"
        return Symptom(trial, "pass", tuple(rules), ruling, tried, board)
    reason = tried and why_illegal(state, tried)
    rules = suspects(trial.case, board)
    if reason:
        vague = reason.rule in VAGUE or reason.rule == "split-order"
        rules = [reason.rule, *rules] if vague else [reason.rule]

    kind = "allowed" if board.is_possible(state) else "impossible-board"
    return Symptom(trial, kind, tuple(rules), ruling, tried, board)


def _no_pass(trial: Trial, move: Move) -> Symptom:
    state = trial.case.state
    if move.kind is KEEP:
        return Symptom(trial, "no-keep", ("keep-sorry",), move=move)
    others = [each for each in legal_moves(state, move.card) if each.steps]
    rules = ("eleven-optional",) if any(m.kind is SWITCH for m in others) else ("must-move",)
    ruling = "keep-sorry" if any(each.saved for each in others) else ""
    return Symptom(trial, "no-pass", rules, ruling, move)
