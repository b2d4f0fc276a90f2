"""Looking back over a game with the evaluator."""

from itertools import pairwise

import attrs

from sorry_rules.bots.network import win_chances
from sorry_rules.bots.ranking import ranked
from sorry_rules.core.errors import wrong_type
from sorry_rules.core.move import Move
from sorry_rules.core.state import State
from sorry_rules.game.game import Game


@attrs.frozen
class ReviewedMove:
    """One move of a game, in `state`, with the mover's side's estimated chances.

    `before` is the chance before the draw, `after` the chance after the move, and `best_chance`
    what it would have been after `best`.
    """

    ply: int
    state: State
    move: Move
    best: Move
    before: float
    after: float
    best_chance: float

    @property
    def cost(self) -> float:
        """What the choice of move gave away."""
        return self.best_chance - self.after

    @property
    def swing(self) -> float:
        """What the card and the move together changed."""
        return self.after - self.before


def review(game: Game) -> tuple[ReviewedMove, ...]:
    """Every move of a game, against the best that its player had."""
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    reviewed = []
    for old, new in pairwise(game.timeline()):
        if move := new.last_move:
            best = ranked(old.state, old.legal_moves())[0]
            before, after = (win_chances(each.state)[move.player] for each in (old, new))
            reviewed.append(
                ReviewedMove(new.ply, old.state, move, best.move, before, after, best.chance)
            )
    return tuple(reviewed)
