"""Sorry! online, for people and bots. Run this file, and open the address that it prints."""

import argparse
import asyncio
import secrets
import socket
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from subprocess import check_output
from time import monotonic
from typing import Any

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from fastapi.staticfiles import StaticFiles
from pydantic_core import from_json

from sorry_rules import Board, Color, Game, SorryError, StaleError, View, move_to_json
from sorry_rules.bots import make_bot

MAX_MESSAGE = 4096  # characters
BOT_SECONDS = 0.7  # so that people can follow a bot's moves
STAND_IN = "greedy"  # the bot that plays for a person who is away or out of time
Json = dict[str, Any]


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise SorryError(otherwise)


def with_seat(game: Game, color: Color, **values: object) -> Game:
    """Returns the game with one colour's entries in `names`, `tokens` or `bots` replaced."""
    changed = {field: {**game.meta[field], color: value} for field, value in values.items()}
    return game.with_meta({**game.meta, **changed})


def free_seats(game: Game) -> list[Color]:
    return [color for color in game.state.players if color not in game.meta["names"]]


def new_game(rules: str, seats: list[Any], seconds: float) -> Game:
    require(2 <= len(seats) <= 4 and "person" in seats, "fill 2 to 4 seats, one with a person")
    require(1 <= seconds <= 3600, "a turn must last from 1 to 3600 seconds")
    game = Game.new(len(seats), rules=rules)
    bots = {c: seat for c, seat in zip(game.state.players, seats, strict=True) if seat != "person"}
    for bot in bots.values():
        make_bot(bot)  # raises for an unknown name now, instead of in the middle of the game
    names = {color: f"{color.title()} bot" for color in bots}
    return game.with_meta({"names": names, "tokens": {}, "bots": bots, "seconds": seconds})


def seated(game: Game, name: str, token: str) -> Game:
    require(free_seats(game), "the room is full, but you can watch")
    require(1 <= len(name) <= 30, "a name must have 1 to 30 characters")
    taken = [each.casefold() for each in game.meta["names"].values()]
    require(name.casefold() not in taken, "someone here has that name, so choose another")
    return with_seat(game, free_seats(game)[0], names=name, tokens=token)


def choices(view: View, card: str, done: list[Any]) -> Json:
    """Returns the ways to go on with a split, and the steps left in the longest of them."""
    steps = [each for each in view.to_json(steps=True, done=done)["steps"] if each["card"] == card]
    left = 0
    while options := [each for each in view.next_steps(done) if each.card == card]:
        longest = max(options, key=lambda each: len(each.events[0].to_json()["path"]))
        left, done = left + len(longest.events[0].to_json()["path"]), [*done, longest.step]
    return {"version": view.version, "steps": steps, "left": left}


@lru_cache(maxsize=100)
def explain(rules: str) -> Any:
    """Returns a rule set's cards and rules in words."""
    return from_json(check_output([sys.executable, "-m", "sorry_rules", "rules", rules, "--json"]))


class Lobby:
    """Holds all the rooms, and loads each from the database when it is first requested."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # private, because it holds the tokens and the seeds
        self.path, self.rooms = path, dict[str, Room]()
        self.sql("CREATE TABLE IF NOT EXISTS rooms (key TEXT PRIMARY KEY, record TEXT)")

    def sql(self, query: str, *values: str) -> Any:
        """Runs a query. It waits for a locked database, so coroutines call it in a thread."""
        with closing(sqlite3.connect(self.path, timeout=2)) as db, db:
            return db.execute(query, values).fetchone()

    async def save(self, key: str, game: Game) -> None:
        await asyncio.to_thread(self.sql, "REPLACE INTO rooms VALUES (?, ?)", key, game.to_record())

    async def find(self, key: str) -> "Room":
        if key not in self.rooms:
            row = await asyncio.to_thread(self.sql, "SELECT record FROM rooms WHERE key = ?", key)
            require(row, "no room has that code")
            self.rooms.setdefault(key, Room(self, key, Game.from_record(row[0])))
        return self.rooms[key]


class Room:
    """A game and its clock. Names, tokens, bots and the time limit are in the game's `meta`."""

    def __init__(self, lobby: Lobby, key: str, game: Game) -> None:
        self.lobby, self.key, self.game = lobby, key, game
        self.clients, self.lock = set[Client](), asyncio.Lock()
        self.clock: asyncio.Task[None] | None = None
        self.turn_began, self.is_stuck = monotonic(), False

    def tell(self, *clients: "Client") -> None:
        for client in clients:
            client.send("update", **self.update(client.color, client.version))
            client.version = self.game.version

    async def change(self, action: Callable[[Game], Game]) -> None:
        """Applies an action to the latest game, saves the result, and only then shows it."""
        async with self.lock:
            game = action(self.game)
            await self.lobby.save(self.key, game)
            if game.version != self.game.version or free_seats(self.game):
                self.turn_began = monotonic()
            self.game, self.is_stuck = game, False
            self.tell(*self.clients)

    async def run_clock(self) -> None:
        """Moves for bots and for people who are out of time, while any player is connected."""
        while any(client.color for client in self.clients):
            game = self.game
            await asyncio.sleep(BOT_SECONDS)
            bot = game.meta["bots"].get(game.state.turn)
            is_late = monotonic() > self.turn_began + game.meta["seconds"]
            if (bot or is_late) and not (game.is_over or free_seats(game)):
                await self.move_by_bot(bot or STAND_IN, game.view(game.state.turn))
        self.clock = None

    async def move_by_bot(self, bot: str, view: View) -> None:
        move = make_bot(bot).choose(view)
        try:
            with suppress(StaleError):  # the player was just in time
                await self.change(lambda game: game.submit(move.player, move, version=view.version))
        except sqlite3.Error:  # the clock tries again at its next tick
            self.is_stuck = True
            self.tell(*self.clients)

    def update(self, color: Color | None, since: int) -> Json:
        """Returns a seat's view, and what happened after the version `since`."""
        game, meta = self.game, self.game.meta
        teams = game.state.players if game.state.rules.teams else ()
        missed = [each for each in game.timeline() if each.version > since]
        return {
            "names": meta["names"],
            "bots": [color for color, bot in meta["bots"].items() if bot],
            "partners": dict(zip(teams, teams[2:] + teams[:2], strict=True)),
            "free_seats": len(free_seats(game)),
            "seconds_left": self.turn_began + meta["seconds"] - monotonic(),
            "is_stuck": self.is_stuck,
            "last_move": move_to_json(game.history[-1]) if game.ply else None,
            "events": [event.to_json() for each in missed for event in each.events],
            "log": [each.describe(names=meta["names"]) for each in missed],
            "view": game.view(color).to_json(steps=not free_seats(game)),
        }


