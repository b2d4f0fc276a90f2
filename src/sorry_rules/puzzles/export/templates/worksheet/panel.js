// The words and buttons beside the board.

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

  // `mood` is "right", "wrong" or nothing. The `lead` is in bold.
  say(message, mood = "", lead = "") {
    const box = this.part(".say");
    box.className = `say ${mood}`;
    box.replaceChildren(html("b", {}, lead), lead && " ", message);
  }

  // Each button is { label, press, mood }.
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

// Every find, or the moves of one way to the end. A single move is already told in `why`.
function answerLines({ turns }) {
  const right = (turn) => turn.choices.filter((choice) => choice.correct);
  if (turns[0].find === "all") return right(turns[0]).map(findWords);
  const lines = [];
  for (let turn = turns[0]; turn; turn = turns[right(turn)[0].next]) {
    lines.push(...right(turn)[0].line.map((frame) => frame.words));
  }
  return lines.length > 1 ? lines : [];
}
