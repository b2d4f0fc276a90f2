// Tracks and saves the progress in one puzzle: the right choices made, and the hints taken.

class Progress {
  constructor(puzzle, key) {
    this.puzzle = puzzle;
    this.key = key;
    const { answers, hints } = load(key);
    this.hints = Number.isInteger(hints) && puzzle.hints[hints - 1] ? hints : 0;
    this.replay(Array.isArray(answers) ? answers : []);
  }

  get rightChoices() {
    return this.turn.choices.filter((choice) => choice.correct);
  }

  // The right choices made so far in the current turn.
  get found() {
    return this.made.filter(({ turn }) => turn === this.turn).map(({ choice }) => choice);
  }

  // A choice can be undone, unless it belongs to a turn in which all the answers must be found.
  get canGoBack() {
    return !this.solved && this.made.at(-1)?.turn.find === "one";
  }

  accept(choice) {
    this.advance(choice);
    this.store();
  }

  goBack() {
    this.replay(this.answers().slice(0, -1));
    this.store();
  }

  restart() {
    this.hints = 0;
    this.replay([]);
    this.store();
  }

  takeHint() {
    this.hints = Math.min(this.hints + 1, this.puzzle.hints.length);
    this.store();
  }

  // Starts from the first turn, and applies the answers up to the first that is not right.
  replay(answers) {
    [this.turn, this.made, this.solved] = [this.puzzle.turns[0], [], false];
    for (const answer of answers) {
      const choice = this.rightChoices.find((each) => each.answers.includes(answer));
      if (!choice || this.solved || this.found.includes(choice)) return;
      this.advance(choice);
    }
  }

  advance(choice) {
    this.made.push({ turn: this.turn, choice });
    if (this.turn.find === "all" && this.found.length < this.rightChoices.length) return;
    if (choice.next === null) this.solved = true;
    else this.turn = this.puzzle.turns[choice.next];
  }

  answers() {
    return this.made.map(({ choice }) => choice.answers[0]);
  }

  store() {
    save(this.key, { answers: this.answers(), hints: this.hints });
  }
}
