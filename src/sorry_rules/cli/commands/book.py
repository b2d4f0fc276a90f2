"""`sorry-rules book`: lays out packs of puzzles as a printable book."""

from pathlib import Path

import click

from sorry_rules.cli.inputs import input_file
from sorry_rules.cli.outputs import Output, output_option, refuse_to_overwrite
from sorry_rules.core.errors import NotationError, located
from sorry_rules.core.messages import shorten
from sorry_rules.puzzles import Puzzle, load_puzzles, puzzles_to_book


@click.command("book")
@click.argument("packs", metavar="PACK...", nargs=-1, required=True, type=input_file)
@click.option(
    "--title", default="Sorry! puzzles", show_default=True, help="Put this on the title page."
)
@click.option(
    "--per-page",
    type=click.Choice(["1", "2", "4"]),
    default="2",
    show_default=True,
    help="Put this many puzzles on each page.",
)
@click.option(
    "--notation",
    is_flag=True,
    help="Number the squares, and give moves in notation as well as in words.",
)
@output_option
def command(
    packs: tuple[str, ...], title: str, per_page: str, notation: bool, output: str | None
) -> None:
    """Make a printable HTML book from packs of puzzles.

    Each PACK is a JSON Lines file that "sorry-rules puzzles" has written. To get a PDF, open the
    book in a browser and print it to a file.

    \b
    Example:
      sorry-rules puzzles --kind legal --count 4 -o easy.jsonl
      sorry-rules book easy.jsonl --title "Our puzzle book" -o book.html
    """
    refuse_to_overwrite(packs, [output])
    book = Output(output, "html")
    puzzles = [puzzle for pack in packs for puzzle in _read(pack)]
    book.write(puzzles_to_book(puzzles, title=title, per_page=int(per_page), notation=notation))


def _read(pack: str) -> list[Puzzle]:
    with located(f"{shorten(pack, 200)}: "):
        try:
            return load_puzzles(pack)
        except NotationError:
            if Path(pack).suffix.lower() not in (".csv", ".tsv", ".txt", ".xlsx"):
                raise
            raise NotationError(
                "this is not a pack of puzzles. If it holds positions, make a pack of it with"
                " `puzzles --from FILE --kind KIND --rules RULES -o pack.jsonl`"
            ) from None
