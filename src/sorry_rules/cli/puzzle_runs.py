"""Collects and writes the puzzles of `sorry-rules puzzles`, so that an error loses none."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from itertools import islice

import attrs

from sorry_rules.cli.outputs import Output, rescued
from sorry_rules.cli.signals import hold_signals
from sorry_rules.cli.streams import is_closed_pipe
from sorry_rules.cli.terminal import progress_bar
from sorry_rules.core.messages import counted, printable
from sorry_rules.notation.saving import DraftKeptError
from sorry_rules.puzzles import Puzzle, TooFewPuzzlesError, puzzles_to_jsonl
from sorry_rules.puzzles.export.formats import exported
from sorry_rules.puzzles.generating.generator import MAX_COUNT


@attrs.define
class PuzzleRun:
    """The puzzles made so far, and where and how they are to be written."""

    output: Output
    format: str
    title: str
    chapter: str | None
    made: list[Puzzle] = attrs.field(factory=list, init=False)

    def take(self, puzzles: Generator[Puzzle, None, None], count: int | None) -> int:
        """Collects up to `count` puzzles, and returns the exit status."""
        try:
            with closing(puzzles), progress_bar("puzzles") as progress:
                for puzzle in islice(puzzles, count or MAX_COUNT):
                    self.made.append(attrs.evolve(puzzle, chapter=self.chapter or puzzle.chapter))
                    progress(len(self.made), count)
        except TooFewPuzzlesError as shortfall:
            print(shortfall, file=sys.stderr)
            return 1
        return 0

    def write_after(self, search: Callable[[], int]) -> int:
        """Returns the status of `search`, and writes the puzzles taken even if it raises."""
        self.output.is_partial = True
        try:
            try:
                status = search()
            finally:
                hold_signals()
        except (KeyboardInterrupt, Exception):
            if self.made:
                self._write_after_a_failure()
            raise
        self.output.is_partial = status != 0
        if self.made:  # do not replace an existing file with an empty one
            self._write()
        return status

    def _write_after_a_failure(self) -> None:
        puzzles = counted(len(self.made), "puzzle")
        with suppress(OSError):  # a closed terminal must not stop the saving
            print(f"stopped: writing {puzzles}, please wait", file=sys.stderr)
        self._write()
        where = f" in {printable(self.output.name)}" if self.output.name else ""
        print(f"kept the {puzzles} made so far{where}", file=sys.stderr)

    def _write(self) -> None:
        """Writes the puzzles. If that fails, saves them as a pack in another file and re-raises."""
        try:
            self.output.write(exported(self.made, self.format, self.title))
        except BaseException as error:
            is_unread = isinstance(error, OSError) and is_closed_pipe(error)
            if is_unread or isinstance(error, DraftKeptError):
                raise  # the reader closed the pipe, or a draft was already kept
            draft = printable(str(rescued("sorry-puzzles", ".jsonl", puzzles_to_jsonl(self.made))))
            kept = f"the output was not written: the puzzles are in the draft {draft}"
            print(f"{kept}, which `puzzles --from` turns into any format", file=sys.stderr)
            raise
