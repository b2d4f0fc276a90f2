// The browser client, which knows no rules: it offers the choices that the server sends.
import { $, add, animate, clearMarks, drawBoard, markPawn, markTarget, placePawns } from "./board.js";
import { capital, cardName, choiceLabel, count, pawnLabel, ruleSections } from "./words.js";

const room = new URLSearchParams(location.search).get("room");
let socket, words, view, deadline;
let done = []; // the options already chosen for this move: the first parts of a split
let stepsLeft = 0;
let work = Promise.resolve();

// Queues a task. Messages and clicks run one at a time, so that nothing interrupts an animation.
const later = (task) => (work = work.then(task).catch((error) => setTimeout(() => { throw error; })));
const button = (parent, textContent, onclick) => add($(parent), "button", { textContent, onclick });

function send(message) {
  if (socket.readyState !== WebSocket.OPEN) return;
  $("error").textContent = "";
  socket.send(JSON.stringify(message));
}

// A tab remembers its own seat. The browser remembers all of them, for when a tab is closed.
const ownSeats = () => JSON.parse(localStorage.getItem("seats") ?? "[]");

function enter(token = sessionStorage.getItem(room) ?? "") {
  sessionStorage.setItem(room, token);
  send({ type: "enter", room, token, since: view?.version ?? -1 });
}

// Shows the view as the server sent it, discarding any parts of a split chosen so far.
function startOver() {
  done = [];
  placePawns(view.pawn_ids);
  offer(view.steps ?? []);
}

function groups(options, keyOf) {
  const keys = [...new Set(options.map(keyOf))];
  return keys.map((key) => options.filter((option) => keyOf(option) === key));
}

// Offers the pawns that can move or, once one is chosen, its `ways`: on the board and as buttons.
function offer(options, ways = []) {
  clearMarks();
  $("choices").replaceChildren();
  const offerButton = (option) => button("choices", choiceLabel(option, view.cards.length > 1), () => choose(option));
  for (const own of groups(options.filter(({ step }) => step), ({ step }) => pawnLabel(step))) {
    markPawn(own[0].step, own.includes(ways[0]), () => offer(options, own));
    if (!ways.length) button("choices", pawnLabel(own[0].step), () => offer(options, own));
  }
  for (const same of groups(ways, ({ step }) => step.target)) {
    markTarget(same[0].step, () => (same.length === 1 ? choose(same[0]) : offer(options, same)));
  }
  (ways.length ? ways : options.filter(({ step }) => !step)).forEach(offerButton);
  if (options.length && (done.length || ways.length)) button("choices", "Choose again", () => later(startOver));
  let hint = view?.drawn ? words.cards[view.drawn].replace(/ The deck has.*/, "") : "";
  if (done.length) hint = options.length ? `${count(stepsLeft, "step")} left. Choose another pawn.` : "";
  $("hint").textContent = hint;
}

function choose(option) {
  const { version } = view;
  offer([]);
  later(async () => {
    if (version !== view.version) return;
    if (option.move) return send({ type: "play", version, move: option.move });
    done.push(option);
    await animate(option.events);
    send({ type: "steps", card: option.card, done: done.map(({ step }) => step) });
  });
}

function showPlayers({ names, bots, partners }) {
  const nameOf = (seat) => names[seat] ?? "a free seat";
  $("players").replaceChildren();
  for (const seat of ["red", "blue", "yellow", "green"].filter((each) => names[each] || view.pawn_ids[each])) {
    const saved = view.state.saved.filter((holder) => holder === seat).length;
    const notes = [
      (names[seat] ?? "Free seat") + (seat === view.color ? " (you)" : ""),
      partners[seat] && `partner of ${nameOf(partners[seat])}`,
      saved && count(saved, "saved Sorry! card"),
      bots.includes(seat) && "played by a bot",
      !view.pawn_ids[seat] && "resigned",
    ];
    add($("players"), "li", { className: seat, textContent: notes.filter(Boolean).join(", ") });
  }
}

function showActions({ names, bots, partners, free_seats }) {
  const { color, is_over } = view, partner = names[partners[color]], isAway = bots.includes(color);
  $("join").hidden = color || !free_seats;
  $("own-seats").replaceChildren();
  const own = color ? [] : ownSeats().filter((seat) => seat.room === room);
  for (const { name, token } of own) button("own-seats", `Continue as ${name}`, () => enter(token));
  $("watching").hidden = color || free_seats || own.length;
  $("rematch").hidden = !color || !is_over;
  $("away").hidden = $("resign").hidden = free_seats || is_over || !view.pawn_ids[color];
  $("away").textContent = isAway ? "Take my seat back" : "Let a bot play for me";
  $("away").onclick = () => send({ type: "away", away: !isAway });
  $("resign").textContent = partner ? "Concede for the team" : "Resign";
  const warning = partner ? `${partner} will lose the game too. Concede for both of you?` : "Give up this game?";
  $("resign").onclick = () => confirm(warning) && send({ type: "resign" });
}

