"""The game loop of `play`: asks for moves, and saves an unfinished game however it is stopped."""

import sys

from sorry_rules import Card, Color, Game, Move, MoveKind, SorryError, scores
from sorry_rules.bots import make_bot
from sorry_rules.bots.network import caveats
from sorry_rules.bots.ranking import ranked
from sorry_rules.cli import INTERRUPTED
from sorry_rules.cli.playing.dialogue import Dialogue
from sorry_rules.cli.playing.save_file import SaveFile
from sorry_rules.cli.playing.screen import Screen, fits_a_screen
from sorry_rules.cli.playing.split_picker import pick_split
from sorry_rules.cli.signals import hold_signals
from sorry_rules.cli.terminal import print_board
from sorry_rules.core.cards import card_name
from sorry_rules.core.messages import join_words, printable, quote
from sorry_rules.core.rules import MOVE_LIMIT, nobody_won
from sorry_rules.game.game import moment_of
from sorry_rules.game.shuffler import derive
from sorry_rules.notation.shell import command_line
from sorry_rules.render.terminal import KEY

HUMAN = "human"

_HELP = "Type a move's number or notation, or hint, undo, board, save [FILE] or quit."


class _Quit(Exception):
    """The player wants to stop."""


class TerminalGame:
    """One run of `play`.

    `seats` maps each colour to `human` or a bot's name. If `file` has a name, the game is saved at
    the start and the end, and also after every move if a human is playing.
    """

    def __init__(self, game: Game, seats: dict[Color, str], file: SaveFile) -> None:
        self.game = game
        self.seats = seats
        self.file = file
        self.bots = {
            color: make_bot(name, seed=derive(game.seed, color))
            for color, name in seats.items()
            if name != HUMAN
        }
        self.display = Screen() if HUMAN in seats.values() and fits_a_screen() else Dialogue()

    def run(self) -> int:
        moment = moment_of(self.game)
        moment.house.check_present()
        if moment.setup.dealer.is_manual and not self.game.is_over:
            raise SorryError("this game's cards are dealt by its host, so it cannot be played here")
        self.file.update(self.game)  # fail now if the file cannot be written
        try:
            try:
                self._play_out()
            finally:
                hold_signals()
        except _Quit:
            return 0
        except KeyboardInterrupt:
            return INTERRUPTED
        finally:
            if not self.game.is_over or self.file.name:
                self._save_for_later()
        return 0

    def _play_out(self) -> None:
        limit = self.game.ply + MOVE_LIMIT
        while not self.game.is_over:
            if self.game.ply >= limit and HUMAN not in self.seats.values():
                raise nobody_won(1, self.game.state.rules)
            turn = self.game.state.turn
            if turn in self.bots:
                self._play(self.bots[turn].choose(self.game.view(turn)))
            else:
                self._ask()
        print()
        print_board(self.game)
        points = scores(self.game)
        print("Points:", ", ".join(f"{color} {score}" for color, score in points.items()))

    def _play(self, move: Move | str) -> None:
        before, self.game = self.game, self.game.play(move)
        played = self.game.last_move
        assert played
        self.display.played(before.state, played)
        if len(self.bots) < len(self.seats):
            self.file.update(self.game)

    def _ask(self) -> None:
        """Shows the menu, and handles input until some input changes the game."""
        game = self.game
        self._offer()
        if self.file.notes:
            self._say_with_notes()
        while self.game is game:
            answer = self._read_answer()
            try:
                self._obey(answer)
            except OSError as error:
                self.display.say(printable(f"{error.filename}: {error.strerror}"))
            except ValueError as error:
                self.display.say(printable(str(error)))

    def _read_answer(self) -> str:
        line = self.display.ask(f"{self.game.state.turn}> ")
        if not line or line.lower().split()[:1] in (["quit"], ["q"], ["exit"]):
            raise _Quit
        return line.strip()

    def _menu(self) -> list[Move]:
        """Returns the moves for the menu. Under any-split, splits are left to `pick_split`."""
        by_parts = self.game.state.rules.any_split
        return [m for m in self.game.legal_moves() if not (by_parts and m.kind is MoveKind.SPLIT)]

    def _to_split(self) -> list[Card]:
        """Returns the cards whose splits the menu leaves out."""
        listed = set(self._menu())
        return list(dict.fromkeys(m.card for m in self.game.legal_moves() if m not in listed))

    def _offer(self) -> None:
        state, moves = self.game.state, self._menu()
        cards = join_words(map(card_name, self.game.cards))
        heading = f"{state.turn.title()} {'holds' if state.rules.hand else 'drew'} {cards}:"
        footer = [
            f"{number:3}. Split the {card}, one part at a time."
            for number, card in enumerate(self._to_split(), len(moves) + 1)
        ]
        footer.append(
            "Press Enter to go on, or type help." if len(moves) + len(footer) == 1 else _HELP
        )
        self.display.offer_moves(self.game, heading, moves, footer)

    def _obey(self, answer: str) -> None:
        word, _, rest = answer.partition(" ")
        word = word.lower()
        legal = self.game.legal_moves()
        entries: list[Move | Card] = [*self._menu(), *self._to_split()]
        moves = {str(number): entry for number, entry in enumerate(entries, 1)}
        if answer in moves or (not answer and len(moves) == 1):
            entry = moves[answer or "1"]
            if isinstance(entry, Move):
                self._play(entry)
            elif split := pick_split(self.game, entry, self.display, self._read_answer):
                self._play(split)
            else:
                self._offer()
        elif word == "save":
            self.file.save_as(self.game, rest.strip())
            self._say_with_notes(
                f"Saved to {printable(self.file.name)}, and kept up to date there."
            )
        elif word in ("undo", "u"):
            self._undo()
        elif word == "hint":
            numbers = {move: number for number, move in moves.items()}
            self.display.say(
                *(
                    f"Hint: {numbers.get(each.move) or numbers[each.move.card]} is {each.move},"
                    f" with about {each.chance:.1%} to win."
                    for each in ranked(self.game.state, legal)[:3]
                ),
                *caveats(self.game.state.rules),
            )
        elif word in ("", "help", "?"):
            self.display.say(_HELP, KEY)
        elif word == "board":
            self._offer()
        elif ":" in answer:
            if reason := self.game.why_illegal(answer):
                raise SorryError(reason.message)
            self._play(answer)
        else:
            self.display.say(f"{quote(answer)} is not a choice. {_HELP}")

    def _undo(self) -> None:
        """Takes back the last human move, and any bots' moves after it."""
        game = self.game
        while game.last_move and game.last_move.player in self.bots:
            game = game.undo()
        self.game = game.undo()

    def _say_with_notes(self, *lines: str) -> None:
        self.display.say(*self.file.notes, *lines)
        self.file.notes.clear()

    def _save_for_later(self) -> None:
        name = self.file.keep(self.game)
        seats = [f"{color}={player}" for color, player in self.seats.items()]
        command = ["replay", name] if self.game.is_over else ["play", *seats, "--resume", name]
        saved = f"Saved. To return: sorry-rules {printable(command_line(command))}"
        print("", *self.file.notes, saved, sep="\n", file=sys.stderr)
