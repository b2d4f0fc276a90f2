"""Works out which move produced an illegal board, and which rule forbids that move."""

from collections.abc import Iterator
from itertools import permutations, product

import attrs

from sorry_rules.conformance.boards import Outcome, Pawn, changes, geometry_of, on_board, pawns_of
from sorry_rules.conformance.diagnosis.inferred.wrong_endings import wrong_effect
from sorry_rules.conformance.traits.arrivals import arrivals
from sorry_rules.conformance.traits.moves import traits_of
from sorry_rules.conformance.traits.pawns import slide_at
from sorry_rules.conformance.trial import Case
from sorry_rules.core.board import HOME, PROGRESS, SAFETY, START
from sorry_rules.core.cards import SORRY
from sorry_rules.core.move import SPLIT, STEP, SWITCH, Move, Step
from sorry_rules.core.moves import legal_moves
from sorry_rules.core.play import is_legal, why_illegal
from sorry_rules.core.state import State, powers_in, side_to_move

VAGUE = ("card-distance", "seven-split")  # rules that could explain almost any wrong board

_RULE_OF_POWER = {"split": "seven-split", "switch": "eleven-switch", "sorry": "sorry-card"}
_ALWAYS_NEAR = {"must-move", "own-pawns", "leave-start", "home-is-final"}
_MOST_PAWNS_TRIED = 4


def suspects(case: Case, board: Outcome) -> dict[str, Move | None]:
    """Maps the rules that could explain the board, likeliest first, to the move made or None."""
    state, side = case.state, side_to_move(case.state)
    left, came = changes(pawns_of(state), board.pawns)
    if plain := _plain_breach(case, left, came):
        return dict.fromkeys(plain)
    moves: dict[str, Move] = {}
    for move in sorted(_readings(case, left, came), key=lambda move: not is_legal(state, move)):
        if rule := _against(state, move, board):
            moves.setdefault(rule, move)
    found = sorted(moves, key=lambda rule: rule in VAGUE)
    if any(color in side and square is START for color, square in came):  # it bumped its own pawn
        only_that = all(square is START for _, square in came)
        found.insert(0 if only_that or not found or found[0] in VAGUE else len(found), "own-square")
        if "own-square" not in moves and (blocked := _onto_own_pawn(case, left)):
            moves["own-square"] = blocked
    found = found or [_card_rule(case)]
    if found[0] in VAGUE:
        found += _in_the_way(case)
        circles = ((color, geometry_of(state).circle(color)) for color in side)
        if any(pawn in came or (pawn[0], START) in left for pawn in circles):
            found.append("any-start" if state.rules.any_start else "leave-start")
    return {rule: moves.get(rule) for rule in found}


def _onto_own_pawn(case: Case, left: list[Pawn]) -> Move | None:
    """Returns a move of one pawn in `left` onto another of its colour in `left`, or None."""
    for move in case.near_misses():
        ends = [(s.color, square) for s in move.steps for square in (s.source, s.target)]
        if ends and set(left).issuperset(ends) and case.rules_against([move]) == {"own-square"}:
            return move
    return None


def _card_rule(case: Case) -> str:
    own = (rule for power, rule in _RULE_OF_POWER.items() if getattr(case.powers, power))
    return next(own, "card-distance")


def _plain_breach(case: Case, left: list[Pawn], came: list[Pawn]) -> list[str]:
    """Returns the rules that the board breaks regardless of which move was made."""
    side = side_to_move(case.state)
    if len(left) != len(came):
        return ["one-per-square"]
    if from_home := {color for color, square in left if square is HOME}:
        own = from_home.intersection(side)
        return ["home-is-final"] if own else ["safety-protects", "home-is-final"]
    movers = {color for color, square in came if square is not START}
    may_be_a_switch = case.powers.switch and any(color in side for color, _ in left)
    if movers and movers.isdisjoint(side) and not may_be_a_switch:
        return ["own-pawns"]
    if any(color not in side and square in SAFETY for color, square in left):
        return ["safety-protects"]
    return []


def _in_the_way(case: Case) -> list[str]:
    """Returns the rules that forbid some move here, since the engine may have made such a move."""
    state = case.state
    rules = sorted(case.rules_against(case.near_misses()) - _ALWAYS_NEAR)
    if any(square in SAFETY for color in side_to_move(state) for square in state.pawns(color)):
        rules.append("exact-home")
    return rules


