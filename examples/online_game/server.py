"""Sorry! online, for people and bots. Run this file, and open the address that it prints."""

import argparse
import asyncio
import secrets
import socket
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from sorry_rules import Board, Color, Game, SorryError, StepJson
from sorry_rules.bots import make_bot

MAX_MESSAGE = 4096  # characters
BOT_SECONDS = 0.7  # so that people can follow a bot's moves


class Create(BaseModel):
    type: Literal["create"]
    rules: str = "family"
    seats: list[str]  # each is "person" or the name of a bot
    seconds: float = Field(default=60, ge=1, le=3600)


class Join(BaseModel):
    type: Literal["join"]
    room: str
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=30)]


class Sit(BaseModel):
    type: Literal["sit"]
    room: str
    token: str
    since: int = Field(default=-1, ge=-1)


class Play(BaseModel):
    type: Literal["play"]
    version: int
    move: str


class Steps(BaseModel):
    type: Literal["steps"]
    version: int
    done: list[StepJson]


class Resign(BaseModel):
    type: Literal["resign"]


Message = Create | Join | Sit | Play | Steps | Resign
MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
Reply = dict[str, Any]


class RefusedError(Exception):
    """Raised for a message that the server rejects for a reason other than the game's rules."""


class Room:
    """A game and its clock. Names, tokens, bots and the time limit are in the game's `meta`."""

    def __init__(self, db: sqlite3.Connection, key: str, game: Game) -> None:
        self.db, self.key, self.game = db, key, game
        self.listeners: set[asyncio.Queue[Reply]] = set()
        self.clock: asyncio.TimerHandle | None = None

    @property
    def free_seats(self) -> list[Color]:
        names = self.game.meta["names"]
        return [color for color in self.game.state.players if color not in names]

    def commit(self, game: Game) -> None:
        """Saves the game to disk, then updates the room and its clients. All changes go here."""
        with self.db:
            self.db.execute("REPLACE INTO rooms VALUES (?, ?)", (self.key, game.to_record()))
        self.game = game
        self.restart_clock()
        for outbox in self.listeners:
            outbox.put_nowait({"type": "update"})

    def restart_clock(self) -> None:
        if self.clock:
            self.clock.cancel()
        self.clock, meta = None, self.game.meta
        if not self.game.is_over and not self.free_seats:
            seconds = BOT_SECONDS if self.game.state.turn in meta["bots"] else meta["seconds"]
            self.clock = asyncio.get_running_loop().call_later(seconds, self.time_is_up)

    def time_is_up(self) -> None:
        self.clock, game = None, self.game
        if not self.listeners:  # pause while nobody is connected, instead of skipping turns
            return
        bot = game.meta["bots"].get(game.state.turn)
        view = game.view(game.state.turn)
        self.commit(game.play(make_bot(bot).choose(view)) if bot else game.skip())

    def join(self, name: str) -> str:
        if not self.free_seats:
            raise RefusedError("the room is full")
        color, token, meta = self.free_seats[0], secrets.token_urlsafe(), self.game.meta
        names, tokens = {**meta["names"], color: name}, {**meta["tokens"], color: token}
        self.commit(self.game.with_meta({**meta, "names": names, "tokens": tokens}))
        return token

    def seat_of(self, token: str) -> Color:
        for color, secret in self.game.meta["tokens"].items():
            if secrets.compare_digest(secret.encode(), token.encode()):
                return Color(color)
        raise RefusedError("no seat in this room has that token")

    def act(self, color: Color, message: Play | Steps | Resign) -> Reply | None:
        game = self.game
        if self.free_seats:
            raise RefusedError("the game begins when every seat is taken")
        if isinstance(message, Resign):
            self.commit(game.resign(color))
        elif color is not game.state.turn:
            raise RefusedError("it is not your turn")
        elif message.version != game.version:
            raise RefusedError("the game has moved on since you chose that")
        elif isinstance(message, Play):
            self.commit(game.play(message.move, player=color))
        else:
            steps = game.view(color).to_json(steps=True, done=message.done)["steps"]
            return {"version": game.version, "done": message.done, "steps": steps, "type": "steps"}
        return None

    def update(self, color: Color, since: int) -> Reply:
        """Returns a message with the seat's current view, and the turns after version `since`."""
        game, names, now = self.game, self.game.meta["names"], asyncio.get_running_loop().time()
        missed = [
            {"view": each.view(color).to_json(), "log": each.describe(names=names)}
            for each in game.timeline()[max(since, 0) + 1 :]
        ]
        return {
            "type": "update",
            "names": names,
            "free_seats": len(self.free_seats),
            "seconds_left": self.clock and self.clock.when() - now,
            "missed": missed,
            "view": game.view(color).to_json(steps=not self.free_seats),
        }


