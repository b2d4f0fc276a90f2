// Tracks the progress in one puzzle, and saves it in localStorage: the right choices made, and the
// hints taken. The page still works if the storage is disabled, full or corrupt.

class Progress {
  constructor(puzzle, key) {
    Object.assign(this, { puzzle, key, stored: null });
    this.restore({});
    this.load();
  }

  // The right choices made so far in the current turn.
  get found() {
    return this.made.filter(({ turn }) => turn === this.turn).map(({ choice }) => choice);
  }

  get turnIndex() {
    return this.puzzle.turns.indexOf(this.turn);
  }

  // The hints taken so far in the current turn.
  get hints() {
    return this.turn.hints.slice(0, this.hintCounts[this.turnIndex] ?? 0);
  }

  accept(choice) {
    this.advance(choice);
    this.cleared = null;
    this.save();
  }

  takeHint() {
    this.hintCounts[this.turnIndex] = this.hints.length + 1;
    this.save();
  }

  // Goes back to the first turn. Until the next right choice, `undoRestart` brings everything back.
  restart() {
    this.restore({ cleared: this.made.length ? this.toJSON() : this.cleared });
    this.save();
  }

  undoRestart() {
    this.restore(this.cleared);
    this.save();
  }

  advance(choice) {
    this.made.push({ turn: this.turn, choice });
    if (this.turn.find === "all" && this.found.length < rightChoices(this.turn).length) return;
    if (choice.next === null) this.solved = true;
    else this.turn = this.puzzle.turns[choice.next];
  }

  toJSON() {
    const answers = this.made.map(({ choice }) => choice.answers[0]);
    return { answers, hints: this.hintCounts, cleared: this.cleared };
  }

  // The reverse of `toJSON`. Applies the answers up to the first that is not right.
  restore({ answers, hints, cleared = null }) {
    Object.assign(this, { turn: this.puzzle.turns[0], made: [], solved: false, cleared });
    // Stored progress may have a single count, of the hints about the first turn.
    this.hintCounts = [hints].flat().map((count) => (count > 0 ? count : 0));
    for (const answer of [answers].flat()) {
      const choice = rightChoices(this.turn).find((each) => each.answers.includes(answer));
      if (!choice || this.solved || this.found.includes(choice)) return;
      this.advance(choice);
    }
  }

  // Takes over what an earlier visit or another tab saved. Returns whether there was anything new.
  load() {
    try {
      const text = localStorage.getItem(this.key);
      if (text === null || text === this.stored) return false;
      this.restore(JSON.parse(text));
      this.stored = text;
      return true;
    } catch {
      return false;
    }
  }

  save() {
    try {
      localStorage.setItem(this.key, JSON.stringify(this));
      this.stored = JSON.stringify(this);
    } catch {
      // Progress then lasts until the page is closed.
    }
  }
}

const rightChoices = (turn) => turn.choices.filter((choice) => choice.correct);
