"""`sorry-rules puzzles`: generates puzzles, or makes them from the user's positions."""

import sys
from concurrent.futures import Executor
from typing import Any

import click

from sorry_rules import Rules
from sorry_rules.cli.executors import executor_for, worker_options
from sorry_rules.cli.inputs import GoodRows, encoding_option, input_file
from sorry_rules.cli.options import is_given, json_option, note_unused, rules_option, seed_option
from sorry_rules.cli.outputs import Output, chosen_format, output_option, refuse_to_overwrite
from sorry_rules.cli.puzzle_runs import PuzzleRun
from sorry_rules.core.messages import counted, join_words
from sorry_rules.puzzles import THEMES, generate
from sorry_rules.puzzles.criteria import Criteria, parse_levels, read_criteria
from sorry_rules.puzzles.export.formats import FORMATS
from sorry_rules.puzzles.forcing import GOALS
from sorry_rules.puzzles.generating.generator import MAX_COUNT
from sorry_rules.puzzles.input_files import RowPuzzles, source_rows
from sorry_rules.puzzles.kinds import BY_NAME
from sorry_rules.puzzles.puzzle import KINDS, Kind

_USUAL_COUNT = 10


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
    type=click.Choice(FORMATS),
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
    puzzles found so far are still written, but never over an existing file.

    \b
    Examples:
      sorry-rules puzzles --kind legal --count 3
      sorry-rules puzzles --kind goal --count 4 --seed 1 -o sheet.html
      sorry-rules puzzles --kind moves --from positions.txt -o pack.jsonl
    """
    format = chosen_format(format, output, FORMATS, as_json)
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
    wanted: dict[str, Any] = {"depth": depth, "horizon": horizon, "goal": goal, "themes": themes}
    wanted["difficulty"] = parse_levels(difficulty) if difficulty else None
    run = PuzzleRun(Output(output, "pack" if format == "jsonl" else format), format, title, chapter)

    def search() -> int:
        with executor_for(workers, scheduler) as executor:
            if source:
                criteria = read_criteria(kind, seed=seed or 0, **wanted)
                rows = GoodRows(source_rows(source, rules, encoding))
                return _from_file(run, count, criteria, rows, executor)
            wanted.update(rules=rules, players=players, seed=seed, executor=executor)
            total = count or _USUAL_COUNT
            return run.take(generate(kind or "", total, **wanted), total)

    return run.write_after(search)


def _from_file(
    run: PuzzleRun, count: int | None, criteria: Criteria, rows: GoodRows, executor: Executor | None
) -> int:
    maker = RowPuzzles(criteria, rows.report, overrides_depth=is_given("depth"))
    run.take(maker.puzzles(rows, executor), count)
    for remark in maker.remarks():
        print(remark, file=sys.stderr)
    made = len(run.made)
    total = f"{counted(made, 'puzzle')} from {counted(made + maker.skipped, 'position')}"
    errors = f", and {counted(rows.bad, 'row')} with an error" if rows.bad else ""
    print(total + errors, file=sys.stderr)
    return 2 if rows.bad else int(not made)
