"""`sorry-rules moves`: lists the legal moves."""

import click

from sorry_rules import Rules
from sorry_rules.cli.inputs import GoodRows, encoding_option, input_file
from sorry_rules.cli.move_lists import write_moves
from sorry_rules.cli.options import json_option, note_unused, rules_option
from sorry_rules.cli.outputs import Output, chosen_format, output_option, refuse_to_overwrite
from sorry_rules.core.state import card_in
from sorry_rules.notation.files import open_bytes
from sorry_rules.notation.loose_positions import parse_typed_state
from sorry_rules.notation.position_files import Row, read_file

_FORMATS = ("text", "jsonl", "csv", "xlsx")


@click.command("moves")
@click.argument("position", required=False)
@click.argument("card", required=False)
@click.option(
    "--file",
    metavar="FILE",
    type=input_file,
    help="Read the positions from this text, CSV, JSON or .xlsx file. Use - for standard input.",
)
@encoding_option
@click.option(
    "--format",
    type=click.Choice(_FORMATS),
    help="Write this format. The default follows the extension of --output, and is otherwise text."
    " A workbook (xlsx) needs the extra xlsx.",
)
@output_option
@rules_option
@json_option
def command(
    position: str | None,
    card: str | None,
    file: str | None,
    encoding: str | None,
    format: str | None,
    output: str | None,
    rules: Rules,
    as_json: bool,
) -> int:
    """List the legal moves in a position.

    POSITION is one quoted argument, such as "red=13 yellow=18". CARD is a number or "sorry".
    Without CARD, the moves for every card are listed.

    For many positions, use --file instead. A text file has one position per line, and a table has
    the columns state and (optionally) card. An invalid row is reported and skipped, and makes the
    exit status 2.

    \b
    Examples:
      sorry-rules moves "red=13,safe3 yellow=18" 3
      sorry-rules moves --file positions.txt -o moves.csv
    """
    if (position is None) == (file is None):
        raise click.UsageError("give either a POSITION or --file FILE")
    chosen = chosen_format(format, output, _FORMATS, as_json)
    refuse_to_overwrite([file], [output])
    target = Output(output, chosen)
    format = "json" if as_json and not format else chosen
    if file is None:
        note_unused("a POSITION", "encoding")
        state = parse_typed_state(position or "", rules=rules)
        row = Row(1, state, None if card is None else card_in(state, card), {})
        with target.opened() as out:
            write_moves(out, format, [row], ())
        return 0
    with target.opened() as out, open_bytes(file) as binary:
        found = read_file(binary, rules, encoding, name=file)
        rows = GoodRows(found)
        write_moves(out, format, rows, found.columns)
        if not rows.good:  # do not replace an existing file with an empty one
            raise click.exceptions.Exit(2)
        target.is_partial = rows.bad > 0
    return 2 if rows.bad else 0
