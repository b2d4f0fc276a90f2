"""The online game, as a real server process with real clients."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from sorry_rules import Game, View, parse_state

pytestmark = pytest.mark.slow

SERVER = Path(__file__).parents[2] / "examples/online_game/server.py"
PATIENCE = 60  # seconds; only a failing test waits so long
SEED = 918273645546372819
NAMES = {"red": "Ana", "blue": "Bo", "yellow": "Luis", "green": "Mei"}
TOKENS = {color: f"token-of-{color}" for color in NAMES}
TEAMS = "red=10 blue=25 yellow=40 green=55 rules=family+teams"
# The pages run without these, as they would in a browser from 2021.
NEWER = "Map.groupBy Object.groupBy Object.hasOwn Array.prototype.at Array.prototype.findLast"
NEWER += " Array.prototype.toSorted window.structuredClone window.reportError"


class Server:
    def __init__(self, folder):
        self.db, self.errors, self.port = folder / "rooms.db", folder / "stderr", 0
        self.start()

    def start(self):
        command = [sys.executable, SERVER, "--port", str(self.port), "--db", self.db]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors)
        line = self.process.stdout.readline().decode()
        assert line.startswith("Open http://127.0.0.1:"), self.errors.read_text()
        self.url, self.port = line.split()[1], int(line.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def sql(self, *query):
        with closing(sqlite3.connect(self.db, timeout=PATIENCE)) as db, db:
            return db.execute(*query).fetchall()

    def arrange(self, position, stack, seconds=3600, bots=()):
        """Store a room whose position and next cards are known, and return its key."""
        game = Game.from_state(parse_state(position), seed=SEED, stack=stack)
        key = os.urandom(8).hex()
        names = {color: NAMES[color] for color in game.state.players}
        meta = {"names": names, "tokens": TOKENS, "bots": dict(bots), "seconds": seconds}
        self.sql("INSERT INTO rooms VALUES (?, ?)", (key, game.with_meta(meta).to_record()))
        return key

    @contextmanager
    def locked(self):
        with closing(sqlite3.connect(self.db, timeout=PATIENCE)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def failing(self):
        failure = "SELECT RAISE(ABORT, 'the disk is full')"
        self.sql(f"CREATE TRIGGER broken BEFORE INSERT ON rooms BEGIN {failure}; END")
        try:
            yield
        finally:
            self.sql("DROP TRIGGER broken")

    def stored(self, room):
        return Game.from_record(self.sql("SELECT record FROM rooms WHERE key = ?", (room,))[0][0])


class Client:
    def __init__(self, websocket):
        self.websocket, self.heard = websocket, []

    def send(self, kind, **fields):
        self.websocket.send(json.dumps({"type": kind, **fields}))
        return self

    def receive(self):
        self.heard.append(json.loads(self.websocket.recv(PATIENCE)))
        return self.heard[-1]

    def sit(self, room, token, since=-1):
        assert self.send("enter", room=room, token=token, since=since).receive()["type"] == "board"
        assert self.receive()["type"] == "update"
        return self

    def until(self, condition):
        while not condition(self.heard[-1]["view"]):
            assert self.receive()["type"] == "update", self.heard[-1]
        return self.heard[-1]["view"]

    def at(self, version):
        return self.until(lambda view: view["version"] >= version)

    @property
    def log(self):
        return [line for reply in self.heard for line in reply.get("log", []) if line]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("online"))
    yield server
    server.kill()
    assert server.errors.read_text() == ""


@pytest.fixture
def connect(server):
    from websockets.sync.client import connect

    with ExitStack() as stack:
        url = f"ws://127.0.0.1:{server.port}/ws"
        settings = {"proxy": None, "open_timeout": PATIENCE, "max_queue": None}
        yield lambda **more: Client(stack.enter_context(connect(url, **settings, **more)))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install Chromium, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def visit(server, browser):
    errors, contexts = [], []

    def visit(room=None, color=None, width=1200, beside=None):
        """Open a page in a new browser, or in a new tab of the same browser as `beside`."""
        if not beside:
            size = {"width": width, "height": 700}
            contexts.append(browser.new_context(viewport=size, has_touch=True))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.add_init_script("".join(f"delete {name};" for name in NEWER.split()))
        if color:
            page.add_init_script(f"sessionStorage.setItem({room!r}, {TOKENS[color]!r})")
        page.goto(f"{server.url}/?room={room}" if room else server.url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def tap(page, selector, dx=0, dy=0):
    element = page.locator(selector).first
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2 + dx, box["y"] + box["height"] / 2 + dy)


def click_step(page, color, source, target):
    tap(page, f'.pawn.movable.{color}[data-square="{source}"]')
    tap(page, f'.target[data-square="{target}"]')


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()


def see(page, text):
    page.get_by_text(text).wait_for()


def choices(page):
    page.wait_for_selector("#choices button")
    return page.locator("#choices button").all_text_contents()


def take_seat(page, name):
    page.fill("[name=player]", name)
    press(page, "Take a seat")


def shown(page, version):
    """The pawns' squares by colour and id, once the page has reached that version."""
    page.wait_for_selector(f'#game[data-version="{version}"]')
    read = "pawns => pawns.map(pawn => pawn.dataset.square)"
    return {c: page.locator(f".pawn.{c}").evaluate_all(read) for c in ("red", "yellow")}


