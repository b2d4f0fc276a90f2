// The browser client, which knows no rules. It draws the board that the server describes, offers
// the view's `steps` as clicks, and animates the pawns from the events.
const $ = (id) => document.getElementById(id);
const room = new URLSearchParams(location.search).get("room");
const HOP_MS = 100;
const CORNERS = [[-0.55, -0.55], [0.55, -0.55], [-0.55, 0.55], [0.55, 0.55]];

let socket, board, view, deadline;
let pawns = {}; // for each colour, its buttons in the order of `pawn_ids`
let done = []; // the options already chosen for this move: the first parts of a split
let work = Promise.resolve();

// Queues a task. Messages and clicks run one at a time, so that nothing interrupts an animation.
const later = (task) => (work = work.then(task).catch(reportError));
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function put(element, color, square, [dx, dy] = [0, 0]) {
  const [x, y] = board.track[square] ?? board.colors[color].cells[square];
  element.style.cssText = `--x: ${x + dx}; --y: ${y + dy}`;
  element.dataset.square = square;
  return element;
}

function putPawn(color, id, square) {
  const isShared = square === "start" || square === "home";
  put(pawns[color][id], color, square, isShared ? CORNERS[id] : undefined);
  pawns[color][id].ariaLabel = `${color} pawn on ${square}`;
}

function drawBoard() {
  $("board").style.setProperty("--size", board.size);
  const cell = (color, square, textContent) =>
    put(add($("board"), "div", { className: `cell ${color} ${square}`, textContent }), color, square);
  const track = {};
  for (const square in board.track) track[square] = cell("", square, square);
  for (const [color, { cells, slides }] of Object.entries(board.colors)) {
    for (const square in cells) cell(color, square, square.replace("safe", ""));
    for (const slide of slides) {
      for (const square of slide.squares) track[square].classList.add(slide.color);
      track[slide.squares[0]].classList.add("slide-head");
    }
  }
}

async function animate(events) {
  for (const event of events) {
    if (event.kind === "bumped") putPawn(event.color, event.pawn, "start");
    if (event.kind === "switched") {
      putPawn(event.color, event.pawn, event.target);
      putPawn(event.other, event.other_pawn, event.source);
    }
    for (const square of event.path ?? []) {
      putPawn(event.color, event.pawn, square);
      if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, HOP_MS));
    }
  }
}

// Shows the view as the server sent it, discarding any parts of a split chosen so far.
function startOver() {
  for (const [color, squares] of Object.entries(view.pawn_ids)) {
    pawns[color] ??= squares.map(() => add($("board"), "button", { className: `pawn ${color}` }));
    squares.forEach((square, id) => putPawn(color, id, square));
  }
  for (const color in pawns) for (const pawn of pawns[color]) pawn.hidden = !view.pawn_ids[color];
  done = [];
  offer(view.steps ?? []);
}

function button(textContent, onclick) {
  add($("choices"), "button", { textContent, onclick });
}

function offerButtons(some) {
  for (const option of some) {
    const label = `${option.kind} with ${option.saved ? "saved " : ""}${option.card}`;
    button(label, () => choose(option));
  }
}

// Enables the pawns that can move, and marks the squares to which the `chosen` one can go.
function offer(next, chosen) {
  $("choices").replaceChildren();
  for (const target of document.querySelectorAll(".target")) target.remove();
  for (const color in pawns) {
    for (const pawn of pawns[color]) {
      const own = next.filter(({ step }) => step?.color === color && step.source === pawn.dataset.square);
      pawn.disabled = !own.length;
      pawn.classList.toggle("chosen", pawn === chosen);
      pawn.onclick = () => offer(next, pawn === chosen ? undefined : pawn);
      if (pawn === chosen) offerTargets(color, own, chosen);
    }
  }
  offerButtons(next.filter((option) => !option.step));
  if (next.length && (done.length || chosen)) button("Choose again", () => later(startOver));
}

function offerTargets(color, own, chosen) {
  for (const [square, ways] of Map.groupBy(own, (option) => option.step.target)) {
    const target = add($("board"), "button", { className: "target", ariaLabel: `move to ${square}` });
    put(target, color, square).onclick = () => {
      if (ways.length === 1) return choose(ways[0]);
      offer(ways, chosen); // several moves share these two squares, so ask which is meant
      offerButtons(ways);
    };
  }
}

