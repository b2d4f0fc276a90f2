"""`sorry-rules puzzles`."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice, pairwise
from typing import Any

import click

from sorry_rules import Card, Game, Rules, SorryError, State, legal_moves, parse_card
from sorry_rules.cli import INTERRUPTED
from sorry_rules.cli.options import json_option, rules_option, seed_option, worker_options
from sorry_rules.cli.streams import (
    GoodRows,
    chosen_format,
    output_file,
    output_option,
    refuse_to_overwrite,
)
from sorry_rules.cli.terminal import progress_bar
from sorry_rules.core.errors import join_words, quote
from sorry_rules.game.record import KIND
from sorry_rules.notation.files import read_whole
from sorry_rules.notation.rows import BadRow, Row, read_rows
from sorry_rules.puzzles import (
    THEMES,
    Puzzle,
    TooFewPuzzlesError,
    from_positions,
    generate,
    to_csv,
    to_html,
    to_jsonl,
    to_text,
)
from sorry_rules.puzzles.generator import MAX_COUNT
from sorry_rules.puzzles.puzzle import KINDS
from sorry_rules.puzzles.search import MAX_CARDS, refuse_hands
from sorry_rules.workers import executor_for

_FORMATS = ("text", "jsonl", "csv", "html")
_USUAL_COUNT = 10
_MAX_SOURCE = 16 * 2**20


@click.command("puzzles", epilog=f"The themes are {join_words(THEMES)}.")
@click.option("--kind", type=click.Choice(KINDS), required=True, help="What the puzzles ask.")
@click.option(
    "--count", type=click.IntRange(1, MAX_COUNT), help="How many: 10, or all with --from."
)
@click.option("--from", "source", metavar="FILE", help="Use these positions, or this saved game.")
@click.option("--players", type=int, help="2 by default, or 4 with teams.")
@click.option("--depth", default=2, show_default=True, help="For win: the solver's moves.")
@click.option(
    "--horizon", type=int, help="For best: the cards to win within. One round by default."
)
@click.option("--theme", "themes", multiple=True, help="Only puzzles with this theme. Repeatable.")
@click.option("--difficulty", metavar="N[-N]", help="Only these levels, of 1 to 5.")
@click.option("--format", type=click.Choice(_FORMATS), help="By default text, or as --output ends.")
@click.option("--title", default="Sorry! puzzles", help="For html: the page's heading.")
@output_option
@rules_option
@seed_option
@worker_options
@json_option
def command(
    kind: str,
    count: int | None,
    source: str | None,
    players: int | None,
    difficulty: str | None,
    format: str | None,
    title: str,
    output: str | None,
    rules: Rules,
    seed: int | None,
    workers: int,
    scheduler: str | None,
    as_json: bool,
    **wish: Any,
) -> int:
    """Make puzzles whose answers are proven."""
    if as_json and format not in (None, "jsonl"):
        raise click.UsageError(f"--json cannot go with --format {format}")
    format = "jsonl" if as_json else chosen_format(format, output, _FORMATS)
    wish["difficulty"] = _levels(difficulty) if difficulty else None
    refuse_to_overwrite(source, output)
    made: list[Puzzle] = []
    status = 0
    with output_file(output, format) as out:
        try:
            with executor_for(workers, scheduler) as executor, ExitStack() as stack:
                if source:
                    rows = GoodRows(_rows(source, rules))
                    given = _positions(rows, kind)
                    puzzles = from_positions(kind, given, seed=seed or 0, executor=executor, **wish)
                else:
                    count = count or _USUAL_COUNT
                    wish |= {"rules": rules, "players": players, "seed": seed}
                    puzzles = generate(kind, count, executor=executor, **wish)
                stack.enter_context(closing(puzzles))
                progress = stack.enter_context(progress_bar("puzzles"))
                for puzzle in islice(puzzles, count or MAX_COUNT):
                    made.append(puzzle)
                    progress(len(made), count)
            if source:
                rest = (
                    "; the others hold none, or repeat one"
                    if len(made) < min(rows.good, count or MAX_COUNT)
                    else ""
                )
                print(f"{len(made)} puzzles from {rows.good} positions{rest}", file=sys.stderr)
                status = 2 if rows.bad else int(not made)
        except TooFewPuzzlesError as shortfall:
            print(shortfall, file=sys.stderr)
            status = 1
        except KeyboardInterrupt:
            print(f"interrupted: keeping the {len(made)} puzzles made so far", file=sys.stderr)
            status = INTERRUPTED
        if not made:  # an older file of that name is worth more than an empty one
            raise click.exceptions.Exit(status)
        writers = {"text": to_text, "jsonl": to_jsonl, "csv": to_csv}
        out.write(to_html(made, title=title) if format == "html" else writers[format](made))
    return status


def _levels(text: str) -> list[int]:
    levels: list[int] = []
    for part in text.split(","):
        if not (match := re.fullmatch(r"\s*([1-5])(?:\s*-\s*([1-5]))?\s*", part)):
            raise SorryError(
                f"no difficulty {quote(text)}: write one of 1 to 5, or a range like 3-5"
            )
        low, high = sorted([int(match[1]), int(match[2] or match[1])])
        levels += range(low, high + 1)
    return levels


def _rows(path: str, rules: Rules) -> Iterator[Row | BadRow]:
    """The rows of a list of positions, or the turns of a saved game that left a choice."""
    text = read_whole(path, _MAX_SOURCE, "the file")
    if KIND not in text or not text.lstrip().startswith("{"):
        yield from read_rows(io.StringIO(text, newline=None), rules).rows
        return
    for before, after in pairwise(Game.from_record(text).timeline()):
        if (move := after.last_move) and len(legal_moves(before.state, move.card)) > 1:
            yield Row(after.ply, before.state, move.card, {})


def _positions(rows: GoodRows, kind: str) -> Iterator[tuple[State, list[Card]]]:
    """Each position with its cards: a column `cards`, as puzzle files have it, or else `card`."""
    for row in rows:
        try:
            if kind != "moves":
                refuse_hands(row.state.rules)
            given = next((v for name, v in row.others.items() if name.lower() == "cards"), None)
            words = (
                map(str, given)
                if isinstance(given, list)
                else re.findall(r"[\w!]+", str(given or ""))
            )
            cards = list(map(parse_card, islice(words, MAX_CARDS + 1)))
            if len(cards) > MAX_CARDS:
                raise SorryError(f"a puzzle has at most {MAX_CARDS} cards")
        except SorryError as error:
            rows.report(BadRow(row.number, str(error)))
        else:
            yield row.state, cards or ([row.card] if row.card else [])
