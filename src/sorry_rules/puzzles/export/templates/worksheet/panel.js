// Shows the messages, buttons and lists beside the board.

class Panel {
  constructor(section, puzzle) {
    this.section = section;
    this.part(".answer ol").append(...listItems(answerLines(puzzle)));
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

  // Replaces the answer buttons without losing the keyboard focus. A heading separates the groups.
  offer(groups) {
    const box = this.part(".choices");
    const focused = box.contains(document.activeElement) ? document.activeElement : null;
    const made = groups.flatMap(({ heading, buttons }, at) => [
      ...(at && buttons.length ? [html("p", {}, heading)] : []),
      ...buttons.map(answerButton),
    ]);
    box.replaceChildren(...made);
    if (!focused) return;
    const same = made.find((button) => button.textContent === focused.textContent);
    (same ?? this.part(".place[tabindex='0']") ?? this.part("h2")).focus({ preventScroll: true });
  }

  showProgress({ progress, mistake, canUndo }) {
    const finds = progress.made.filter(({ turn }) => turn.find === "all");
    this.section.classList.toggle("solved", progress.solved);
    this.section.classList.toggle("mistaken", mistake !== null);
    this.part(".undo").setAttribute("aria-disabled", !canUndo);
    this.part(".hint").setAttribute("aria-disabled", progress.solved);
    this.list(".found", finds.map(({ choice }) => findWords(choice)));
    this.list(".hints", mistake || progress.solved ? [] : progress.hints);
    this.list(".story", mistake?.line.length > 1 ? mistake.line.map(({ words }) => words) : []);
  }

  list(selector, texts) {
    this.part(selector).hidden = !texts.length;
    this.part(`${selector} ol`).replaceChildren(...listItems(texts));
  }
}

function answerButton({ label, press, isRight, isWrong }) {
  const mood = isRight ? "right" : isWrong ? "wrong" : "";
  const button = html("button", { class: mood, "aria-disabled": !press }, label);
  // The second half of a double tap would answer the next turn, if it too has a Pass.
  return Object.assign(button, { onclick: ({ detail }) => detail < 2 && press && press() });
}

const findWords = ({ label, message }) => (label === message ? label : `${label}: ${message}`);

// Returns the list under "The answer": every right choice if all must be found, or else the moves
// that `why` explains. A single move is left out, because `why` already describes it.
function answerLines({ turns: [first], main_line }) {
  if (first.find === "all") return rightChoices(first).map(findWords);
  return main_line.length > 1 ? main_line : [];
}
