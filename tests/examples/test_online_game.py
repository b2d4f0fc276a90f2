"""The online game, as a real server process with real clients."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from sorry_rules import Game, View, parse_state

pytestmark = pytest.mark.slow

SERVER = Path(__file__).parents[2] / "examples/online_game/server.py"
PATIENCE = 60  # seconds; only a failing test waits so long
SEED = 918273645546372819
TOKENS = {"red": "token-of-red", "blue": "token-of-blue", "yellow": "token-of-yellow"}
NAMES = {"red": "Ana", "blue": "Bo", "yellow": "Luis"}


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

    def arrange(self, position, stack, seconds=3600):
        """Store a room whose position and next cards are known, and return its key."""
        game = Game.from_state(parse_state(position), seed=SEED, stack=stack)
        key = os.urandom(8).hex()
        meta = {"names": NAMES, "tokens": TOKENS, "bots": {}, "seconds": seconds}
        self.sql("INSERT INTO rooms VALUES (?, ?)", (key, game.with_meta(meta).to_record()))
        return key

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
        assert self.send("sit", room=room, token=token, since=since).receive()["type"] == "board"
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
        return [entry["log"] for reply in self.heard for entry in reply.get("missed", [])]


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
    errors, pages = [], []

    def visit(room=None, color=None):
        pages.append(page := browser.new_page())
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        if color:
            page.add_init_script(f"sessionStorage.setItem({room!r}, {TOKENS[color]!r})")
        page.goto(f"{server.url}/?room={room}" if room else server.url)
        return page

    yield visit
    for page in pages:
        page.close()
    assert errors == []


def click_step(page, color, source, target):
    page.click(f'.pawn.{color}[data-square="{source}"]:enabled')
    page.click(f'.target[data-square="{target}"]')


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
    assert log[2] == "Ana moves from 22 to 25."
    yellow.reload()
    assert shown(yellow, 3) == after
    assert log_of(yellow) == log


def test_a_split_in_three_parts_is_clicked_by_asking_again(server, visit):
    room = server.arrange("red=5,10,20 yellow=40 rules=classic+any-split", [7])
    red = visit(room, "red")
    for source, target in (20, 23), (5, 7), (10, 12):
        click_step(red, "red", source, target)
    assert shown(red, 1)["red"] == ["start", "7", "12", "23"]
    assert str(server.stored(room).last_move) == "7:20-23,5-7,10-12"


def test_a_square_that_can_be_reached_in_two_ways_asks_which(server, visit):
    red = visit(server.arrange("red=10 yellow=21 rules=classic", [11]), "red")
    click_step(red, "red", 10, 21)
    red.click("text=switch with 11")
    assert [squares[3] for squares in shown(red, 1).values()] == ["21", "10"]


def test_people_make_a_room_join_it_and_resign_and_their_names_stay_text(visit):
    name = "<img src=x> {player}"
    first = visit()
    first.locator("select").nth(1).select_option("person")
    first.click("text=Create a room")
    first.wait_for_url("**/?room=*")
    first.fill("[name=player]", name)
    first.click("text=Take a seat")
    first.wait_for_selector("text=Waiting for 1 more")
    second = visit(first.url.partition("=")[2])
    second.fill("[name=player]", "Luis")
    second.click("text=Take a seat")
    first.on("dialog", lambda dialog: dialog.accept())
    first.click("#resign")
    second.wait_for_selector("text=Luis won.")
    assert log_of(second) == [f"{name} resigns. Luis wins."]
    assert second.locator("img").count() == 0


def test_a_client_that_reconnects_gets_only_what_it_missed(server, connect):
    room = server.arrange("red=10 yellow=40", [3, 5])
    connect().sit(room, TOKENS["red"]).send("play", version=0, move="3:10-13").at(1)
    connect().sit(room, TOKENS["yellow"]).send("play", version=1, move="5:40-45").at(2)
    assert connect().sit(room, TOKENS["red"], since=1).log == ["Luis moves from 40 to 45."]
    assert connect().sit(room, TOKENS["red"], since=2).log == []


def test_a_player_who_runs_out_of_time_loses_the_turn_and_the_card(server, connect):
    room = server.arrange("red=10 yellow=40", [4, 5], seconds=1)
    yellow = connect().sit(room, TOKENS["yellow"])
    yellow.at(1)
    view = server.stored(room).timeline()[1].view("yellow").to_json()
    assert yellow.log[0] == "Ana loses the turn."
    assert (view["cards"], view["discards"]) == (["5"], ["4"])


def test_the_others_play_on_after_a_resignation_out_of_turn(server, connect):
    room = server.arrange("red=10 blue=25 yellow=40", [3])
    blue = connect().sit(room, TOKENS["blue"])
    view = blue.send("resign").at(1)
    assert (list(view["pawn_ids"]), view["is_over"]) == (["red", "yellow"], False)
    assert blue.send("resign").receive()["type"] == "error"
    red = connect().sit(room, TOKENS["red"])
    red.send("play", version=1, move="3:10-13").at(2)
    assert red.log == ["Bo resigns.", "Ana moves from 10 to 13."]


def test_bots_take_their_turns(server, connect):
    client = connect()
    seats = ["random", "greedy", "learned", "person"]
    room = client.send("create", seats=seats, rules="classic+teams+hand:5").receive()["room"]
    client.sit(room, client.send("join", room=room, name="Ana").receive()["token"])
    view = client.until(lambda view: view["legal_moves"])
    assert view["color"] == "green"
    assert {move.player for move in server.stored(room).history} == {"red", "blue", "yellow"}
    assert client.log[0].startswith("Red bot")


def test_nobody_plays_before_the_room_is_full_and_nobody_joins_after(connect):
    client = connect()
    room = client.send("create", seats=["person", "person"]).receive()["room"]
    client.sit(room, client.send("join", room=room, name="Ana").receive()["token"])
    assert "every seat" in client.send("resign").receive()["error"]
    assert connect().send("join", room=room, name="Luis").receive()["type"] == "joined"
    assert "full" in connect().send("join", room=room, name="Bo").receive()["error"]


def test_a_bad_message_gets_an_error_and_changes_nothing(server, connect):
    room = server.arrange("red=10 yellow=40", [3])
    red, yellow = (connect().sit(room, TOKENS[color]) for color in ("red", "yellow"))
    stranger, before = connect(), server.sql("SELECT * FROM rooms")
    good = {"type": "play", "version": 0, "move": "3:10-13"}
    create = {"type": "create", "seats": ["person", "person"]}
    nowhere = {"color": "pink", "source": "10", "target": "99"}
    for client, message in [
        *((red, text) for text in ["", "{", "[]", "null", "[" * 4000, b"{}", '"\\ud800"']),
        (red, {"type": "undo"}),
        (red, {**good, "padding": "x" * 5000}),
        (red, {**good, "version": 1}),
        (red, {**good, "version": "0"}),
        *((red, {**good, "move": move}) for move in [3, "", "3:10-14", "5:10-15", "3:pass"]),
        (red, {"type": "steps", "version": 0, "done": [nowhere]}),
        (red, {"type": "steps", "version": 0, "done": [7]}),
        (red, {"type": "sit", "room": room, "token": TOKENS["yellow"]}),
        (yellow, good),
        (yellow, {"type": "steps", "version": 0, "done": []}),
        (stranger, good),
        (stranger, {"type": "resign"}),
        *((stranger, {"type": "sit", "room": room, "token": t}) for t in ["", "é", "token-of"]),
        (stranger, {"type": "sit", "room": "none", "token": TOKENS["red"]}),
        (stranger, {**create, "rules": "chess"}),
        (stranger, {**create, "rules": "classic+teams"}),
        (stranger, {**create, "seconds": 0}),
        (stranger, {**create, "seats": ["person"] * 5}),
        (stranger, {**create, "seats": ["person", "genius"]}),
        (stranger, {**create, "seats": ["random", "random"]}),
    ]:
        client.websocket.send(json.dumps(message) if isinstance(message, dict) else message)
        assert client.receive()["type"] == "error", message
    assert server.sql("SELECT * FROM rooms") == before
    assert red.send("play", version=0, move="3:10-13").receive()["view"]["version"] == 1


def test_a_move_that_cannot_be_stored_is_refused_and_told_to_nobody(server, connect):
    room = server.arrange("red=10 yellow=40", [3])
    red, yellow = (connect().sit(room, TOKENS[color]) for color in ("red", "yellow"))
    server.sql(
        f"CREATE TRIGGER broken BEFORE INSERT ON rooms WHEN NEW.key = '{room}'"
        " BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"
    )
    assert red.send("play", version=0, move="3:10-13").receive()["error"] == "the disk is full"
    server.sql("DROP TRIGGER broken")
    yellow.send("resign").at(1)
    assert yellow.log == ["Luis resigns. Ana wins."]


def test_a_page_of_another_site_cannot_connect(connect):
    from websockets.exceptions import InvalidStatus

    with pytest.raises(InvalidStatus, match="403"):
        connect(origin="null")


def test_no_reply_holds_the_seed_a_token_or_another_seats_cards(server, connect):
    room = server.arrange("red=10 yellow=40 rules=classic+hand:5", [])
    clients = {color: connect().sit(room, TOKENS[color]) for color in ("red", "yellow")}
    for version in range(20):
        views = {color: View.from_json(client.at(version)) for color, client in clients.items()}
        turn = views["red"].state.turn
        clients[turn].send("play", version=version, move=str(views[turn].legal_moves[0]))
    for color, client in clients.items():
        client.at(20)
        games, text = server.stored(room).timeline(), json.dumps(client.heard)
        assert not any(secret in text for secret in [str(SEED), *TOKENS.values()])
        updates = [reply for reply in client.heard if reply["type"] == "update"]
        views = [each["view"] for reply in updates for each in [reply, *reply["missed"]]]
        for view in views:
            assert view["cards"] == games[view["version"]].view(color).to_json()["cards"]
            assert view["state"]["turn"] == color or not (view["legal_moves"] or view.get("steps"))
        draws = [event for view in views for event in view["events"] if event["kind"] == "drew"]
        assert {event["card"] for event in draws if event["player"] != color} == {None}
