"""Sorry! in a window: you play red against three bots. Needs `pip install pygame-ce`.

Click a ringed pawn, then where it should go. For a split, click the second pawn and its square
too. Escape starts the move over, and U undoes your last one. No rule of the game is written here.
"""

import sys
from collections import deque
from collections.abc import Sequence
from itertools import pairwise

import pygame

from sorry_rules import (
    Board,
    Bumped,
    Color,
    Game,
    Move,
    Moved,
    NextStep,
    Slid,
    Square,
    Started,
    State,
    Switched,
    Zone,
    describe,
)
from sorry_rules.bots import make_bot

CELL, PANEL = 44, 300
FRAMES_A_STEP, FRAMES_A_SLIDE_STEP, FRAMES_A_LEAP, BOT_PAUSE = 6, 3, 18, 25
INK, FELT, RING = "#1f2430", "#f3efe4", "#7b2cbf"
PAINT = {"red": "#c8431b", "blue": "#0067a8", "yellow": "#e0b800", "green": "#1c9c75"}
ROOMS = (Zone.START, Zone.HOME)

Spot = tuple[Color, Square]


class Table:
    """Holds the game, the player's clicks so far in this turn, and the pawns as they are drawn."""

    def __init__(self, game: Game, person: str = "red") -> None:
        self.board = Board(game.state.rules)
        self.person = person
        self.bot = make_bot("greedy", seed=game.seed)
        self.side = self.board.size * CELL
        self.screen = pygame.display.set_mode((self.side + PANEL, self.side))
        self.font, self.large = pygame.Font(None, 22), pygame.Font(None, 40)
        self.log: deque[str] = deque(maxlen=4)
        # The animation's queue. A flight moves one pawn: its start, its end and its frames.
        self.flights: deque[tuple[Spot, Spot, int]] = deque()
        self.frame = 0
        self.begin_turn(game)
        self.show(game.state)

    def begin_turn(self, game: Game) -> None:
        self.game = game
        self.parts: list[NextStep] = []  # the parts of a split chosen so far
        self.lifted: Spot | None = None
        self.rivals: list[NextStep] = []  # the options to choose from, if the clicks were ambiguous

    def show(self, state: State) -> None:
        self.pawns = [(color, square) for color in state.players for square in state.pawns(color)]

    # Input

    def options(self) -> tuple[NextStep, ...]:
        if self.flights or self.game.state.turn != self.person:
            return ()
        return self.game.next_steps(part.step for part in self.parts)

    def ringed(self) -> dict[Spot, list[NextStep]]:
        """Returns the spots to click: the pawns that can move, or the lifted pawn's targets."""
        spots: dict[Spot, list[NextStep]] = {}
        for option in self.options():
            if step := option.step:
                if not self.lifted:
                    spots.setdefault((step.color, step.source), []).append(option)
                elif self.lifted == (step.color, step.source):
                    spots.setdefault((step.color, step.target), []).append(option)
        return spots

    def buttons(self) -> list[tuple[pygame.Rect, NextStep]]:
        options = self.rivals or [option for option in self.options() if not option.step]
        boxes = (pygame.Rect(self.side + 16, 130 + 42 * n, PANEL - 32, 36) for n in range(12))
        return list(zip(boxes, options, strict=False))

    def take_input(self) -> bool:
        """Handles pending clicks and keys. Returns False once the window is closed."""
        events = pygame.event.get()
        for event in events:
            self.handle(event)
        return all(event.type != pygame.QUIT for event in events)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.click(event.pos)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_u):
            game = self.game
            if event.key == pygame.K_u:
                mine = [g for g in game.timeline()[:-1] if g.state.turn == self.person]
                game = mine[-1] if mine else game
                self.log.clear()
            self.flights.clear()
            self.begin_turn(game)
            self.show(game.state)

    def click(self, point: tuple[int, int]) -> None:
        for box, option in self.buttons():
            if box.collidepoint(point):
                self.choose(option)
                return
        ringed = self.ringed()
        spot = next((spot for spot in ringed if self.box(spot).collidepoint(point)), None)
        if not (spot and self.lifted):
            self.lifted, self.rivals = spot, []
        elif len(ringed[spot]) == 1:
            self.choose(ringed[spot][0])
        else:
            self.rivals = ringed[spot]

    def choose(self, option: NextStep) -> None:
        if option.move:
            self.play(option.move)
        else:
            self.parts, self.lifted, self.rivals = [*self.parts, option], None, []
            self.show(option.state)

    # Animation

    def play(self, move: Move) -> None:
        self.log.append(f"[{move.card}] {describe(self.game.state, move)}")
        self.show(self.game.state)
        self.begin_turn(self.game.play(move))
        self.frame = 0
        for event in self.game.events:
            match event:
                case Started(color, _, path):
                    self.fly(color, [Zone.START, path[0]], FRAMES_A_LEAP)
                    self.fly(color, path, FRAMES_A_STEP)
                case Moved(color, source, _, path):
                    self.fly(color, [source, *path], FRAMES_A_STEP)
                case Slid(color, source, _, path):
                    self.fly(color, [source, *path], FRAMES_A_SLIDE_STEP)
                case Bumped(color, square):
                    self.fly(color, [square, Zone.START], FRAMES_A_LEAP)
                case Switched(color, source, target, other):
                    self.fly(color, [source, target], FRAMES_A_LEAP)
                    self.fly(other, [target, source], FRAMES_A_LEAP)

    def fly(self, color: Color, squares: Sequence[Square], frames: int) -> None:
        self.flights += (((color, a), (color, b), frames) for a, b in pairwise(squares))

    def update(self) -> None:
        self.frame += 1
        state = self.game.state
        if self.flights:
            source, target, frames = self.flights[0]
            if self.frame >= frames:
                self.pawns[self.pawns.index(source)] = target
                self.flights.popleft()
                self.frame = 0
        elif not state.is_over and state.turn != self.person and self.frame >= BOT_PAUSE:
            self.play(self.bot.choose(self.game.view(state.turn)))

    # Drawing

    def box(self, spot: Spot) -> pygame.Rect:
        color, square = spot
        column, row = self.board.cell(square, color=color)
        box = pygame.Rect(column * CELL, row * CELL, CELL, CELL)
        return box.inflate(2 * CELL - 4, 2 * CELL - 4) if square in ROOMS else box

    def draw(self) -> None:
        self.screen.fill(FELT)
        self.draw_board()
        flying = self.pawns.index(self.flights[0][0]) if self.flights else None
        for index, spot in enumerate(self.pawns):
            point = pygame.Vector2(self.box(spot).center)
            if index == flying:
                _, target, frames = self.flights[0]
                point = point.lerp(self.box(target).center, self.frame / frames)
            elif spot[1] in ROOMS:
                point += pygame.Vector2(-20, -20).rotate(90 * self.pawns[:index].count(spot))
            pygame.draw.aacircle(self.screen, INK, point, 16)
            pygame.draw.aacircle(self.screen, PAINT[spot[0]], point, 14)
            letter = self.font.render(spot[0][0].upper(), True, "white")
            self.screen.blit(letter, letter.get_rect(center=point))
        for spot in self.ringed():
            pygame.draw.rect(self.screen, RING, self.box(spot), 4, border_radius=12)
        self.draw_panel()

    def draw_board(self) -> None:
        def tint(color):
            return pygame.Color(PAINT[color]).lerp("white", 0.65)

        cells = [((Color.RED, square), "white") for square in self.board.track]
        cells += [
            ((color, zone), tint(color)) for color in self.game.state.players for zone in Zone
        ]
        for spot, fill in cells:
            corner = 2 * CELL if spot[1] in ROOMS else 0
            pygame.draw.rect(self.screen, fill, self.box(spot), border_radius=corner)
            pygame.draw.rect(self.screen, "gray50", self.box(spot), 1, border_radius=corner)
            if spot[1] in ROOMS:
                name = self.font.render(spot[1].title(), True, INK)
                self.screen.blit(name, name.get_rect(midtop=self.box(spot).move(0, 10).midtop))
        for slide in self.board.slides():
            first, *_, last = (self.box((slide.color, square)).center for square in slide.squares)
            way = (pygame.Vector2(last) - first).normalize() * 18
            pygame.draw.line(self.screen, tint(slide.color), first, last, 12)
            pygame.draw.circle(self.screen, tint(slide.color), last, 11)
            head = [first + way.rotate(angle) for angle in (0, 120, 240)]
            pygame.draw.polygon(self.screen, PAINT[slide.color], head)

    def draw_panel(self) -> None:
        def write(font, words, top):
            picture = font.render(words, True, INK, wraplength=PANEL - 48)
            self.screen.blit(picture, (self.side + 24, top))

        state = self.game.state
        if state.is_over:
            write(self.large, f"{' and '.join(state.winners)} won".capitalize(), 24)
        elif self.options():
            write(self.large, f"Your card: {' '.join(self.game.cards)}", 24)
            write(self.font, f"Saved Sorry! cards: {state.saved(self.person)}", 100)
        for box, option in self.buttons():
            pygame.draw.rect(self.screen, RING, box, 2, border_radius=8)
            name = f"{option.kind} with {'a saved Sorry!' if option.saved else option.card}"
            write(self.font, name if option.step else f"{option.kind} {option.card}", box.top + 11)
        write(self.font, "\n\n".join(self.log), self.side - 350)


def main(rules: str = "family") -> None:
    pygame.init()
    pygame.display.set_caption("sorry-rules")
    table, clock = Table(Game.new(4, rules=rules)), pygame.Clock()
    while table.take_input():
        table.update()
        table.draw()
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main(*sys.argv[1:2])
