import pytest

from sorry_rules import IllegalMoveError, SorryError, Won, move_pawn, parse_state


@pytest.mark.parametrize(
    ("before", "source", "by", "after", "kinds"),
    [
        ("red=20 yellow=40", 20, 6, "red=26 yellow=40", "moved"),
        ("red=20 yellow=14", 20, -6, "red=14 yellow=start", "moved bumped"),
        ("red=18 yellow=26", 18, 6, "red=28 yellow=start", "moved slid bumped"),
        ("red=start yellow=40", "start", 1, "red=4 yellow=40", "started"),
        ("red=start yellow=40", "start", 3, "red=6 yellow=40", "started"),
        ("red=2 yellow=40", 2, 6, "red=home yellow=40", "moved reached-home"),
        ("red=safe1 yellow=40", "safe1", -1, "red=2 yellow=40", "moved"),
    ],
)
@pytest.mark.parametrize("turn", ["red", "yellow"])
def test_a_pawn_counts_bumps_and_slides_and_the_turn_stays(turn, before, source, by, after, kinds):
    moved = move_pawn(parse_state(f"{before} turn={turn}"), "red", source, by)
    assert moved.state == parse_state(f"{after} turn={turn}")
    assert [event.to_json()["kind"] for event in moved.events] == kinds.split()


def test_the_rule_set_decides_whether_a_pawn_may_overshoot_and_win():
    state = parse_state("red=safe5,home,home,home yellow=40 rules=family+overshoot")
    assert move_pawn(state, "red", "safe5", 9).events[-1] == Won(("red",))


@pytest.mark.parametrize(
    ("position", "source", "by", "rule"),
    [
        ("red=20,26 yellow=40", 20, 6, "own-square"),
        ("red=safe5 yellow=40", "safe5", 2, "exact-home"),
        ("red=20 yellow=40", 20, 0, "card-distance"),
        ("red=20 yellow=40", "start", -1, "leave-start"),
        ("red=20 yellow=home,home,home,home", 20, 1, "game-over"),
    ],
)
def test_a_count_that_cannot_be_taken_names_the_rule(position, source, by, rule):
    with pytest.raises(IllegalMoveError) as refused:
        move_pawn(parse_state(position), "red", source, by)
    assert refused.value.rule == rule


@pytest.mark.parametrize(("color", "source"), [("red", 40), ("blue", "start"), ("red", "home")])
def test_only_a_pawn_that_is_there_and_not_home_can_move(color, source):
    with pytest.raises(IllegalMoveError):
        move_pawn(parse_state("red=20,home yellow=40"), color, source, 1)


def test_bad_arguments_are_refused():
    state = parse_state("red=20 yellow=40")
    for by in 1.0, "1", True, None:
        with pytest.raises(TypeError, match="by"):
            move_pawn(state, "red", 20, by)
    with pytest.raises(SorryError, match="by"):
        move_pawn(state, "red", 20, 10**9)
    with pytest.raises(TypeError, match="state"):
        move_pawn(str(state), "red", 20, 1)


def test_the_next_player_is_the_next_seated_colour():
    assert parse_state("red=20 green=40").next_player == "green"
    assert parse_state("blue=20 green=40 turn=green").next_player == "blue"
