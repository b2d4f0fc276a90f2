import attrs
from hypothesis import given

from sorry_rules import Card, Step, apply, is_legal, legal_moves, next_steps, parse_state
from sorry_rules.strategies import states


@given(states())
def test_following_the_steps_reaches_every_legal_order_and_no_dead_end(state):
    for card in Card:
        reached = []
        for option in next_steps(state, card):
            ends = [option] if option.move else next_steps(state, card, [option.step])
            assert ends
            for end in ends:
                clicked = [option.step, end.step][: len(end.move.steps)]
                assert (list(end.move.steps), end.state) == (clicked, apply(state, end.move))
                assert (end.card, end.kind, end.saved) == (card, end.move.kind, end.move.saved)
                reached.append(end.move)
        listed = legal_moves(state, card)
        turned = [attrs.evolve(move, steps=move.steps[::-1]) for move in listed]
        assert len(reached) == len(set(reached))
        assert set(reached) == {*listed, *(move for move in turned if is_legal(state, move))}


def test_the_board_after_a_first_part_has_its_slide_and_bumps_but_the_same_turn():
    state = parse_state("red=21,40 yellow=26")
    (option,) = (o for o in next_steps(state, 7) if o.step == Step("red", 21, 24))
    assert (option.state, option.move) == (parse_state("red=28,40 yellow=start"), None)


def test_nothing_follows_a_whole_move_or_an_illegal_step():
    state = parse_state("red=21,40 yellow=26")
    for done in ([(21, 28)], [(21, 30)], [(21, 24), (40, 44)]):
        assert next_steps(state, 7, [Step("red", *step) for step in done]) == ()