class Lobby:
    """Holds all the rooms, and loads each from the database when it is first requested."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # private, because it holds the tokens and the seeds
        self.db = sqlite3.connect(path)
        self.db.execute("CREATE TABLE IF NOT EXISTS rooms (key TEXT PRIMARY KEY, record TEXT)")
        self.rooms: dict[str, Room] = {}

    def create(self, wish: Create) -> str:
        game = Game.new(len(wish.seats), rules=wish.rules)
        seats = zip(game.state.players, wish.seats, strict=True)
        bots = {color: seat for color, seat in seats if seat != "person"}
        if len(bots) == len(wish.seats):
            raise RefusedError("at least one seat must be for a person")
        for bot in bots.values():
            make_bot(bot)  # raises for an unknown name now, instead of in the middle of the game
        names = {color: f"{color.title()} bot" for color in bots}
        meta = {"names": names, "tokens": {}, "bots": bots, "seconds": wish.seconds}
        room = Room(self.db, secrets.token_hex(8), game)
        room.commit(game.with_meta(meta))
        self.rooms[room.key] = room
        return room.key

    def find(self, key: str) -> Room:
        if key not in self.rooms:
            row = self.db.execute("SELECT record FROM rooms WHERE key = ?", (key,)).fetchone()
            if not row:
                raise RefusedError("there is no such room")
            self.rooms[key] = Room(self.db, key, Game.from_record(row[0]))
        return self.rooms[key]


class Client:
    """One WebSocket connection. It has its own queue of replies, so a slow one delays no other."""

    def __init__(self, lobby: Lobby, websocket: WebSocket) -> None:
        self.lobby, self.websocket = lobby, websocket
        self.outbox: asyncio.Queue[Reply] = asyncio.Queue()
        self.seat: tuple[Room, Color] | None = None
        self.version = -1

    def answer(self, text: str | None) -> Reply | None:
        if text is None or len(text) > MAX_MESSAGE:
            raise RefusedError(f"a message must be text of at most {MAX_MESSAGE} characters")
        match message := MESSAGE.validate_json(text, strict=True):
            case Create():
                return {"type": "created", "room": self.lobby.create(message)}
            case Join():
                return {"type": "joined", "token": self.lobby.find(message.room).join(message.name)}
            case Sit():
                if self.seat:
                    raise RefusedError("this connection already has a seat")
                room = self.lobby.find(message.room)
                self.seat, self.version = (room, room.seat_of(message.token)), message.since
                room.listeners.add(self.outbox)
                if not room.clock:
                    room.restart_clock()
                self.outbox.put_nowait({"type": "board", **Board(room.game.state.rules).to_json()})
                return {"type": "update"}
        if not self.seat:
            raise RefusedError("take a seat first")
        room, color = self.seat
        return room.act(color, message)

    async def read(self) -> None:
        while (frame := await self.websocket.receive())["type"] == "websocket.receive":
            try:
                reply = self.answer(frame.get("text"))
            except ValidationError as error:
                problem = error.errors()[0]
                where = ".".join(map(str, problem["loc"])) or "message"
                reply = {"type": "error", "error": f"{where}: {problem['msg']}"}
            except (RefusedError, SorryError, sqlite3.Error) as error:
                reply = {"type": "error", "error": str(error)}
            if reply:
                self.outbox.put_nowait(reply)

    async def write(self) -> None:
        with suppress(WebSocketDisconnect):
            while reply := await self.outbox.get():
                # Build an update only when it is about to be sent, so that it is never stale.
                if reply["type"] == "update" and self.seat:
                    room, color = self.seat
                    reply, self.version = room.update(color, self.version), room.game.version
                await self.websocket.send_json(reply)


def make_app(lobby: Lobby) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.websocket("/ws")
    async def connect(websocket: WebSocket) -> None:
        if websocket.headers.get("origin") not in (None, f"http://{websocket.url.netloc}"):
            return await websocket.close()  # reject a connection from another site's page
        await websocket.accept()
        client = Client(lobby, websocket)
        writer = asyncio.create_task(client.write())
        try:
            return await client.read()
        finally:
            writer.cancel()
            if client.seat:
                client.seat[0].listeners.discard(client.outbox)

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    parser.add_argument("--db", type=Path, default=Path("sorry.db"), help="the SQLite file")
    args = parser.parse_args()
    app = make_app(Lobby(args.db))
    listener = socket.create_server(("127.0.0.1", args.port))
    print(f"Open http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(app, log_level="warning", ws_max_size=2**20)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
