"""The captions that go with a picture of a position."""

from sorry_rules.core.cards import Card
from sorry_rules.core.messages import counted, join_words
from sorry_rules.core.state import State


def status(state: State) -> str:
    """Returns a phrase that says who is to move, or who won."""
    if state.is_over:
        return f"{join_words(state.winners).capitalize()} won"
    return f"{state.turn.title()} to move"


def card_face(card: Card) -> str:
    """Returns what is printed on a card: its number, or `Sorry!`."""
    return "Sorry!" if card is Card.SORRY else str(card)


def no_moves(state: State) -> str:
    """Returns the message to show instead of a list of moves when the game is over."""
    return f"{status(state)}, so there are no moves."


def saved_line(state: State) -> str:
    """Returns a line that lists the saved Sorry! cards, or "" if nobody has any."""
    counts = {color: state.saved(color) for color in state.players if state.saved(color)}
    if len(counts) == 1:
        ((color, count),) = counts.items()
        return f"{color.title()} is holding {counted(count, 'Sorry! card')}"
    held = ", ".join(f"{color} {count}" for color, count in counts.items())
    return f"Sorry! cards held: {held}" if held else ""