def _readings(case: Case, left: list[Pawn], came: list[Pawn]) -> Iterator[Move]:
    """Yields the moves that could take the player's pawns from `left` to `came`."""
    state, side = case.state, side_to_move(case.state)
    sources = [pawn for pawn in left if pawn[0] in side][:_MOST_PAWNS_TRIED]
    ends = [pawn for pawn in came if pawn[0] in side and pawn[1] is not START]
    displaced = any(color not in side and square is not START for color, square in came)
    if ends:
        orders = permutations(sources, len(ends)) if len(ends) <= 2 else ()
        journeys = [list(zip(chosen, ends, strict=True)) for chosen in orders]
    else:  # a pawn came back to where it stood, or landed on its own colour
        yield from (m for m in legal_moves(state, case.card) if m.steps and stays(state, m))
        out = [(c, s) for c in side for s in state.pawns(c) if s not in (START, HOME)]
        journeys = [[(a, b)] for a in sources for b in out[:_MOST_PAWNS_TRIED] if a != b]
    for pairs in journeys:
        for steps in product(*(_steps_between(state, *pair) for pair in pairs)):
            yield from _moves_of(case, steps, displaced)


def stays(state: State, move: Move) -> bool:
    """Returns whether a legal move leaves its pawns where they were."""
    return all(arrival.source == arrival.end for arrival in arrivals(state, move))


def _steps_between(state: State, source: Pawn, end: Pawn) -> list[Step]:
    """Returns the steps from `source` that finish on `end`, directly or by way of a slide."""
    color, square = end
    if source[0] is not color:
        return []
    targets = [square]
    if isinstance(square, int):  # a slide may be a square too long or too short
        slides = (slide_at(state, square + slip) for slip in (0, -1))
        targets += [slide[0] for slide in slides if slide and square >= slide[-1] - 1]
    return [Step(color, source[1], target) for target in dict.fromkeys(targets)]


def _moves_of(case: Case, steps: tuple[Step, ...], displaced: bool) -> Iterator[Move]:
    """Yields the moves that these steps could be. `displaced` means an opposing pawn moved too."""
    state, card, player = case.state, case.card, case.state.turn
    if len(steps) == 2:
        if case.powers.switch:
            yield Move(player, card, SWITCH, steps[:1])
        else:
            yield from (Move(player, card, SPLIT, order) for order in (steps, steps[::-1]))
        return
    if case.powers.switch and (displaced or state.occupant(steps[0].target)):
        yield Move(player, card, SWITCH, steps)
    if not (case.powers.switch and displaced):
        yield Move(player, card, STEP, steps)
    if state.saved(player) and card is not SORRY and steps[0].source is START:
        yield Move(player, card, STEP, steps, saved=True)


def _against(state: State, move: Move, board: Outcome) -> str:
    reason = why_illegal(state, move)
    if reason is None:
        return wrong_effect(state, move, board)
    powers = powers_in(state, move.card)
    if powers.split and reason.rule in VAGUE:
        taken = sum(PROGRESS[s.color][s.target] - PROGRESS[s.color][s.source] for s in move.steps)
        if (
            move.kind is SPLIT
            and taken < powers.forward[0]
            and HOME in [s.target for s in move.steps]
        ):
            return "exact-home"
        return "seven-split"
    return reason.rule


def attempts(case: Case, board: Outcome) -> dict[Move, frozenset[str]]:
    """Returns the moves that the engine may have meant by a board, with their traits.

    These are the legal moves, plus those that the moved pawns would have if the player's other
    pawns were out of the way and Home needed no exact count.
    """
    state, card = case.state, case.card
    side, lifted = side_to_move(state), board.lifted(state)
    alone = {c: [s for s in state.pawns(c) if s is HOME or (c, s) in lifted] for c in side}
    rules = attrs.evolve(state.rules, overshoot=True)
    unhindered = on_board(state.replace(pawns=alone), geometry_of(state), rules)
    meant = {
        move: traits_of(unhindered, move)
        for move in legal_moves(unhindered, card)
        if all((step.color, step.source) in lifted for step in move.steps)
    }
    return meant | {move: traits_of(state, move) for move in legal_moves(state, card)}
