"""`sorry-rules puzzles`: generates puzzles, or makes them from the user's positions."""

import re
import sys
from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing, suppress
from itertools import islice
from typing import Any

import attrs
import click

from sorry_rules import Rules, SorryError
from sorry_rules.cli.executors import executor_for, worker_options
from sorry_rules.cli.inputs import GoodRows, encoding_option, input_file
from sorry_rules.cli.options import is_given, json_option, note_unused, rules_option, seed_option
from sorry_rules.cli.outputs import (
    chosen_format,
    output_file,
    output_option,
    refuse_to_overwrite,
    rescued,
)
from sorry_rules.cli.signals import hold_signals
from sorry_rules.cli.streams import is_closed_pipe
from sorry_rules.cli.terminal import progress_bar
from sorry_rules.core.messages import counted, join_words, printable, quote
from sorry_rules.notation.position_files import BadRow, Row
from sorry_rules.notation.saving import DraftKeptError
from sorry_rules.puzzles import (
    THEMES,
    Puzzle,
    TooFewPuzzlesError,
    generate,
    puzzles_to_app,
    puzzles_to_csv,
    puzzles_to_html,
    puzzles_to_jsonl,
    puzzles_to_text,
)
from sorry_rules.puzzles.criteria import Criteria, read_criteria
from sorry_rules.puzzles.forcing import GOALS
from sorry_rules.puzzles.generating.generator import MAX_COUNT
from sorry_rules.puzzles.generating.own_positions import Given, kind_for, results_of
from sorry_rules.puzzles.input_files import given_in, source_rows
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.puzzle import KINDS, Kind

_FORMATS = ("text", "jsonl", "csv", "html", "app")
_USUAL_COUNT = 10
_MOST_ROWS_NAMED = 20
_WRITERS = {
    "text": puzzles_to_text,
    "jsonl": puzzles_to_jsonl,
    "csv": puzzles_to_csv,
    "app": puzzles_to_app,
}


@click.command("puzzles", epilog=f"The themes are {join_words(THEMES)}.")
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    help="Make this kind of puzzle. It is required, unless --from names a saved game or a"
    " file that gives the kinds, as a pack does.",
)
@click.option(
    "--count",
    type=click.IntRange(1, MAX_COUNT),
    help="Make this many puzzles. The default is 10, or with --from as many as the file gives.",
)
@click.option(
    "--from",
    "source",
    metavar="FILE",
    type=input_file,
    help="Make the puzzles from this file of positions, pack or saved game, instead of"
    " generating positions.",
)
@encoding_option
@click.option(
    "--players",
    type=int,
    help="Generate positions with this many players. The default is 2, or 4 with teams.",
)
@click.option(
    "--depth",
    default=2,
    show_default=True,
    help="For win and goal puzzles, give the solver this many moves, from 1 to 4.",
)
@click.option(
    "--horizon",
    type=int,
    help="For best puzzles, count wins within this many further cards. The default is one"
    " round, or 4 cards if --difficulty is 3 or more.",
)
@click.option(
    "--goal",
    type=click.Choice(GOALS),
    help="For goal and cards puzzles, use only this aim: bump an opponent, bring a pawn"
    " Home, or (goal only) stop the opponents from winning. The default is a mix.",
)
@click.option(
    "--theme",
    "themes",
    multiple=True,
    help="Keep only puzzles with this theme (see below). Repeat the option to require several.",
)
@click.option(
    "--difficulty",
    metavar="N[-N]",
    help="Keep only puzzles of this difficulty, from 1 (easiest) to 5, or in a range such as 3-5.",
)
@click.option(
    "--format",
    type=click.Choice(_FORMATS),
    help="Write this format: jsonl is a pack, html a page to solve or print, and app is JSON"
    " for puzzle apps. The default follows the extension of --output, and is otherwise"
    " text.",
)
@click.option("--chapter", metavar="NAME", help="Put the puzzles in this chapter of a book.")
@click.option(
    "--title",
    default="Sorry! puzzles",
    help='Use this heading in the html format. The default is "Sorry! puzzles".',
)
@output_option
@rules_option
@seed_option
@worker_options
@json_option
def command(
    kind: Kind | None,
    count: int | None,
    source: str | None,
    encoding: str | None,
    players: int | None,
    depth: int,
    horizon: int | None,
    goal: str | None,
    themes: tuple[str, ...],
    difficulty: str | None,
    format: str | None,
    chapter: str | None,
    title: str,
    output: str | None,
    rules: Rules,
    seed: int | None,
    workers: int,
    scheduler: str | None,
    as_json: bool,
) -> int:
    """Make puzzles whose answers are proven correct.

    \b
    Choose what the puzzles ask with --kind:
      moves  What are all the legal moves?
      legal  Is this move legal, and if not, which rule does it break?
      cards  Which cards would bump an opponent, or bring a pawn Home?
      goal   Given the next cards, how do you reach an aim (see --goal)?
      win    Given the next cards, how do you force a win?
      best   Which move gives the best chance of winning soon?

    A .jsonl file of puzzles is called a pack. "sorry-rules book" makes a book from packs, and
    --from converts a pack to any other format. If you press Ctrl-C, or the search gives up, the
    puzzles found so far are still written.

    \b
    Examples:
      sorry-rules puzzles --kind legal --count 3
      sorry-rules puzzles --kind goal --count 4 --seed 1 -o sheet.html
      sorry-rules puzzles --kind moves --from positions.txt -o pack.jsonl
    """
    format = chosen_format(format, output, _FORMATS, as_json)
    if kind:
        note_unused(f"--kind {kind}", *{"depth", "horizon", "goal"} - {*BY_NAME[kind].options})
    elif not source:
        raise click.UsageError(f"Missing option '--kind'. Choose from: {', '.join(KINDS)}")
    if format != "html":
        note_unused(f"the format {format}", "title")
    if source:
        note_unused("--from", "players")
    else:
        note_unused("generated puzzles", "encoding")
    refuse_to_overwrite([source], [output])
    levels = _levels(difficulty) if difficulty else None
    wanted: dict[str, Any] = {
        "depth": depth,
        "horizon": horizon,
        "goal": goal,
        "themes": themes,
        "difficulty": levels,
    }
    made: list[Puzzle] = []
    failure: BaseException | None = None
    try:
        try:
            with executor_for(workers, scheduler) as executor:
                if source:
                    criteria = read_criteria(kind, seed=seed or 0, **wanted)
                    status = _from_file(
                        made, count, criteria, source_rows(source, rules, encoding), executor
                    )
                else:
                    count = count or _USUAL_COUNT
                    wanted |= {"rules": rules, "players": players, "seed": seed}
                    status = _take(
                        made, count, generate(kind or "", count, executor=executor, **wanted)
                    )
        finally:
            hold_signals()
    except (KeyboardInterrupt, Exception) as error:  # after any error, still write the puzzles
        failure = error
    if chapter:
        made = [attrs.evolve(puzzle, chapter=chapter) for puzzle in made]
    if made and failure:
        with suppress(OSError):  # a closed terminal must not stop the saving
            print(f"stopped: writing {counted(len(made), 'puzzle')}, please wait", file=sys.stderr)
    if made:  # do not replace an existing file with an empty one
        _write(made, output, format, title)
    if failure:
        if made:
            where = f" in {printable(output)}" if output and output != "-" else ""
            print(f"kept the {counted(len(made), 'puzzle')} made so far{where}", file=sys.stderr)
        raise failure
    return status


