"""The file in which `play` keeps its game, and which another terminal may be using too."""

import os
from contextlib import suppress
from pathlib import Path

from sorry_rules import Game, SorryError
from sorry_rules.cli.outputs import Output, rescued, unused_name
from sorry_rules.core.messages import printable

_NAME = "sorry-game", ".json"  # the stem and suffix of a file that the player did not name


class SaveFile:
    """Saves a game without ever replacing another one, or a later stage of the same one.

    `name` must be a new file, or the one that the game is `resumed` from. If it is None, the game
    has no file yet. `notes` collects the messages that the player should be shown.
    """

    def __init__(self, name: str | None, resumed: str | None) -> None:
        self.notes: list[str] = []
        self._output = Output(name, "game", self.notes.append)
        if name and _is_taken(name) and not (resumed and Path(name).samefile(resumed)):
            raise SorryError(f"{name} exists: go on with --resume, or name a new file")

    @property
    def name(self) -> str:
        return self._output.name

    def update(self, game: Game) -> None:
        """Saves the game, if it has a file."""
        if self.name:
            self._output.write(game.to_record())

    def save_as(self, game: Game, name: str) -> None:
        """Saves the game in a new file, and keeps to it. An empty name means the usual file."""
        name = name or self.name or str(unused_name(Path(), *_NAME))
        output = self._output
        if os.path.realpath(name) != os.path.realpath(self.name):
            output = Output(name, "game", self.notes.append)
            if _is_taken(name):
                raise SorryError(f"{name} exists: name a new file")
        output.write(game.to_record())
        self._output = output

    def keep(self, game: Game) -> str:
        """Makes sure that some file holds the game, and returns that file's name."""
        with suppress(OSError):
            if self._has_gone_on_from(game):
                self.notes.append(
                    printable(f"{self.name} was not replaced, because its game has gone further")
                )
            else:
                self.update(game)
            if self.name:
                return self.name
        return str(rescued(*_NAME, game.to_record()))

    def _has_gone_on_from(self, game: Game) -> bool:
        try:
            return self._output.has_changed() and game in Game.load(self.name).timeline()
        except SorryError:  # it is no longer a saved game
            return False


def _is_taken(name: str) -> bool:
    return Path(name).is_file() and Path(name).stat().st_size > 0
