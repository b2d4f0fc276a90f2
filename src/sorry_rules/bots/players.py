"""The `Bot` protocol, and our bots by name."""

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
    """Anything that picks a move from what its player may know."""

    def choose(self, view: View) -> Move:
        """One of `view.legal_moves`."""


# Each of our bots narrows the moves down to its favourites, and picks one of those at random.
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
            raise SorryError("the view has no move to choose: it is not that player's turn")
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        return self._rng.choice(_FAVOURITES[self._name](view))

    def __repr__(self) -> str:
        return f"<{self._name} bot>"


def make_bot(name: str, *, seed: int | None = None) -> Bot:
    """One of our bots, by one of the `BOT_NAMES`. The seed settles its random choices.

    >>> from sorry_rules import Game, parse_state
    >>> game = Game.from_state(parse_state("red=20,30 yellow=35"), stack=[5])
    >>> print(make_bot("greedy").choose(game.view("red")))
    5:30-35
    """
    name = read_name(name, "name", "bot", BOT_NAMES)
    return _NamedBot(name, read_seed(seed))