def log_of(page):
    return page.locator("#log li").all_text_contents()[::-1]


def test_two_people_play_by_clicks_and_lose_no_move_when_the_server_is_killed(server, visit):
    room = server.arrange("red=10,20 yellow=22,40 rules=classic", [7, 11, 3, 5])
    red, yellow = visit(room, "red"), visit(room, "yellow")
    click_step(red, "red", 10, 11)
    red.click("text=Choose again")
    click_step(red, "red", 20, 22)
    click_step(red, "red", 10, 15)
    click_step(yellow, "yellow", 40, 15)
    before = shown(yellow, 2)

    server.kill()
    red.wait_for_selector("text=Reconnecting")
    assert list(map(str, server.stored(room).history)) == ["7:20-22,10-15", "11:40x15"]
    server.start()
    red.wait_for_selector("text=Reconnecting", state="detached")
    assert shown(red, 2) == before
    click_step(red, "red", 22, 25)

    after = {"red": ["start", "start", "40", "25"], "yellow": ["start", "start", "start", "15"]}
    assert shown(red, 3) == shown(yellow, 3) == after
    log = log_of(red)
    assert len(log) == 3
    assert "bumps Luis's pawn on 22" in log[0]
    assert log[2] == "Ana draws a 3 and moves from 22 to 25."
    yellow.reload()
    assert shown(yellow, 3) == after
    assert log_of(yellow) == log


@pytest.mark.parametrize(("rules", "card"), [("", 7), ("+card-9:7/split", 9)])
def test_a_split_in_three_parts_shows_the_steps_left(server, visit, rules, card):
    room = server.arrange(f"red=5,10,20 yellow=40 rules=classic+any-split{rules}", [card])
    red = visit(room, "red")
    click_step(red, "red", 20, 23)
    see(red, "4 steps left")
    press(red, "Red pawn on 5", "3 steps to 8")
    see(red, "1 step left")
    click_step(red, "red", 10, 11)
    assert shown(red, 1)["red"] == ["start", "8", "11", "23"]
    assert str(server.stored(room).last_move) == f"{card}:20-23,5-8,10-11"


def test_a_split_stays_with_the_card_that_began_it(server, visit):
    rules = "classic+hand:2+card-9:9/split"
    room = server.arrange(f"red=10,20 yellow=40 rules={rules}", [7, 9, 1, 2])
    red = visit(room, "red")
    press(red, "Red pawn on 10", "2 steps to 12 with the 9")
    see(red, "7 steps left")
    assert red.locator("#cards b").all_text_contents() == ["7", "9"]
    press(red, "Red pawn on 20")
    assert choices(red) == ["7 steps to 27 with the 9", "Choose again"]


def test_a_square_that_can_be_reached_in_two_ways_asks_which(server, visit):
    red = visit(server.arrange("red=10 yellow=21 rules=classic", [11]), "red")
    click_step(red, "red", 10, 21)
    assert choices(red)[:2] == ["Move to 21, bump yellow", "Switch with the pawn on 21"]
    press(red, "Switch with the pawn on 21")
    assert [squares[3] for squares in shown(red, 1).values()] == ["21", "10"]


