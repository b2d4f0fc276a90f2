// Shows the messages, buttons and lists beside the board.

class Panel {
  constructor(section, puzzle) {
    this.section = section;
    this.puzzle = puzzle;
    this.part(".answer ol").append(...listItems(answerLines(puzzle)));
    this.part(".answer").addEventListener("toggle", ({ target }) => {
      if (target.open) target.scrollIntoView({ block: "nearest" });
    });
  }

  part(selector) {
    return this.section.querySelector(selector);
  }

  // Shows a message, after `lead` in bold. `mood` is "right", "wrong" or "".
  say(message, mood = "", lead = "") {
    const box = this.part(".say");
    box.className = `say ${mood}`;
    box.replaceChildren(html("b", {}, lead), lead && " ", message);
  }

  // Replaces the answer buttons without losing the keyboard focus. Each is { label, press, mood }.
  offer(buttons) {
    const box = this.part(".choices");
    const focused = box.contains(document.activeElement) ? document.activeElement : null;
    const made = buttons.map(({ label, press, mood = "" }) =>
      Object.assign(html("button", { class: mood }, label), { onclick: press }),
    );
    box.replaceChildren(...made);
    if (!focused) return;
    const same = made.find((button) => button.textContent === focused.textContent);
    const onBoard = this.part(".place[tabindex='0']");
    (same ?? onBoard ?? made[0] ?? this.part(".onward") ?? this.part("h2")).focus({
      preventScroll: true,
    });
  }

  focusFirstButton() {
    this.part(".choices button").focus();
  }

  showProgress(progress, canUndo, story) {
    const finds = progress.made.filter(({ turn }) => turn.find === "all");
    const total = finds[0]?.turn.choices.filter((choice) => choice.correct).length;
    const hintsLeft = this.puzzle.hints.length - progress.hints;
    this.section.classList.toggle("solved", progress.solved);
    this.part(".undo").setAttribute("aria-disabled", !canUndo);
    this.part(".hint").textContent = hintsLeft ? `Hint (${hintsLeft} left)` : "Last hint";
    this.part(".found h3").textContent = `Found ${finds.length} of ${total}`;
    this.list(".found", finds.map(({ choice }) => findWords(choice)));
    this.list(".hints", this.puzzle.hints.slice(0, progress.hints));
    this.list(".story", story);
  }

  list(selector, texts) {
    this.part(selector).hidden = !texts.length;
    this.part(`${selector} ol`).replaceChildren(...listItems(texts));
  }
}

const findWords = ({ label, message }) => (label === message ? label : `${label}: ${message}`);

// Returns the list under "The answer": every right choice if all must be found, or else the moves
// of one solution. A single move is left out, because `why` already describes it.
function answerLines({ turns }) {
  const right = (turn) => turn.choices.filter((choice) => choice.correct);
  if (turns[0].find === "all") return right(turns[0]).map(findWords);
  const lines = [];
  for (let turn = turns[0]; turn; turn = turns[right(turn)[0].next]) {
    lines.push(...right(turn)[0].line.map((frame) => frame.words));
  }
  return lines.length > 1 ? lines : [];
}
