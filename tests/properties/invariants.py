"""What must hold of every position and every move."""

import copy
import pickle

import attrs

import sorry_rules
from sorry_rules import (
    Card,
    Color,
    IllegalMoveError,
    Move,
    State,
    Step,
    Zone,
    apply,
    is_legal,
    legal_moves,
    move_from_json,
    move_to_json,
    parse_move,
    parse_state,
    progress,
    state_from_json,
    state_to_json,
    why_illegal,
)

COLORS = list(Color)
SQUARES = ["start", *range(60), "safe1", "safe2", "safe3", "safe4", "safe5", "home"]


def side(state, color):
    partner = COLORS[(COLORS.index(color) + 2) % 4]
    return {color, partner} if state.rules.teams else {color}


def sheltered(state, color):
    return [s for s in state.pawns(color) if isinstance(s, Zone) and s != "start"]


def no_square_is_shared_and_no_pawn_is_made_or_lost(state, move):
    after = apply(state, move)
    assert after.players == state.players
    track = [s for color in after.players for s in after.pawns(color) if isinstance(s, int)]
    assert len(track) == len(set(track))
    for color in after.players:
        assert len(after.pawns(color)) == state.rules.pawns
        safety = [square for square in sheltered(after, color) if square != "home"]
        assert len(safety) == len(set(safety))


def home_takes_the_exact_count_and_keeps_its_pawns(state, move):
    after = apply(state, move)
    for color in state.players:
        arrivals = sum(step.color == color and step.target == "home" for step in move.steps)
        assert after.pawns(color).count("home") == state.pawns(color).count("home") + arrivals
    if any(step.target == "home" for step in move.steps):
        walked = sum(progress(s.color, s.target) - progress(s.color, s.source) for s in move.steps)
        count = 4 if move.saved or move.card == "sorry" else int(move.card)
        assert walked <= count if state.rules.overshoot else walked == count


def other_sides_pawns_are_safe_in_safety_and_home(state, move):
    after = apply(state, move)
    for color in set(state.players) - side(state, state.turn):
        assert sheltered(after, color) == sheltered(state, color)


def apply_leaves_its_arguments_as_they_were(state, move):
    before = state_to_json(state), hash(state), move_to_json(move)
    apply(state, move)
    assert (state_to_json(state), hash(state), move_to_json(move)) == before


def near_misses(move):
    yield from (attrs.evolve(move, card=card) for card in Card)
    yield from (attrs.evolve(move, player=color) for color in Color)
    yield attrs.evolve(move, saved=not move.saved)
    yield from (Move(move.player, move.card, kind) for kind in ("pass", "keep"))
    for index, step in enumerate(move.steps):
        others = [attrs.evolve(step, color=color) for color in Color]
        for field in ("source", "target"):
            at = SQUARES.index(getattr(step, field))
            nearby = [SQUARES[at - 1], SQUARES[(at + 1) % len(SQUARES)], "start", "home"]
            others += [attrs.evolve(step, **{field: square}) for square in nearby]
        for other in others:
            yield attrs.evolve(move, steps=[*move.steps[:index], other, *move.steps[index + 1 :]])
        for kind in ("step", "switch"):
            yield attrs.evolve(move, kind=kind, steps=[step])
    yield attrs.evolve(move, steps=move.steps[::-1])


def apply_accepts_exactly_the_legal_moves(state, move):
    listed = {each for card in Card for each in legal_moves(state, card)}
    for tried in near_misses(move):
        reason = why_illegal(state, tried)
        try:
            after = apply(state, tried)
        except IllegalMoveError as error:
            assert tried not in listed
            assert not is_legal(state, tried)
            assert reason.rule == error.rule
            assert reason.message in str(error)
            continue
        assert is_legal(state, tried)
        assert reason is None
        turned = attrs.evolve(tried, steps=tried.steps[::-1])
        if tried not in listed:
            assert turned in listed
            assert apply(state, turned) == after
        elif turned != tried and turned in listed:
            assert apply(state, turned) != after


def quarter(value):
    """`value` on a board that is turned by a quarter."""
    match value:
        case Color():
            return COLORS[(COLORS.index(value) + 1) % 4]
        case int():
            return (value + 15) % 60
        case Step(color, source, target):
            return Step(quarter(color), quarter(source), quarter(target))
        case Move():
            return attrs.evolve(
                value, player=quarter(value.player), steps=map(quarter, value.steps)
            )
        case State():
            return State.from_pawns(
                {quarter(color): map(quarter, value.pawns(color)) for color in value.players},
                turn=quarter(value.turn),
                rules=value.rules,
                saved=[quarter(c) for c in value.players for _ in range(value.saved(c))],
            )
    return value


def turning_the_board_turns_the_moves(state, move):
    def effects(position):
        moves = legal_moves(position, move.card)
        return {(m.kind, m.saved, frozenset(m.steps), apply(position, m)) for m in moves}

    assert effects(quarter(state)) == {
        (kind, saved, frozenset(map(quarter, steps)), quarter(after))
        for kind, saved, steps, after in effects(state)
    }
    assert apply(quarter(state), quarter(move)) == quarter(apply(state, move))


def round_trips_give_equal_values(state, move):
    after = apply(state, move)
    pairs = [
        (after, parse_state(str(after))),
        (after, state_from_json(state_to_json(after))),
        (after, after.replace()),
        (move, parse_move(state, str(move))),
        (move, move_from_json(move_to_json(move))),
        (state.rules, sorry_rules.parse_rules(str(state.rules))),
    ]
    for value in (after, move, state.rules, *move.steps):
        assert copy.copy(value) is value
        assert copy.deepcopy(value) is value
        pairs.append((value, eval(repr(value), vars(sorry_rules))))
        pairs.append((value, pickle.loads(pickle.dumps(value))))
    for value, returned in pairs:
        assert returned == value
        assert hash(returned) == hash(value)


INVARIANTS = [
    no_square_is_shared_and_no_pawn_is_made_or_lost,
    home_takes_the_exact_count_and_keeps_its_pawns,
    other_sides_pawns_are_safe_in_safety_and_home,
    apply_leaves_its_arguments_as_they_were,
    apply_accepts_exactly_the_legal_moves,
    turning_the_board_turns_the_moves,
    round_trips_give_equal_values,
]
