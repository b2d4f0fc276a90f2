"""The `Bot` protocol, and the built-in bots."""

import random
from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from sorry_rules.bots.greedy import greediest
from sorry_rules.bots.ranking import ranked
from sorry_rules.core.arguments import read_name
from sorry_rules.core.errors import SorryError
from sorry_rules.core.move import Move
from sorry_rules.game.shuffler import read_seed
from sorry_rules.game.view import View


@runtime_checkable
class Bot(Protocol):
    """The protocol for a computer player. Any object with a `choose` method is a bot."""

    def choose(self, view: View) -> Move:
        """Returns one of `view.legal_moves`. `view` holds all that the player may know."""


# Each built-in bot narrows the moves down to its favourites, and picks one of those at random.
_FAVOURITES: dict[str, Callable[[View], Sequence[Move]]] = {
    "random": lambda view: view.legal_moves,
    "greedy": lambda view: greediest(view.state, view.legal_moves),
    "learned": lambda view: [ranked(view.state, view.legal_moves)[0].move],
}

BOT_NAMES = tuple(_FAVOURITES)


class _NamedBot:
    def __init__(self, name: str, seed: int) -> None:
        self._name = name
        self._rng = random.Random(seed)

    def choose(self, view: View) -> Move:
        if not view.legal_moves:
            raise SorryError(
                "the view has no move to choose: the game is over, it is not that player's turn,"
                " or a card has yet to be dealt"
            )
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        return self._rng.choice(_FAVOURITES[self._name](view))

    def __repr__(self) -> str:
        return f"<{self._name} bot>"


def make_bot(name: str, *, seed: int | None = None) -> Bot:
    """Returns the built-in bot called `name`, which is one of `BOT_NAMES`.

    `random` plays any legal move, `greedy` gains as much ground on its opponents as one move can,
    and `learned` plays the first move of `rank_moves`. `seed` makes the bot's random choices
    repeatable. Raises `SorryError` for an unknown name.

    >>> from sorry_rules import Game, parse_state
    >>> game = Game.from_state(parse_state("red=20,30 yellow=35"), stack=[5])
    >>> print(make_bot("greedy").choose(game.view("red")))
    5:30-35
    """
    name = read_name(name, "name", "bot", BOT_NAMES)
    return _NamedBot(name, read_seed(seed))
