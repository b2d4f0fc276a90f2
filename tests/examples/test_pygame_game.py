"""The pygame example, offscreen, through real events on pygame's queue."""

import random
from collections import Counter

import pygame
import pytest

from examples import pygame_game
from sorry_rules import Game, parse_state


@pytest.fixture(autouse=True)
def _offscreen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield
    pygame.quit()


def table_of(position, card):
    return pygame_game.Table(Game.from_state(parse_state(position), seed=1, stack=[card]))


def click(table, *boxes):
    for box in boxes:
        centre = (box if isinstance(box, pygame.Rect) else table.box(("red", box))).center
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=centre, button=1))
        assert table.take_input()


def press(table, key):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
    table.take_input()


def pawns_of(state):
    return Counter((color, square) for color in state.players for square in state.pawns(color))


def test_a_split_is_clicked_and_its_slide_is_animated():
    table = table_of("red=21,40 yellow=26", 7)
    click(table, 21, 24)
    assert ("red", 28) in table.pawns
    click(table, 40, 44)
    assert str(table.game.last_move) == "7:21-24,40-44"
    pictures = set()
    while table.flights:
        table.update()
        table.draw()
        pictures.add(hash(pygame.image.tobytes(table.screen, "RGB")))
    assert len(pictures) > 50
    assert Counter(table.pawns) == pawns_of(table.game.state)


def test_two_moves_with_the_same_squares_are_told_apart_by_a_button():
    table = table_of("red=20 yellow=31", 11)
    click(table, 20, 31)
    table.draw()
    click(table, table.buttons()[1][0])
    assert str(table.game.last_move) == "11:20x31"


def test_escape_and_undo_take_clicks_back():
    table = table_of("red=21,40 yellow=26", 7)
    opening = table.game
    click(table, 21, 24)
    press(table, pygame.K_ESCAPE)
    click(table, 40, 47)
    assert str(table.game.last_move) == "7:40-47"
    press(table, pygame.K_u)
    assert table.game == opening


@pytest.mark.parametrize("rules", ["family", "modern+teams+hand:3"])
def test_a_whole_game_is_played_by_clicks(rules):
    table, rng = pygame_game.Table(Game.new(4, rules=rules, seed=3)), random.Random(0)
    while table.flights or not table.game.state.is_over:
        boxes = [*map(table.box, table.ringed()), *(box for box, _ in table.buttons())]
        click(table, *rng.sample(boxes, min(1, len(boxes))))
        table.update()
    table.draw()
    assert Counter(table.pawns) == pawns_of(table.game.state)


def test_closing_the_window_ends_the_program():
    pygame.event.post(pygame.Event(pygame.QUIT))
    pygame_game.main()
    assert not pygame.event.peek(pygame.QUIT)
