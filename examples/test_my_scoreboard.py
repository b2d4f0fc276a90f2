"""A property test of your own code, using `sorry_rules.strategies`. Run it with pytest."""

from hypothesis import given
from hypothesis import strategies as st

from sorry_rules import State, apply, progress
from sorry_rules.strategies import moves, states


def percent_done(state: State, color: str) -> int:
    """The code under test: the number on a scoreboard's progress bar."""
    done = sum(progress(color, square) for square in state.pawns(color))
    return 100 * done // (state.rules.pawns * progress(color, "home"))


@given(states(), st.data())
def test_the_bar_stays_in_range_and_is_full_for_the_winners(state, data):
    after = apply(state, data.draw(moves(state)))
    assert all(0 <= percent_done(after, color) <= 100 for color in after.players)
    assert all(percent_done(after, color) == 100 for color in after.winners)
