"""Rule sets, states and moves as values, and what they make of bad arguments."""

import copy
import itertools
import json
import operator
import pickle

import attrs
import pytest

import sorry_rules as sr
from sorry_rules import (
    Color,
    InvalidStateError,
    Move,
    NotationError,
    Rules,
    SorryError,
    State,
    Step,
    initial_state,
    parse_rules,
    parse_state,
)
from sorry_rules.core.state import side_to_move

STATE = parse_state("red=12,safe3 blue=20 yellow=40 turn=blue saved=blue,red")
PASS = Move("blue", 5, "pass")


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        (" Classic + Hand : 5 + TEAMS ", "classic+teams+hand:5"),
        ("classic+partner-switch+keep-sorry", "family"),
        ("classic+keep-sorry", "classic+keep-sorry"),
        ("classic+any-start+no-redraw+sorry-four", "modern+pawns:4"),
        ("classic+any-start+no-redraw+pawns:3", "classic+any-start+no-redraw+pawns:3"),
        ("modern+keep-sorry+partner-switch", "modern+keep-sorry+partner-switch"),
        ("modern+keep-sorry+partner-switch+pawns:4", "family+any-start+no-redraw+sorry-four"),
        ("family+hand:0+deck:45+slides:others+pawns:4+teams+teams", "family+teams"),
        ("classic+deck:44+hand:8+slides:all+pawns:1", "classic+pawns:1+slides:all+hand:8+deck:44"),
    ],
)
def test_a_rule_set_has_one_canonical_text(text, canonical):
    assert str(parse_rules(text)) == canonical


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("", NotationError, "classic, family or modern"),
        ("teams", NotationError, "no preset 'teams'"),
        ("classic+", NotationError, "no option ''"),
        ("classic+teams:2", NotationError, "teams takes no value"),
        ("classic+pawns", NotationError, "pawns:1, pawns:2, pawns:3 or pawns:4"),
        ("classic+pawns:²", NotationError, "cannot read"),
        ("classic+pawns:" + "9" * 5000, NotationError, "cannot read"),
        ("classic+pawns:" + "9" * 9, NotationError, "cannot read"),
        ("classic+pawns:" + "9" * 8, InvalidStateError, "not 99999999"),
        ("classic+slides:3", NotationError, "slides:others"),
        ("classic+pawns:2+pawns:3", NotationError, "pawns:2 and pawns:3"),
        ("classic+pawns:0", InvalidStateError, "pawns takes 1, 2, 3 or 4, not 0"),
        ("classic+pawns:5", InvalidStateError, "not 5"),
        ("classic+hand:1", InvalidStateError, "hand takes 0, 2, 3, 4, 5, 6, 7 or 8, not 1"),
        ("classic+deck:43", InvalidStateError, "deck takes 45 or 44"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_rule_set_is_refused_by_its_cause(text, error, words):
    with pytest.raises(error, match=words):
        parse_rules(text)


def test_the_default_rule_set_is_family_everywhere():
    made = [Rules(), initial_state().rules, State.from_pawns({"red": [], "blue": []}).rules]
    assert made == [parse_rules("family")] * 3


def test_values_cannot_be_changed():
    split = sr.legal_moves(parse_state("red=20,30 yellow="), 7)[-1]
    for value, name in [(STATE, "_board"), (split, "card"), (split.steps[0], "color")]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, name, None)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        STATE.rules.teams = True
    with pytest.raises(TypeError):
        STATE.rules.deck["1"] = 9
    with pytest.raises(TypeError, match="from_pawns"):
        State()


@pytest.mark.parametrize(
    "change",
    [
        lambda points: operator.setitem(points, "red", 9),
        lambda points: operator.delitem(points, "red"),
        lambda points: operator.ior(points, {}),
        lambda points: points.pop("red"),
        lambda points: points.setdefault("green", 9),
        lambda points: points.update(red=9),
        operator.methodcaller("popitem"),
        operator.methodcaller("clear"),
    ],
)
def test_a_mapping_by_colour_is_read_only_and_still_pickles_and_goes_into_json(change):
    points = pickle.loads(pickle.dumps(sr.scores(STATE)))
    with pytest.raises(TypeError, match="read-only"):
        change(points)
    assert json.dumps(points) == '{"red": 0, "blue": 0, "yellow": 0}'


def test_a_state_answers_for_its_parts():
    assert STATE.players == ("red", "blue", "yellow")
    assert STATE.pawns("red") == ("start", "start", 12, "safe3")
    assert STATE.pawns("green") == ()
    assert [STATE.saved(color) for color in Color] == [1, 1, 0, 0]
    assert [STATE.occupant(square) for square in (12, "20", 0, "safe3")] == [
        "red",
        "blue",
        None,
        None,
    ]
    assert (STATE.is_over, STATE.winners) == (False, ())


def test_states_that_differ_in_any_part_are_unequal():
    changes = [{"turn": "red"}, {"saved": []}, {"rules": "family+overshoot"}]
    changes += [{"pawns": {"red": [13]}}, {"pawns": {"green": []}}, {}]
    for one, other in itertools.combinations([STATE.replace(**change) for change in changes], 2):
        assert one != other
        assert hash(one) != hash(other)
    assert str(STATE) != STATE


def test_boards_that_differ_in_far_apart_pawns_seldom_share_a_hash():
    pairs = itertools.permutations(range(60), 2)
    hashes = {hash(State.from_pawns({"red": [a], "yellow": [b]})) for a, b in pairs}
    assert len(hashes) == 60 * 59


def test_replace_unseats_a_colour_with_its_cards_and_passes_the_turn_on():
    assert STATE.replace(pawns={"blue": None}) == parse_state(
        "red=12,safe3 yellow=40 turn=yellow saved=red"
    )


