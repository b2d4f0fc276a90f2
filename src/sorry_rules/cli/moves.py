"""`sorry-rules moves`."""

import json
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from typing import IO, Any

import click

from sorry_rules import Card, Rules, apply, describe, legal_moves, parse_card, parse_state
from sorry_rules.cli.options import json_option, rules_option
from sorry_rules.cli.streams import (
    GoodRows,
    chosen_format,
    output_file,
    output_option,
    refuse_to_overwrite,
)
from sorry_rules.core.errors import printable
from sorry_rules.notation.files import open_text
from sorry_rules.notation.rows import Row, read_rows
from sorry_rules.notation.spreadsheet import SheetWriter
from sorry_rules.render.caption import status

_FORMATS = ("table", "jsonl", "csv")
_COLUMNS = ("state", "card", "move", "words", "after")


@click.command("moves")
@click.argument("position", required=False)
@click.argument("card", required=False)
@click.option("--file", metavar="FILE", help="Read positions from text, JSON Lines or CSV, or - .")
@click.option(
    "--format", type=click.Choice(_FORMATS), help="How to write the moves and their words."
)
@output_option
@rules_option
@json_option
def command(
    position: str | None,
    card: str | None,
    file: str | None,
    format: str | None,
    output: str | None,
    rules: Rules,
    as_json: bool,
) -> int:
    """List the legal moves, for CARD or for every card."""
    if (position is None) == (file is None):
        raise click.UsageError("give either a POSITION or --file FILE")
    if as_json and format not in (None, "jsonl"):
        raise click.UsageError(f"--json cannot go with --format {format}")
    format = "json" if as_json and not format else chosen_format(format, output, _FORMATS)
    if file is None:
        drawn = None if card is None else parse_card(card)
        row = Row(1, parse_state(position or "", rules=rules), drawn, {})
        with output_file(output, format) as out:
            _write(out, format, [row], ())
        return 0
    refuse_to_overwrite(file, output)
    with output_file(output, format) as out, open_text(file) as text:
        found = read_rows(text, rules)
        rows = GoodRows(found.rows)
        _write(out, format, rows, found.columns)
        if not rows.good:  # an older file of that name is worth more than an empty one
            raise click.exceptions.Exit(2)
    return 2 if rows.bad else 0


def _write(out: IO[str], format: str, rows: Iterable[Row], columns: tuple[str, ...] | None) -> None:
    if format == "csv":
        _write_csv(SheetWriter(out), rows, columns)
        return
    for row in rows:
        if format == "table":
            out.writelines(line + "\n" for line in _table(row))
        else:
            others = {_apart(name, ("moves",)): value for name, value in row.others.items()}
            for card, moves in _answers(row, with_words=format == "jsonl"):
                line = {"state": str(row.state), "card": card, "moves": moves} | others
                out.write(json.dumps(line) + "\n")


def _answers(row: Row, *, with_words: bool = True) -> Iterator[tuple[Card, list[dict[str, str]]]]:
    state = row.state
    for card in [row.card] if row.card else Card:
        yield (
            card,
            [
                {"move": str(move), "after": str(apply(state, move))}
                | ({"words": describe(state, move)} if with_words else {})
                for move in legal_moves(state, card)
            ],
        )


def _apart(name: str, ours: tuple[str, ...]) -> str:
    """The name for one of the user's columns, which must not take the place of one of ours."""
    return f"input {name}" if name in ours else name


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _table(row: Row) -> Iterator[str]:
    yield str(row.state)
    yield from (printable(f"{name}: {_text(value)}") for name, value in row.others.items() if value)
    if row.state.is_over:
        yield f"{status(row.state)}, so there are no moves.\n"
        return
    answers = list(_answers(row))
    width = max(len(each["move"]) for _, moves in answers for each in moves)
    room = max(30, shutil.get_terminal_size((100, 24)).columns - width - 10)
    yield f"\ncard   {'move':{width}}  what happens\n-----  {'-' * width}  ------------"
    for card, moves in answers:
        for each in moves:
            head = f"{card if each is moves[0] else '':5}  {each['move']:{width}}  "
            yield head + ("\n" + " " * len(head)).join(textwrap.wrap(each["words"], room))
    yield ""


def _write_csv(sheet: SheetWriter, rows: Iterable[Row], columns: tuple[str, ...] | None) -> None:
    """A row for each move. Of JSON Lines, the first row's fields become the columns."""
    names: tuple[str, ...] | None = None
    for row in rows:
        if names is None:
            names = tuple(row.others) if columns is None else columns
            more = ["more fields"] if columns is None else []
            sheet.write([*_COLUMNS, *(_apart(name, _COLUMNS) for name in names), *more])
        others = [_text(row.others.get(name)) for name in names]
        if columns is None:
            others.append(_text({k: v for k, v in row.others.items() if k not in names} or None))
        for card, moves in _answers(row):
            for each in moves or [{}]:
                sheet.write([row.state, card, *map(each.get, _COLUMNS[2:]), *others])