function choose(option) {
  const { version } = view;
  offer([]);
  later(async () => {
    if (version !== view.version) return;
    if (option.move) return send({ type: "play", version, move: option.move });
    done.push(option);
    await animate(option.events);
    if (option.then.length) offer(option.then);
    else send({ type: "steps", version, done: done.map(({ step }) => step) });
  });
}

async function update({ missed, names, free_seats, seconds_left, view: latest, received }) {
  offer([]);
  deadline = seconds_left && !free_seats ? received + 1000 * seconds_left : null;
  for (const { log } of missed) $("log").prepend(add($("log"), "li", { textContent: log }));
  if (view && missed.length <= 4) { // after a longer absence, jump to the present
    for (const { view: each } of missed) {
      const shown = each.last_move ? done.flatMap((option) => option.events).length : 0;
      done = [];
      await animate(each.events.slice(shown));
    }
  }
  view = latest;
  startOver();
  const { color, state, winners } = view;
  let status = state.turn === color ? "Your turn." : `${names[state.turn]}'s turn.`;
  if (free_seats) status = `Waiting for ${free_seats} more. Invite them to ${location.href}`;
  if (view.is_over) status = `${winners.map((winner) => names[winner]).join(" and ")} won.`;
  $("status").textContent = status;
  $("cards").replaceChildren();
  for (const card of view.cards) add($("cards"), "b", { textContent: card });
  $("players").replaceChildren();
  for (const seat in state.pawns) {
    const notes = `${seat === color ? " (you)" : ""}${state.saved.includes(seat) ? ", with a saved card" : ""}`;
    add($("players"), "span", { className: seat, textContent: (names[seat] ?? "Free") + notes });
  }
  $("resign").hidden = free_seats || view.is_over || !state.pawns[color];
  $("game").hidden = false;
  $("game").dataset.version = view.version;
}

function sit() {
  const token = room && sessionStorage.getItem(room);
  $("create").hidden = Boolean(room);
  $("join").hidden = Boolean(!room || token);
  if (token) send({ type: "sit", room, token, since: view?.version ?? -1 });
}

const handlers = {
  update,
  created: (message) => location.assign(`?room=${message.room}`),
  joined({ token }) {
    sessionStorage.setItem(room, token);
    sit();
  },
  board(message) {
    if (board) return;
    board = message;
    drawBoard();
  },
  steps(message) {
    if (message.version === view.version && message.done.length === done.length) offer(message.steps);
  },
  error({ error }) {
    $("error").textContent = error;
    if (view) startOver();
  },
};

function connect() {
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onopen = () => {
    $("error").textContent = "";
    later(sit);
  };
  socket.onmessage = ({ data }) => {
    const message = { ...JSON.parse(data), received: Date.now() };
    $("error").textContent = "";
    later(() => handlers[message.type](message));
  };
  socket.onclose = () => {
    $("error").textContent = "The connection is lost. Reconnecting…";
    later(() => offer([]));
    setTimeout(connect, 1000);
  };
}

for (const [index, value] of ["person", "greedy", "", ""].entries()) {
  const select = add(add($("seats"), "label", { textContent: `Seat ${index + 1}` }), "select", { name: "seat" });
  select.add(new Option("empty", ""));
  select.add(new Option("person"));
  for (const bot of ["random", "greedy", "learned"]) select.add(new Option(`${bot} bot`, bot));
  select.value = value;
}
$("create").onsubmit = (event) => {
  event.preventDefault();
  const form = new FormData(event.target);
  const seats = form.getAll("seat").filter(Boolean);
  send({ type: "create", rules: form.get("rules"), seconds: Number(form.get("seconds")), seats });
};
$("join").onsubmit = (event) => {
  event.preventDefault();
  if (event.target.player.value.trim() && socket.readyState === WebSocket.OPEN) $("join").hidden = true;
  send({ type: "join", room, name: event.target.player.value });
};
$("resign").onclick = () => confirm("Leave the game for good?") && send({ type: "resign" });
setInterval(() => {
  $("clock").textContent = deadline ? `${Math.max(0, Math.ceil((deadline - Date.now()) / 1000))} s` : "";
}, 250);
connect();