def test_a_defined_card_is_explained_and_played(server, visit):
    red = visit(server.arrange("red=10 yellow=40 rules=classic+card-6:6/start", [6]), "red")
    assert choices(red) == ["Red pawn in Start", "Red pawn on 10"]
    words = "Move a pawn forward 6, or bring a pawn out of Start onto its start circle."
    assert red.inner_text("#hint") == words
    red.click("summary")
    assert f"The card 6: {words}" in red.inner_text("#rules")
    assert "A pawn needs the exact count to get Home." in red.inner_text("#rules")
    click_step(red, "red", "start", 4)
    see(red, "Last card: 6 (Ana)")


def test_the_page_shows_saved_cards_and_the_other_players_drawn_card(server, visit):
    red = visit(room := server.arrange("red=10 yellow=40", ["sorry", 3, 5]), "red")
    press(red, "Save this card for later")
    see(red, "Ana (you), 1 saved Sorry! card")
    assert red.inner_text("#cards") == "3"
    click_step(visit(room, "yellow"), "yellow", 40, 43)
    press(red, "Red pawn in Start", "Move to 43 with your saved Sorry!, bump yellow")
    see(red, "Last card: a saved Sorry! (Ana)")
    assert "saved" not in red.inner_text("#players")


@pytest.mark.parametrize("width", [390, 320])
def test_on_a_phone_a_tap_near_a_choice_counts_and_the_buttons_are_large(server, visit, width):
    room = server.arrange("red=10,20 yellow=40 rules=classic", [7])
    red = visit(room, "red", width)
    tap(red, '.movable[data-square="10"]', dx=-22, dy=22)
    assert len(choices(red)) == 8
    boxes = [each.bounding_box() for each in red.locator("button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert red.evaluate("document.documentElement.scrollWidth") == width
    tap(red, '.target[data-square="13"]', dy=22)
    tap(red, '.movable[data-square="20"]', dx=-22)
    tap(red, '.target[data-square="24"]', dx=-22, dy=22)
    shown(red, 1)
    assert str(server.stored(room).last_move) == "7:10-13,20-24"


def test_people_make_a_room_join_it_resign_and_play_again_and_their_names_stay_text(visit):
    name = "<img src=x> {player}"
    first = visit()
    first.select_option("#presets", "family+teams")
    press(first, "Create a room")
    assert re.fullmatch(r"[A-Z].* (4|four) .*\.", first.wait_for_selector("#error").inner_text())
    first.select_option("#presets", "classic")
    press(first, "Create a room")
    take_seat(first, name)
    see(first, "Waiting for 1 more")
    second = visit(first.url.partition("=")[2])
    take_seat(second, f" {name.upper()} ")
    see(second, "Someone here has that name, so choose another.")
    take_seat(second, "  ")
    see(second, "A name must have 1 to 30 characters.")
    take_seat(second, "Luis")
    first.on("dialog", lambda dialog: dialog.accept())
    press(first, "Resign")
    see(second, "Luis won.")
    assert log_of(second) == [f"{name} resigns. Luis wins."]
    assert first.locator("img").count() == second.locator("img").count() == 0
    press(first, "Play again")
    see(second, "Your turn.")
    assert (log_of(second), bool(choices(second))) == ([], True)


def test_a_wrong_code_can_be_corrected_and_a_full_room_can_be_watched(server, visit, connect):
    room = server.arrange("red=10 yellow=40", [3])
    page = visit("mistyped")
    see(page, "No room has that code.")
    page.fill("[name=code]", f" {room.upper()} ")
    press(page, "Go to the room")
    see(page, "you are watching")
    connect().sit(room, TOKENS["red"]).send("play", version=0, move="3:10-13")
    assert shown(page, 1)["red"][3] == "13"
    assert page.locator("button:visible").count() == 0


def test_a_seat_comes_back_after_its_tab_is_closed(visit, connect):
    wish = {"seats": ["person", "random"], "rules": "classic", "seconds": 3600}
    closed = visit(connect().send("create", **wish).receive()["room"])
    take_seat(closed, "Ana")
    see(closed, "Your turn.")
    closed.close()
    page = visit(beside=closed)
    page.click("text=where you are Ana")
    press(page, "Continue as Ana")
    see(page, "Your turn.")
    assert choices(page)


def test_a_timeout_plays_the_forced_move(server, visit):
    room = server.arrange("red=safe2 yellow=40 rules=classic", [4], seconds=2)
    red = visit(room, "red")
    see(red, "Your time ran out, so a bot moved for you.")
    assert str(server.stored(room).history[0]) == "4:safe2-0"


def test_a_bot_stands_in_for_a_partner_who_leaves_and_conceding_asks_first(server, visit):
    room = server.arrange(TEAMS, [3, 5])
    red, yellow = visit(room, "red"), visit(room, "yellow")
    press(red, "Let a bot play for me")
    see(yellow, "Ana, partner of Luis, played by a bot")
    see(yellow, "Last card: 3 (Ana)")
    press(red, "Take my seat back")
    yellow.get_by_text("played by a bot").wait_for(state="detached")
    asked = []
    red.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(red, "Concede for the team", "Let a bot play for me")
    see(yellow, "played by a bot")
    assert asked == ["Luis will lose the game too. Concede for both of you?"]
    assert not server.stored(room).is_over
    red.once("dialog", lambda dialog: dialog.accept())
    press(red, "Concede for the team")
    see(yellow, "Bo and Mei won.")


@pytest.mark.parametrize("trouble", [Server.locked, Server.failing])
def test_a_bots_turn_waits_for_the_database_and_says_so(server, visit, connect, trouble):
    room = server.arrange("red=10 yellow=40", [3, 5], bots={"red": "greedy"})
    with trouble(server):
        yellow = visit(room, "yellow")
        yellow.wait_for_selector("#stuck")
        assert shown(yellow, 0)["red"][3] == "10"
    see(yellow, "Your turn.")
    assert yellow.is_hidden("#stuck")
    assert list(map(str, server.stored(room).history)) == ["3:10-13"]


def test_others_are_answered_while_a_move_waits_for_a_locked_database(server, connect):
    room = server.arrange("red=10 yellow=40", [3])
    red, yellow = (connect().sit(room, TOKENS[color]) for color in ("red", "yellow"))
    with server.locked():
        red.send("play", version=0, move="3:10-13")
        time.sleep(0.2)  # for the write to begin
        assert yellow.send("nonsense").receive()["type"] == "error"
    assert red.receive()["view"]["version"] == 1  # so the write was still waiting


def test_a_client_that_reconnects_gets_only_what_it_missed(server, connect):
    room = server.arrange("red=10 yellow=40", [3, 5])
    connect().sit(room, TOKENS["red"]).send("play", version=0, move="3:10-13").at(1)
    connect().sit(room, TOKENS["yellow"]).send("play", version=1, move="5:40-45").at(2)
    assert connect().sit(room, TOKENS["red"], since=1).log == [
        "Luis draws a 5 and moves from 40 to 45."
    ]
    assert connect().sit(room, TOKENS["red"], since=2).log == []


def test_the_others_play_on_after_a_resignation_out_of_turn(server, connect):
    room = server.arrange("red=10 blue=25 yellow=40", [3])
    blue = connect().sit(room, TOKENS["blue"])
    view = blue.send("resign").at(1)
    assert (list(view["pawn_ids"]), view["is_over"]) == (["red", "yellow"], False)
    assert blue.send("resign").receive()["type"] == "error"
    red = connect().sit(room, TOKENS["red"])
    red.send("play", version=1, move="3:10-13").at(2)
    assert red.log == ["Bo resigns.", "Ana draws a 3 and moves from 10 to 13."]


def test_bots_take_their_turns(server, connect):
    client = connect()
    seats = ["random", "greedy", "learned", "person"]
    client.send("create", seats=seats, rules="classic+teams+hand:5", seconds=60)
    room = client.receive()["room"]
    client.sit(room, client.send("join", room=room, name="Ana").receive()["token"])
    view = client.until(lambda view: view["legal_moves"])
    assert view["color"] == "green"
    assert {move.player for move in server.stored(room).history} == {"red", "blue", "yellow"}
    assert client.log[0].startswith("Red bot")


def test_nobody_plays_before_the_room_is_full_and_nobody_joins_after(connect):
    client = connect()
    room = client.send("create", seats=["person"] * 2, rules="family", seconds=60).receive()["room"]
    client.sit(room, client.send("join", room=room, name="Ana").receive()["token"])
    assert "every seat" in client.send("resign").receive()["error"]
    assert connect().send("join", room=room, name="Luis").receive()["type"] == "joined"
    assert "full" in connect().send("join", room=room, name="Bo").receive()["error"]


def test_a_bad_message_gets_an_error_and_changes_nothing(server, connect):
    room = server.arrange("red=10 yellow=40", [3])
    red, yellow = (connect().sit(room, TOKENS[color]) for color in ("red", "yellow"))
    watchers = [connect().sit(room, token) for token in ["", "é", "token-of"]]
    stranger, before = connect(), server.sql("SELECT * FROM rooms WHERE key = ?", (room,))
    rooms = server.sql("SELECT key FROM rooms")
    good = {"type": "play", "version": 0, "move": "3:10-13"}
    create = {"type": "create", "seats": ["person", "person"], "rules": "family", "seconds": 60}
    nowhere = {"color": "pink", "source": "10", "target": "99"}
    for client, message in [
        *((red, text) for text in ["", "{", "[]", "null", "[" * 4000, b"{}", '"\\ud800"']),
        (red, {"type": "undo"}),
        (red, {**good, "padding": "x" * 5000}),
        (red, {**good, "version": 1}),
        (red, {**good, "version": "0"}),
        *((red, {**good, "move": move}) for move in [3, "", "3:10-14", "5:10-15", "3:pass"]),
        (red, {"type": "steps", "card": "3", "done": [nowhere]}),
        (red, {"type": "steps", "card": "3", "done": [7]}),
        (red, {"type": "rematch"}),
        (yellow, good),
        *((each, good) for each in [stranger, *watchers]),
        *((each, {"type": "resign"}) for each in [stranger, *watchers]),
        (stranger, {"type": "enter", "room": "none", "token": TOKENS["red"], "since": -1}),
        (stranger, {**create, "seconds": "soon"}),
        (stranger, {**create, "rules": "chess"}),
        (stranger, {**create, "rules": "classic+teams"}),
        (stranger, {**create, "seconds": 0}),
        (stranger, {**create, "seats": ["person"] * 5}),
        (stranger, {**create, "seats": ["person", "genius"]}),
        (stranger, {**create, "seats": ["random", "random"]}),
    ]:
        client.websocket.send(json.dumps(message) if isinstance(message, dict) else message)
        assert re.fullmatch(r"[^a-z].*\.", client.receive()["error"]), message
    assert server.sql("SELECT * FROM rooms WHERE key = ?", (room,)) == before
    assert server.sql("SELECT key FROM rooms") == rooms
    assert red.send("play", version=0, move="3:10-13").receive()["view"]["version"] == 1


def test_a_move_that_cannot_be_stored_is_refused_and_told_to_nobody(server, connect):
    room = server.arrange("red=10 yellow=40", [3])
    red, yellow = (connect().sit(room, TOKENS[color]) for color in ("red", "yellow"))
    with server.failing():
        assert "Try again" in red.send("play", version=0, move="3:10-13").receive()["error"]
    yellow.send("resign").at(1)
    assert yellow.log == ["Luis resigns. Ana wins."]


def test_a_huge_message_closes_the_connection(connect):
    from websockets.exceptions import ConnectionClosed

    with pytest.raises(ConnectionClosed):
        connect().send("join", name="x" * 2**20).receive()


def test_a_page_of_another_site_cannot_connect(connect):
    from websockets.exceptions import InvalidStatus

    with pytest.raises(InvalidStatus, match="403"):
        connect(origin="null")


def test_no_reply_holds_the_seed_a_token_or_another_seats_cards(server, connect):
    room = server.arrange("red=10 yellow=40 rules=classic+hand:5", [])
    clients = {color: connect().sit(room, TOKENS[color]) for color in ("red", "yellow")}
    clients[None] = connect().sit(room, "")
    for version in range(20):
        views = {color: View.from_json(client.at(version)) for color, client in clients.items()}
        turn = views["red"].state.turn
        clients[turn].send("play", version=version, move=str(views[turn].legal_moves[0]))
    for color, client in clients.items():
        client.at(20)
        games, text = server.stored(room).timeline(), json.dumps(client.heard)
        assert not any(secret in text for secret in [str(SEED), *TOKENS.values()])
        updates = [reply for reply in client.heard if reply["type"] == "update"]
        views = [reply["view"] for reply in updates]
        for view in views:
            assert view["cards"] == games[view["version"]].view(color).to_json()["cards"]
            assert view["state"]["turn"] == color or not (view["legal_moves"] or view.get("steps"))
        draws = [event for view in views for event in view["events"] if event["kind"] == "drew"]
        assert {event["card"] for event in draws if event["player"] != color} == {None}
        told = [event for reply in updates for event in reply["events"]]
        assert {event["card"] for event in told if event["kind"] == "drew"} == {None}
