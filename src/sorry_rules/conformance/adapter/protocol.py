"""Writes the adapter protocol's requests, and reads its replies."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from sorry_rules.conformance.boards import Outcome, offset, pawns_of, read_outcome
from sorry_rules.conformance.cases.suite import Scope
from sorry_rules.conformance.trial import Case, Trial
from sorry_rules.core.board import PROGRESS, STANDARD, TRACK
from sorry_rules.core.cards import SORRY, read_card
from sorry_rules.core.colors import read_players
from sorry_rules.core.errors import NotationError, SorryError
from sorry_rules.core.messages import excerpt
from sorry_rules.core.move import SPLIT, STEP, Move, Step, played_card
from sorry_rules.core.movement import Count, counts, parts, walk
from sorry_rules.core.next_steps import playable_moves
from sorry_rules.core.play import apply, is_legal
from sorry_rules.core.rules import Rules, read_rules
from sorry_rules.near_misses import likely_targets
from sorry_rules.notation.fields import as_bool, as_list, as_string, as_word
from sorry_rules.notation.json_forms import move_to_json, state_to_json
from sorry_rules.samples import seatings

PROTOCOL = 1
MAX_OUTCOMES = 2000
MOST_QUOTED = 500  # characters of an engine's output to quote in a message


def read_hello(hello: Mapping[str, Any], rules: Rules | None) -> tuple[Scope, bool]:
    """Returns what the engine supports, and whether it can only judge moves (the op `try`)."""
    if hello.get("error"):
        raise NotationError(f"it is an error: {excerpt(hello['error'], MOST_QUOTED)}")
    if rules is None:
        if hello.get("rules") is None:
            raise NotationError('it has no "rules", and none were given with --rules')
        rules = read_rules(as_string(hello["rules"], "rules"))

    def listed(field: str, default: Sequence[Any]) -> Sequence[Any]:
        return default if hello.get(field) is None else as_list(hello[field], field)

    cards = {
        read_card(as_word(c, "each of cards"), cards=rules.cards)
        for c in listed("cards", rules.cards)
    }
    seats = {
        read_players(
            [as_string(color, "a colour") for color in as_list(each, "a seating")], "seats"
        )
        for each in listed("seats", seatings(rules))
    }
    ops = listed("ops", ["outcomes"])
    scope = Scope(
        rules,
        tuple(c for c in rules.cards if c in cards),
        tuple(s for s in seatings(rules) if s in seats),
    )
    if not (scope.cards and scope.seats and ("outcomes" in ops or "try" in ops)):
        raise NotationError(f"its cards, seats or ops leave nothing to test under {rules}")
    return scope, "outcomes" not in ops


def request_for(case: Case) -> dict[str, Any]:
    state = state_to_json(case.state)
    if case.move:
        return {"op": "try", "state": state, "move": _with_counts(case.state.rules, case.move)}
    return {"op": "outcomes", "state": state, "card": str(case.card)}


def _with_counts(rules: Rules, move: Move) -> dict[str, object]:
    data = move_to_json(move)
    counted = zip(data["steps"], counts_of(rules, move), strict=True)
    return {**data, "steps": [s if n is None else {**s, "count": n} for s, n in counted]}


def counts_of(rules: Rules, move: Move) -> list[int | None]:
    """Returns the signed count of each step, or None for a step that does not count squares."""
    card = played_card(move)
    if move.kind is SPLIT:
        sizes = parts(rules, card)
        fitting = ([n for n in sizes if _reaches(step, n)] for step in move.steps)
        for share in product(*fitting):
            if sum(count.steps for count in share) == len(sizes) + 1:
                return [count.steps for count in share]
        return [_distance(step) for step in move.steps]
    if move.kind is not STEP:
        return [None] * len(move.steps)
    step = move.steps[0]
    for count in counts(rules, card):
        if _reaches(step, count):
            return [count.steps]
    return [None if card is SORRY else _distance(step)]


def _reaches(step: Step, count: Count) -> bool:
    path = walk(STANDARD, step.color, step.source, count)
    is_right = not isinstance(path, str) and path.squares[-1] == step.target
    return is_right or step.target in likely_targets(step.color, step.source, count.steps)


def _distance(step: Step) -> int:
    if isinstance(step.source, int) and isinstance(step.target, int):
        return offset(step.target, step.source)
    places = PROGRESS[step.color]
    distance = places[step.target] - places[step.source]
    return distance + len(TRACK) if distance < -30 else distance


def read_reply(reply: Mapping[str, Any], case: Case) -> Trial:
    if reply.get("error") is not None:
        words = excerpt(reply["error"], MOST_QUOTED)
        return Trial(case, error=f"it answered: {words}", error_kind="error")
    if reply.get("unsupported") not in (None, False):
        return Trial(case, skipped=True)
    try:
        boards = _judgement(reply, case, case.move) if case.move else _boards(reply, case)
    except SorryError as error:
        words = excerpt(error, MOST_QUOTED)
        return Trial(case, error=f"its reply is malformed: {words}", error_kind="malformed")
    return Trial(case, boards)


def _boards(reply: Mapping[str, Any], case: Case) -> tuple[Outcome, ...]:
    given = as_list(reply.get("outcomes"), "outcomes")
    if len(given) > MAX_OUTCOMES:
        raise NotationError(f"it has more than {MAX_OUTCOMES} outcomes")
    boards = dict.fromkeys(read_outcome(board, case.state) for board in given)
    return tuple(boards) or (Outcome(pawns_of(case.state)),)


def _judgement(reply: Mapping[str, Any], case: Case, move: Move) -> tuple[Outcome, ...]:
    state = case.state
    if not as_bool(reply.get("legal"), "legal"):
        return ()
    board = read_outcome(reply, state)
    if move.steps and not is_legal(state, move):
        # An engine may read only the pawns and the counts, and ignore the targets. If it made the
        # legal move with those pawns and counts, it has not accepted the illegal target.
        asked = _pawns_and_counts(state.rules, move)
        for legal in playable_moves(state, move.card):
            same = _pawns_and_counts(state.rules, legal) == asked and None not in asked[-1]
            if same and board.pawns == pawns_of(apply(state, legal)):
                return ()
    return (board,)


def _pawns_and_counts(rules: Rules, move: Move) -> tuple[object, list[int | None]]:
    sources = [(step.color, step.source) for step in move.steps]
    return (move.kind, move.saved, sources), counts_of(rules, move)
