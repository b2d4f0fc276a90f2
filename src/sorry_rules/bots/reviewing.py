"""Looking back over a game with the evaluator."""

from itertools import pairwise

import attrs

from sorry_rules.bots.network import win_chances
from sorry_rules.bots.ranking import RankedMove, ranked
from sorry_rules.core.errors import wrong_type
from sorry_rules.core.move import Move
from sorry_rules.core.state import State
from sorry_rules.game.game import Game


@attrs.frozen(kw_only=True)
class ReviewedMove:
    """One move of a game, in `state`, with the mover's side's estimated chances.

    `chance_before` is before the draw, and `chance_after` after the move. `best` is the move that
    the evaluator would have played.
    """

    ply: int
    state: State
    move: Move
    chance_before: float
    chance_after: float
    best: RankedMove

    @property
    def cost(self) -> float:
        """What the choice of move gave away."""
        return self.best.chance - self.chance_after

    @property
    def swing(self) -> float:
        """What the card and the move together changed."""
        return self.chance_after - self.chance_before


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
                ReviewedMove(
                    ply=new.ply,
                    state=old.state,
                    move=move,
                    chance_before=before,
                    chance_after=after,
                    best=best,
                )
            )
    return tuple(reviewed)
