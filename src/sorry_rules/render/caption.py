"""The words that go with a picture."""

from sorry_rules.core.messages import join_words
from sorry_rules.core.state import State


def status(state: State) -> str:
    """Who is to move, or who won."""
    if state.is_over:
        return f"{join_words(state.winners).capitalize()} won"
    return f"{state.turn.title()} to move"


def no_moves(state: State) -> str:
    """What to say in the place of a finished game's moves."""
    return f"{status(state)}, so there are no moves."


def saved_line(state: State) -> str:
    """Who has saved cards, or nothing if nobody has."""
    held = [f"{color} {state.saved(color)}" for color in state.players if state.saved(color)]
    return f"Saved Sorry!: {', '.join(held)}" if held else ""
