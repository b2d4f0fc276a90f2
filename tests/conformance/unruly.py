"""A correct engine with bad manners: `python unruly.py HABIT [CARD]`, for every card or one."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from plain_engine import Engine

HABIT, *CARDS = sys.argv[1:]
NAME = '=cmd|"<script>alert(1)</script>\x1b[2J\x00\ud800'
OUT = sys.stdout.buffer


def send(reply):
    OUT.write(json.dumps(reply).encode() + b"\n")
    OUT.flush()


def misbehave(reply):
    match HABIT:
        case "crash":
            sys.exit(NAME.encode("ascii", "replace").decode())
        case "hang" | "orphan":
            time.sleep(600)
        case "flood" | "endless-line":
            while True:
                OUT.write(b"x" * 9999 + (b"\n" if HABIT == "flood" else b""))
        case "no-line-end":
            OUT.write(json.dumps(reply).encode())
            OUT.flush()
        case "chatter":
            os.write(2, b"x" * 200_000)
            OUT.write(b'\xff\xfe\n[1]\n{"level": "info"}\n{broken\n' + b"[" * 5000 + b"\n")
            send(reply | {"mood": "fine"})
        case "wrong-id":
            send(reply | {"id": -1})
        case "twice":
            send(reply)
            send(reply)
        case "error":
            send({"id": reply["id"], "error": NAME})
        case "malformed":
            send(reply | {"outcomes": [{"pawns": {"red": [NAME]}}]})
        case "impossible":
            send(reply | {"outcomes": [*reply["outcomes"], {"pawns": {"red": [9] * 6}}]})
        case "too-many":
            send(reply | {"outcomes": reply["outcomes"][:1] * 2001})
        case "most":
            boards = [{"pawns": {"red": [n % 60], "blue": [n // 60]}} for n in range(2000)]
            send(reply | {"outcomes": boards})
        case "huge":
            send(reply | {"padding": "x" * 2**20})
        case "unsupported":
            send({"id": reply["id"], "unsupported": "not yet"})


if HABIT == "orphan":
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    with Path("pids").open("a", encoding="ascii") as pids:
        print(os.getpid(), child.pid, file=pids)
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        send({"name": NAME} if HABIT == "no-rules" else {"name": NAME, "rules": "classic"})
        continue
    answer = {"id": request["id"], "outcomes": Engine().outcomes(request["state"], request["card"])}
    (misbehave if request["card"] in (CARDS or [request["card"]]) else send)(answer)
if HABIT == "linger":
    time.sleep(600)
