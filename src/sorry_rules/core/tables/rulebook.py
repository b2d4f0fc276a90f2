"""The rulebook: the tables for one rule set on one board that do not depend on whose turn it is.

`walks`, `landings` and `draw_again` make the decisions, and a `Rulebook` stores the results. All
other code reads those results from here, so an option implemented in one of the three modules takes
effect everywhere.
"""

from functools import lru_cache, partial
from itertools import product

from sorry_rules.core.board import START, TRACK, Geometry, Square
from sorry_rules.core.cards import CARDS, SEVEN
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.move import MOST_PARTS, MoveKind
from sorry_rules.core.rules import Rules
from sorry_rules.core.tables.bitboard import SPOTS, Spot
from sorry_rules.core.tables.draw_again import next_turn
from sorry_rules.core.tables.hops import CountedHop, Hop, counted_hop
from sorry_rules.core.tables.landings import Landing, Way, landings
from sorry_rules.core.tables.lazy import Lazy
from sorry_rules.core.tables.walks import PARTS, Count, walk


class Rulebook:
    """The tables of one rule set on one board."""

    def __init__(self, rules: Rules, geometry: Geometry) -> None:
        self.rules = rules
        self.geometry = geometry
        self.landings: dict[Way, Lazy[Color, dict[Square, Landing]]] = {
            way: Lazy(partial(landings, rules, geometry, way)) for way in Way
        }
        self.has_barriers: Lazy[Way, bool] = Lazy(self._has_barriers)
        self.sorry_hops: Lazy[Color, dict[Square, Hop]] = Lazy(self._sorry_hops)  # by target
        # Keyed by a move's card, its kind, and whether it plays a saved card.
        self.next_turns = {
            move: next_turn(rules, *move) for move in product(CARDS, MoveKind, (False, True))
        }
        # For each spot, the hops by 1 to 6 steps as part of a split. None where that is illegal.
        self.parts: Lazy[Spot, tuple[CountedHop | None, ...]] = Lazy(self._parts)
        self.most_parts = MOST_PARTS if rules.any_split else 2  # seven-split

        # Upper bounds on what a card can do, which the puzzle search uses for pruning. `most_home`
        # is the most pawns that the card can bring Home.
        self.may_draw_again = frozenset(
            card for (card, _, _), after in self.next_turns.items() if after.again
        )
        self.most_home = {card: self.most_parts if card is SEVEN else 1 for card in CARDS}
        self.may_force_help = rules.must_switch  # a player may have to move an opponent forward

    def hop(self, source: Spot, count: Count) -> CountedHop | str:
        """Returns the hop of a pawn that moves by `count`, or the id of the rule against it."""
        path = walk(self.rules, self.geometry, source.color, source.square, count)
        if isinstance(path, str):
            return path
        way = Way.PART if count in PARTS else Way.FORWARD if count.steps > 0 else Way.BACKWARD
        return counted_hop(source, path, self.landings[way][source.color][path.squares[-1]])

    def _has_barriers(self, way: Way) -> bool:
        return any(each.barriers for c in COLORS for each in self.landings[way][c].values())

    def _sorry_hops(self, color: Color) -> dict[Square, Hop]:
        start, landings = SPOTS[color][START], self.landings[Way.SORRY][color]
        return {to: Hop(start, (to,), landings[to], ("sorry-card",)) for to in TRACK}

    def _parts(self, source: Spot) -> tuple[CountedHop | None, ...]:
        hops = (self.hop(source, count) for count in PARTS)
        return tuple(None if isinstance(hop, str) else hop for hop in hops)


@lru_cache(maxsize=64)
def rulebook(rules: Rules, geometry: Geometry) -> Rulebook:
    return Rulebook(rules, geometry)
