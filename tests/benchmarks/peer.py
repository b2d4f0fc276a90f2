"""The peer, `apologies` 0.4.2, at its best: its rules alone, on the live game."""

import random
import time

from apologies.game import DECK_COUNTS, Card, Game, GameMode, PlayerColor, PlayerView
from apologies.rules import ActionType, Rules

ORDER = [PlayerColor.RED, PlayerColor.BLUE, PlayerColor.YELLOW, PlayerColor.GREEN]
DECK = [Card(f"{face}{n}", face) for face, count in DECK_COUNTS.items() for n in range(count)]


def seconds_a_card(cards, seed):
    """Play random four-player games for so many cards."""
    rng = random.Random(seed)
    draws = [(card, rng.random()) for card in rng.choices(DECK, k=cards)]
    rules = Rules(GameMode.STANDARD)
    views = None
    began = time.perf_counter()
    for card, luck in draws:
        if views is None:
            # The views share the game's own pawns, so nothing is copied from move to move.
            players = Game(4).players
            views = [
                PlayerView(players[me], {c: p for c, p in players.items() if c is not me})
                for me in ORDER
            ]
            seat = 0
        view = views[seat]
        moves = rules.construct_legal_moves(view, card)
        move = moves[int(luck * len(moves))]
        for action in move.actions + move.side_effects:
            if action.actiontype is ActionType.MOVE_TO_START:
                action.pawn.position.move_to_start()
            else:
                action.pawn.position.move_to_position(action.position)
        if view.player.all_pawns_in_home():
            views = None
        elif not rules.draw_again(card):
            seat = (seat + 1) % 4
    return (time.perf_counter() - began) / cards
