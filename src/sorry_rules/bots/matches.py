"""Plays bots against each other, rotating the seats and the first turn for fairness."""

import importlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from operator import attrgetter

from sorry_rules.bots.players import Bot, make_bot
from sorry_rules.core.arguments import read_between, read_list
from sorry_rules.core.errors import SorryError, wrong_type
from sorry_rules.core.messages import excerpt, quote
from sorry_rules.core.rules import MOVE_LIMIT, Rules, RulesLike, nobody_won, read_rules
from sorry_rules.core.state import initial_state
from sorry_rules.game.game import Game
from sorry_rules.game.shuffler import derive, read_given_seed
from sorry_rules.win_rate import Share
from sorry_rules.workers import ExecutorLike, in_order, read_executor

MAX_GAMES = 10_000_000

_GAMES_A_JOB = 8


def _fault(name: str, doing: str, error: Exception) -> SorryError:
    cause = excerpt(f"{type(error).__name__}: {error}", 400)
    return SorryError(f"the bot {quote(name)} failed {doing}: {cause}")


def _entrant(name: str | Bot, seed: int) -> Bot:
    if isinstance(name, Bot) and not isinstance(name, type):
        return name
    if not isinstance(name, str):
        raise wrong_type("each of bots", "a bot's name, or an object with choose(view)", name)
    module, colon, attribute = name.partition(":")
    if not colon:
        return make_bot(name, seed=seed)
    try:
        found = attrgetter(attribute)(importlib.import_module(module))
        bot = found() if isinstance(found, type) or not isinstance(found, Bot) else found
    except Exception as error:
        raise _fault(name, "to load", error) from error
    if not isinstance(bot, Bot):
        raise SorryError(f"{quote(name)} is no bot: it has no method choose(view)")
    return bot


def _play(names: Sequence[str | Bot], rules: Rules, seed: int, numbers: range) -> Counter[int]:
    wins: Counter[int] = Counter()
    players = initial_state(4 if rules.teams else len(names), rules=rules).players
    for number in numbers:
        bots = [_entrant(name, derive(seed, f"bot {at}", number)) for at, name in enumerate(names)]
        seated = {color: (seat + number) % len(names) for seat, color in enumerate(players)}
        first = players[number // len(names) % len(players)]
        game = Game.new(players, rules=rules, first=first, seed=derive(seed, "game", number))
        while not game.state.is_over and game.ply < MOVE_LIMIT:
            at = seated[game.state.turn]
            try:
                game = game.play(bots[at].choose(game.view(game.state.turn)))
            except Exception as error:
                raise _fault(str(names[at]), f"in game {number + 1}", error) from error
        wins.update({seated[color] for color in game.state.winners})
    return wins


def arena(
    bots: Sequence[str | Bot],
    games: int,
    *,
    rules: RulesLike = "family",
    seed: int = 0,
    executor: ExecutorLike | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> tuple[Share, ...]:
    """Plays `games` games between two to four bots, and returns each one's `Share` of the wins.

    Each of `bots` is a `Bot`, one of `BOT_NAMES`, or a string `module:name` that names a class or a
    function that makes a bot. With teams, pass two bots to play a whole team each, or four. The
    seats and the first turn rotate from game to game. A game that reaches 20,000 moves has no
    winner.

    `seed` fixes the cards and the built-in bots' random choices. `executor` runs the games in
    parallel. `progress` is called with the number of games finished and the total.

    Raises `SorryError` if the number of bots is wrong, or if a bot cannot be loaded, raises an
    exception or chooses an illegal move, or if none of the first eight games has a winner.

    >>> greedy, random = arena(["greedy", "random"], 8)
    >>> greedy.count + random.count
    8
    """
    bots, rules = list(read_list(bots, "bots", "bots")), read_rules(rules)
    games, seed = read_between(games, "games", 1, MAX_GAMES), read_given_seed(seed)
    executor = read_executor(executor)
    if len(bots) not in ((2, 4) if rules.teams else (2, 3, 4)):
        raise SorryError(f"an arena takes 2 to 4 bots, or 2 or 4 with teams, not {len(bots)}")
    for bot in bots:
        _entrant(bot, seed)
    jobs = (range(games)[at : at + _GAMES_A_JOB] for at in range(0, games, _GAMES_A_JOB))
    wins: Counter[int] = Counter()
    with closing(in_order(partial(_play, bots, rules, seed), jobs, executor)) as results:
        for done, result in enumerate(results, 1):
            wins += result
            if not wins:
                raise nobody_won(min(_GAMES_A_JOB, games), rules)
            if progress:
                progress(min(done * _GAMES_A_JOB, games), games)
    return tuple(Share(wins[at], games) for at in range(len(bots)))