class Client:
    """One WebSocket connection. It has its own queue of replies, so a slow one delays no other."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby, self.outbox, self.version = lobby, asyncio.Queue[Json](), -1
        self.room: Room | None = None
        self.color: Color | None = None

    def send(self, kind: str, **fields: object) -> None:
        self.outbox.put_nowait({"type": kind, **fields})

    async def answer(self, message: object) -> None:
        match message:
            case {"type": "create", "rules": str(rules), "seats": [*seats], "seconds": seconds}:
                await self.lobby.save(key := secrets.token_hex(5), new_game(rules, seats, seconds))
                self.send("created", room=key)
            case {"type": "join", "room": str(key), "name": str(name)}:
                room, token = await self.lobby.find(key), secrets.token_urlsafe()
                await room.change(lambda game: seated(game, " ".join(name.split()), token))
                self.send("joined", token=token)
            case {"type": "enter", "room": str(key), "token": str(token), "since": int(since)}:
                room = await self.lobby.find(key)
                require(self.room in (None, room), "this connection is in another room")
                tokens = room.game.meta["tokens"].items()
                own = [c for c, t in tokens if secrets.compare_digest(t.encode(), token.encode())]
                words = await asyncio.to_thread(explain, str(room.game.state.rules))
                self.room, self.color, self.version = room, Color(own[0]) if own else None, since
                room.clients.add(self)
                if not room.clock:
                    room.turn_began, room.clock = monotonic(), asyncio.create_task(room.run_clock())
                self.send("board", **Board(room.game.state.rules).to_json(), words=words)
                room.tell(self)
            case _ if self.room and self.color and not free_seats(self.room.game):
                await self.act(self.room, self.color, message)
            case _:
                raise SorryError("you can play once you have a seat and every seat is taken")

    async def act(self, room: Room, color: Color, message: object) -> None:
        match message:
            case {"type": "steps", "card": str(card), "done": [_, *_] as done}:
                self.send("steps", **choices(room.game.view(color), card, list(done)))
            case {"type": "play", "version": version, "move": move}:
                try:
                    await room.change(lambda game: game.submit(color, move, version=version))
                except sqlite3.Error:
                    room.turn_began = monotonic()  # the delay is not the player's fault
                    raise
            case {"type": "away", "away": bool(is_away)}:
                await room.change(lambda g: with_seat(g, color, bots=STAND_IN if is_away else None))
            case {"type": "resign"}:
                await room.change(lambda game: game.resign(color))
            case {"type": "rematch"}:
                await room.change(Game.rematch)
            case _:
                raise TypeError(message)

    async def read(self, websocket: WebSocket) -> None:
        while (frame := await websocket.receive())["type"] == "websocket.receive":
            try:
                require(len(text := frame.get("text") or "") <= MAX_MESSAGE, "that is too long")
                await self.answer(from_json(text))
            except SorryError as error:
                self.send("error", error=f"{str(error)[0].upper()}{str(error)[1:]}.")
            except (TypeError, ValueError):
                self.send("error", error="The server did not understand that message.")
            except sqlite3.Error:
                self.send("error", error="The server cannot reach its saved games. Try again.")

    async def write(self, websocket: WebSocket) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await websocket.send_json(await self.outbox.get())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    parser.add_argument("--db", type=Path, default=Path("sorry.db"), help="the SQLite file")
    args = parser.parse_args()
    app, lobby = FastAPI(openapi_url=None), Lobby(args.db)

    @app.websocket("/ws")
    async def connect(websocket: WebSocket) -> None:
        origin = websocket.headers.get("origin")
        if origin and origin.partition("://")[2] != websocket.url.netloc:
            return await websocket.close()  # reject a connection from another site's page
        await websocket.accept()
        client = Client(lobby)
        writer = asyncio.create_task(client.write(websocket))
        try:
            return await client.read(websocket)
        finally:
            writer.cancel()
            if client.room:
                client.room.clients.discard(client)

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    listener = socket.create_server((args.host, args.port))
    print(f"Open http://{args.host}:{listener.getsockname()[1]}", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning", ws_max_size=2**20)).run([listener])


if __name__ == "__main__":
    main()
