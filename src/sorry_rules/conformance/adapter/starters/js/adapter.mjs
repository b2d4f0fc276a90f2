// Passes requests from `sorry-rules check` to engine.mjs. You need not change this file.

import { createInterface } from "node:readline";
import { hello, outcomes } from "./engine.mjs";
import { Position, Unsupported } from "./game.mjs";

function readPosition(state) {
  const pawns = {};
  for (const [color, squares] of Object.entries(state.pawns)) {
    pawns[color] = squares.map((square) => (/^\d+$/.test(square) ? Number(square) : square));
  }
  return new Position(pawns, state.turn, state.saved, state.rules);
}

function answer(request) {
  if (request.op === "hello") return hello;
  if (request.op !== "outcomes") throw new Unsupported("this adapter only lists outcomes");
  return { outcomes: [...outcomes(readPosition(request.state), request.card)] };
}

function replyTo(request) {
  const id = request.id;
  try {
    return JSON.stringify({ id, ...answer(request) });
  } catch (error) {
    if (error instanceof Unsupported) return JSON.stringify({ id, unsupported: error.message });
    const place = String(error?.stack).match(/([^/\\\s(]+:\d+):\d+\)?$/m);
    return JSON.stringify({ id, error: String(error) + (place ? ` (${place[1]})` : "") });
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  if (line.trim()) process.stdout.write(replyTo(JSON.parse(line)) + "\n");
}