def _write(puzzles: list[Puzzle], output: str | None, format: str, title: str) -> None:
    """Writes the puzzles. If that fails, saves them as a pack in another file and re-raises."""
    try:
        with output_file(output, format) as out:
            out.write(
                puzzles_to_html(puzzles, title=title)
                if format == "html"
                else _WRITERS[format](puzzles)
            )
            out.flush()
    except BaseException as error:
        if isinstance(error, DraftKeptError) or (
            isinstance(error, OSError) and is_closed_pipe(error)
        ):
            raise  # a draft was already kept, or the reader closed the pipe
        draft = rescued("sorry-puzzles", ".jsonl", puzzles_to_jsonl(puzzles))
        kept = f"the output was not written: the puzzles are in the draft {printable(str(draft))}"
        print(f"{kept}, which `puzzles --from` turns into any format", file=sys.stderr)
        raise


def _take(made: list[Puzzle], count: int | None, puzzles: Generator[Puzzle, None, None]) -> int:
    """Appends each puzzle to `made`, so that an error loses none, and returns the exit status."""
    try:
        with closing(puzzles), progress_bar("puzzles") as progress:
            for puzzle in islice(puzzles, count or MAX_COUNT):
                made.append(puzzle)
                progress(len(made), count)
    except TooFewPuzzlesError as shortfall:
        print(shortfall, file=sys.stderr)
        return 1
    return 0


def _from_file(
    made: list[Puzzle],
    count: int | None,
    criteria: Criteria,
    source: Iterable[Row | BadRow],
    executor: Executor | None,
) -> int:
    rows = GoodRows(source)
    asked: deque[str] = deque()  # the row numbers whose results are still pending
    skipped: dict[str, list[str]] = defaultdict(list)
    warned: dict[str, list[str]] = defaultdict(list)

    def positions() -> Iterator[Given]:
        for row in rows:
            try:
                given = given_in(row, criteria.kind)
                kind_for(criteria, given)
            except SorryError as error:
                rows.report(BadRow(row.number, str(error), row.sheet))
            else:
                asked.append(row.place)
                yield attrs.evolve(given, depth=None) if is_given("depth") else given

    def puzzles() -> Generator[Puzzle, None, None]:
        with closing(results_of(criteria, positions(), executor)) as results:
            for result in results:
                number = asked.popleft()
                if not result.puzzle:
                    skipped[result.remark].append(number)
                    continue
                if result.remark:
                    warned[result.remark].append(number)
                yield result.puzzle

    _take(made, count, puzzles())
    for warning, numbers in warned.items():
        print(f"warning: {_rows_named(numbers)}: {warning}", file=sys.stderr)
    for cause, numbers in skipped.items():
        print(f"{_rows_named(numbers)}: no puzzle: {cause}", file=sys.stderr)
    looked_at = len(made) + sum(map(len, skipped.values()))
    total = f"{counted(len(made), 'puzzle')} from {counted(looked_at, 'position')}"
    errors = f", and {counted(rows.bad, 'row')} with an error" if rows.bad else ""
    print(total + errors, file=sys.stderr)
    return 2 if rows.bad else int(not made)


def _rows_named(numbers: list[str]) -> str:
    named: list[object] = [*numbers[:_MOST_ROWS_NAMED]]
    if more := len(numbers) - len(named):
        named.append(f"{more:,} more")
    return f"{'rows' if len(numbers) > 1 else 'row'} {join_words(named)}"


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