def test_replace_fits_the_pawns_in_start_to_a_new_rule_set():
    assert STATE.replace(rules="modern", saved=[]).pawns("red") == ("start", 12, "safe3")


def test_players_come_as_a_count_or_as_colours_in_any_order():
    assert [initial_state(n).players for n in (2, 3)] == [("red", "yellow"), STATE.players]
    state = initial_state(["green", Color.BLUE])
    assert (state.players, state.turn) == (("blue", "green"), "blue")


def test_a_value_is_its_own_copy():
    for value in (STATE, STATE.rules, PASS):
        assert copy.copy(value) is value


def test_the_side_to_move_is_the_player_and_any_partner():
    assert side_to_move(STATE) == ("blue",)
    teams = initial_state(4, rules="classic+teams").replace(turn="green")
    assert set(side_to_move(teams)) == {"green", "blue"}


def test_progress_counts_from_the_start_circle_to_home():
    squares = ["start", 18, 19, 20, 59, 0, 17, "safe1", "home"]
    assert [sr.progress("blue", s) for s in squares] == [0, 0, 1, 2, 41, 42, 59, 60, 65]


def test_a_repr_reads_as_the_call_that_makes_the_value():
    assert repr(Step("red", "start", 4)) == "Step('red', 'start', 4)"
    assert repr(PASS) == "Move('blue', '5', 'pass')"
    assert repr(Move("blue", "sorry", "step", [Step("blue", "start", 12)], saved=True)) == (
        "Move('blue', 'sorry', 'step', [Step('blue', 'start', 12)], saved=True)"
    )
    assert repr(parse_rules("family+teams+hand:5")) == "Rules(teams=True, hand=5)"
    assert repr(parse_state("red=7 blue= rules=classic+pawns:1")) == (
        "State.from_pawns({'red': [7], 'blue': ['start']}, turn='red', rules='classic+pawns:1')"
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: initial_state(1), "2 to 4 players, not 1"),
        (lambda: initial_state(10**5000), "2 to 4 players, not of more than"),
        (lambda: initial_state([]), "no colour is seated"),
        (lambda: initial_state(["red", "RED"]), "red is seated twice"),
        (lambda: initial_state(3, rules="classic+teams"), "teams needs four"),
        (lambda: initial_state(2, first="blue"), "first names blue"),
        (lambda: STATE.replace(pawns={"red": [20]}), "red and blue are both on 20"),
        (lambda: STATE.replace(pawns={"red": itertools.repeat("home")}), "too many pawns"),
        (lambda: STATE.replace(pawns={"red": None, "blue": None, "yellow": None}), "no colour"),
        (lambda: STATE.replace(rules="classic"), "saved must be empty"),
        (lambda: STATE.replace(rules="family+hand:5"), "saved must be empty"),
        (lambda: STATE.replace(saved=["green"]), "saved names green"),
    ],
)
def test_an_impossible_position_is_refused_by_its_cause(call, words):
    with pytest.raises(InvalidStateError, match=words):
        call()


@pytest.mark.parametrize(
    ("call", "parameter"),
    [
        (lambda: sr.legal_moves(STATE, True), "card"),
        (lambda: sr.legal_moves(STATE, 7.0), "card"),
        (lambda: sr.legal_moves(STATE, [7]), "card"),
        (lambda: sr.legal_moves(str(STATE), 7), "state"),
        (lambda: sr.apply(STATE, "5:pass"), "move"),
        (lambda: sr.apply(None, PASS), "state"),
        (lambda: sr.why_illegal(STATE, None), "move"),
        (lambda: sr.perft(STATE, 1.5), "depth"),
        (lambda: sr.perft("", 0), "state"),
        (lambda: sr.scores(None), "state"),
        (lambda: sr.progress(0, 4), "color"),
        (lambda: sr.parse_state(b"red=1 blue=2"), "text"),
        (lambda: sr.parse_move("5:pass", STATE), "state"),
        (lambda: sr.move_to_json("5:pass"), "move"),
        (lambda: STATE.occupant(False), "square"),
        (lambda: STATE.replace(pawns=[12]), "pawns"),
        (lambda: STATE.replace(saved="red"), "saved"),
        (lambda: State.from_pawns([("red", [])]), "pawns"),
        (lambda: State.from_pawns({"red": "12", "blue": []}), "pawns"),
        (lambda: State.from_pawns({"red": 12, "blue": []}), "pawns"),
        (lambda: initial_state("red"), "players"),
        (lambda: initial_state(True), "players"),
        (lambda: initial_state(rules=None), "rules"),
        (lambda: Rules(teams=1), "teams"),
        (lambda: Rules(pawns=True), "pawns"),
        (lambda: Step("red", None, 4), "source"),
        (lambda: Move("red", 5, 1), "kind"),
        (lambda: Move("red", 5, "step", [(20, 25)]), "each of steps"),
        (lambda: Move("red", 5, "pass", saved=1), "saved"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_by_its_parameter(call, parameter):
    with pytest.raises(TypeError, match=f"^{parameter}"):
        call()


def test_a_move_has_as_many_steps_as_its_kind():
    with pytest.raises(NotationError, match="split has two steps"):
        Move("red", 7, "split", itertools.repeat(Step("red", 20, 23)))


def test_perft_counts_to_its_greatest_depth():
    assert sr.perft(initial_state(2, rules="classic"), 3) == 1366
    assert sr.perft(parse_state("red=home,home,home,home yellow="), 12) == 0


@pytest.mark.parametrize("depth", [-1, 13])
def test_perft_refuses_a_depth_that_could_never_be_counted(depth):
    with pytest.raises(SorryError, match=f"0 to 12, not {depth}"):
        sr.perft(STATE, depth)
