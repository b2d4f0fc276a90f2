"""The part of a position that many positions share: the rules, the players and whose turn it is."""

from functools import lru_cache

from sorry_rules.core.board import HOME, STANDARD
from sorry_rules.core.colors import COLORS, Color
from sorry_rules.core.rules import team
from sorry_rules.core.tables.bitboard import ON_TRACK, SPOTS, mask_of
from sorry_rules.core.tables.card_tables import card_tables
from sorry_rules.core.tables.rulebook import Rulebook


class Turn:
    """One player's turn under one rulebook and set of players, with the masks needed to list moves.

    In a finished game, `winners` holds the winning colours.
    """

    __slots__ = (
        "all_home",
        "book",
        "following",
        "homes",
        "key",
        "opponents_track",
        "player",
        "players",
        "rules",
        "seat",
        "tables",
        "team",
        "team_track",
        "winners",
    )

    following: "Turn"

    def __init__(
        self, book: Rulebook, players: tuple[Color, ...], player: Color, winners: tuple[Color, ...]
    ) -> None:
        self.book = book
        self.rules = book.rules
        self.players = players
        self.player = player
        self.winners = winners
        self.seat = COLORS.index(player)
        board = "" if book.geometry == STANDARD else book.geometry
        self.key = f"{self.rules} {' '.join(players)} {player} {board}"  # equal for equal turns
        self.tables = card_tables(book, player)
        self.team = team(self.rules, player)
        self.team_track = sum(ON_TRACK[color] for color in self.team)
        self.opponents_track = sum(ON_TRACK.values()) - self.team_track
        # game-over: the side has finished when `board & homes == all_home`.
        self.homes = mask_of(self.team, [HOME])
        self.all_home = sum(SPOTS[color][HOME].one for color in self.team) * self.rules.pawns

    def won_by(self, winners: tuple[Color, ...]) -> "Turn":
        """Returns the same turn in a game that `winners` have won."""
        return _finished(self.book, self.players, self.player, winners)


_finished = lru_cache(maxsize=64)(Turn)


@lru_cache(maxsize=256)
def turns(book: Rulebook, players: tuple[Color, ...]) -> dict[Color, Turn]:
    """Returns each player's `Turn`, linked by `following` to the next one (turn-order)."""
    ring = [Turn(book, players, player, ()) for player in players]
    for turn, following in zip(ring, ring[1:] + ring[:1], strict=True):
        turn.following = following
    return {turn.player: turn for turn in ring}
