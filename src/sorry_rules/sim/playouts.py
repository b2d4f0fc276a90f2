"""Plays whole games in compiled code. A policy is the built-in bot that chooses a seat's moves."""

import numpy as np

from sorry_rules.bots.players import BOT_NAMES
from sorry_rules.core.rules import MOVE_LIMIT
from sorry_rules.sim import memory
from sorry_rules.sim.compiled import compiled, entry
from sorry_rules.sim.evaluator import CHANCES, Network, evaluate
from sorry_rules.sim.memory import MOVES, NOW, POSITION, TEAMS, TRIAL, TURN, Memory
from sorry_rules.sim.moves import copy_position, is_own_side, list_moves, place_of, play

RANDOM, GREEDY, LEARNED = map(BOT_NAMES.index, ("random", "greedy", "learned"))
# The array `totals` holds the wins of the four seats, the games that nobody won, the cards drawn,
# and the sum of the squares of each game's cards. These are the last three indexes, and its size.
NOBODY, DRAWN, DRAWN_SQUARED, TOTALS = 4, 5, 6, 7
HOPELESS = 20  # if nobody wins any of the first so many games, the rest are not played

_WIN = 1e9


@compiled
def mix(number: np.uint64) -> np.uint64:
    """Returns 64 pseudorandom bits for a counter value, using SplitMix64."""
    bits = number * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@compiled
def _below(bits: np.uint64, limit: int) -> int:
    """Returns a random number from 0 to `limit - 1`, taken from the low 32 of the bits."""
    return int(np.int64(bits & np.uint64(0xFFFFFFFF)) * limit >> 32)


@compiled
def _lead(m: Memory, seat: int) -> float:
    """Computes `sorry_rules.bots.greedy.lead` for the trial position."""
    own, others, opponents = 0, 0, 0
    for color in range(4):
        total = 0
        for pawn in range(4 * color, 4 * color + 4):
            total += m[memory.PROGRESSES + color * memory.PLACES + place_of(m, TRIAL, pawn)]
        if is_own_side(m, color, seat):
            own += total
        elif m[memory.FOLLOWING + color] >= 0:
            others, opponents = others + total, opponents + 1
    return float(own * opponents - others * (1 + m[TEAMS]))


@compiled
def _keep_the_best(m: Memory, net: Network, card: int, count: int) -> int:
    """Keeps only the moves at `MOVES` that the policy rates highest, and returns their number."""
    seat, best, kept = m[NOW + TURN], -_WIN, 0
    for index in range(count):
        move = m[MOVES + index]
        copy_position(m, NOW, TRIAL)
        wins = play(m, TRIAL, card, move)
        if wins:
            value = _WIN
        elif m[memory.POLICIES + seat] == GREEDY:
            value = _lead(m, seat)
        else:
            evaluate(m, TRIAL, net)
            value = float(net[CHANCES + seat])
        if value > best:
            best, kept = value, 0
        if value == best:
            m[MOVES + kept] = move
            kept += 1
    return kept


@compiled
def play_game(m: Memory, net: Network, key: np.uint64, trace: Memory) -> int:
    """Plays the position in play to the end of the game, and returns the number of cards drawn.

    Afterwards, the turn holds the winner's seat, or `NOBODY` if the game reached the move limit.
    The position before each card is recorded in `trace`, for as long as it has room.
    """
    cards, left = 0, 0
    deck = m[memory.DECK_AT]
    pile = deck + m[memory.DECK_SIZE]
    while cards < MOVE_LIMIT:
        if (cards + 1) * POSITION <= len(trace):
            for offset in range(POSITION):
                trace[cards * POSITION + offset] = m[NOW + offset]
        if left == 0:  # refill the pile with every card except the saved ones
            left = m[memory.DECK_SIZE]
            for seat in range(4):
                left -= m[NOW + memory.SAVED + seat]
            for index in range(left):
                m[pile + index] = m[deck + index]
        bits = mix(key + np.uint64(cards))
        index = _below(bits, left)
        card, cards, left = m[pile + index], cards + 1, left - 1
        m[pile + index] = m[pile + left]
        count = list_moves(m, card)
        if m[memory.POLICIES + m[NOW + TURN]] != RANDOM and count > 1:
            count = _keep_the_best(m, net, card, count)
        if play(m, NOW, card, m[MOVES + _below(bits >> np.uint64(32), count)]):
            return cards
    m[NOW + TURN] = NOBODY
    return cards


@entry
def play_games(
    m: Memory, net: Network, seed: np.uint64, first: int, count: int, totals: Memory, trace: Memory
) -> None:
    """Plays `count` games, numbered from `first`, and adds their results to `totals`.

    A game's randomness depends only on the seed and its number, so the results are the same however
    the games are divided into jobs.
    """
    for game in range(first, first + count):
        copy_position(m, memory.OPENING, NOW)
        cards = play_game(m, net, mix(seed + np.uint64(game)), trace)
        totals[m[NOW + TURN]] += 1
        totals[DRAWN] += cards
        totals[DRAWN_SQUARED] += cards * cards
        if totals[NOBODY] == game + 1 == HOPELESS:
            return