function showTurn({ names, free_seats, last_move }) {
  const { color, state, winners, cards, drawn } = view;
  let status = state.turn === color ? "Your turn." : `${names[state.turn]}'s turn.`;
  if (free_seats) status = `Waiting for ${free_seats} more. Send them the code ${room}, or ${location.href}`;
  if (view.is_over) status = `${winners.map((winner) => names[winner]).join(" and ")} won.`;
  $("status").textContent = status;
  document.title = `${status === "Your turn." ? "Your turn: " : ""}Sorry! online`;
  $("turn").hidden = free_seats || view.is_over;
  $("cards").replaceChildren();
  for (const card of drawn ? [drawn] : cards) add($("cards"), "b", { textContent: cardName(card) });
  const card = last_move && (last_move.saved ? "a saved Sorry!" : cardName(last_move.card));
  $("last").textContent = card ? `Last card: ${card} (${names[last_move.player]})` : "";
}

async function update(message) {
  const { log, free_seats, seconds_left, is_stuck, received } = message;
  const isNew = message.view.version !== view?.version;
  if (isNew && $("choices").children.length && deadline && deadline < received) {
    $("error").textContent = "Your time ran out, so a bot moved for you.";
  }
  if (isNew) offer([]);
  $("stuck").hidden = !is_stuck;
  const isTimed = message.view.color && !free_seats && !is_stuck && !message.view.is_over;
  deadline = isTimed && !message.bots.includes(message.view.state.turn) ? received + 1000 * seconds_left : null;
  for (const textContent of log) {
    if (textContent) $("log").prepend(add($("log"), "li", { textContent }));
    else $("log").replaceChildren(); // only the beginning of a game has no description
  }
  if (view && log.length <= 4) { // after a longer absence, jump to the present
    let { events } = message;
    const shown = done.flatMap((option) => option.events);
    if (JSON.stringify(events.slice(0, shown.length)) === JSON.stringify(shown)) events = events.slice(shown.length);
    await animate(events);
  }
  // Another player's coming or going must not undo a half-made choice.
  const isChoosing = !isNew && view.color === message.view.color && $("choices").children.length;
  view = message.view;
  if (!isChoosing) startOver();
  for (const show of [showTurn, showPlayers, showActions]) show(message);
  $("lobby").hidden = true;
  $("game").hidden = false;
  $("game").dataset.version = view.version;
}

const handlers = {
  update,
  created: (message) => location.assign(`?room=${message.room}`),
  joined({ token }) {
    const seat = { room, token, name: $("join").elements.player.value.trim() };
    localStorage.setItem("seats", JSON.stringify([seat, ...ownSeats()].slice(0, 20)));
    enter(token);
  },
  board(message) {
    if (words) return;
    words = message.words;
    drawBoard(message);
    for (const [heading, paragraphs] of ruleSections(words)) {
      add($("rules"), "h2", { textContent: heading });
      for (const textContent of paragraphs) add($("rules"), "p", { textContent });
    }
  },
  steps({ version, steps, left }) {
    if (version !== view.version || !done.length) return;
    stepsLeft = left;
    offer(steps);
  },
  error({ error }) {
    $("error").textContent = error;
    $("join").querySelector("button").disabled = false;
    if (view) startOver();
    else $("lobby").hidden = false;
  },
};

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  socket.onopen = () => {
    $("error").textContent = "";
    $("join").querySelector("button").disabled = false;
    if (room) later(() => enter());
    else $("lobby").hidden = false;
  };
  socket.onmessage = ({ data }) => {
    const message = { ...JSON.parse(data), received: Date.now() };
    later(() => handlers[message.type](message));
  };
  socket.onclose = () => {
    $("error").textContent = "The connection is lost. Reconnecting…";
    later(() => offer([]));
    setTimeout(connect, 1000);
  };
}

function onSubmit(id, action) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    action(new FormData(event.target));
  };
}

const SEATS = { "": "Nobody", person: "A person", random: "An easy bot", greedy: "A medium bot", learned: "A hard bot" };
for (const [index, value] of ["person", "person", "", ""].entries()) {
  const select = add(add($("seats"), "label", { textContent: `Seat ${index + 1}` }), "select", { name: "seat" });
  for (const [seat, label] of Object.entries(SEATS)) select.add(new Option(label, seat));
  select.value = value;
}
for (const seat of ownSeats()) {
  const textContent = `Go back to room ${seat.room}, where you are ${seat.name}`;
  add(add($("rooms"), "li"), "a", { href: `?room=${seat.room}`, textContent });
}
$("presets").onchange = () => ($("create").elements.rules.value = $("presets").value);
$("find").elements.code.value = room ?? "";
onSubmit("find", (form) => {
  const code = form.get("code").split("room=").pop().trim().toLowerCase(); // a whole link works too
  location.assign(`?room=${encodeURIComponent(code)}`);
});
onSubmit("create", (form) => {
  const seats = form.getAll("seat").filter(Boolean);
  send({ type: "create", rules: form.get("rules"), seconds: Number(form.get("seconds")), seats });
});
onSubmit("join", (form) => {
  $("join").querySelector("button").disabled = true;
  send({ type: "join", room, name: form.get("player") });
});
$("rematch").onclick = () => send({ type: "rematch" });
setInterval(() => {
  $("clock").textContent = deadline ? `${Math.max(0, Math.ceil((deadline - Date.now()) / 1000))} s left` : "";
}, 250);
connect();
