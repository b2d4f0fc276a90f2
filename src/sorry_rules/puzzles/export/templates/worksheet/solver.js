// Handles the taps and buttons of one puzzle. It knows no rules: every verdict and message is
// looked up in the puzzle's data, which is in the `app` format.

class Solver {
  constructor(section, puzzle, progress, onChange) {
    Object.assign(this, { puzzle, progress, onChange });
    this.board = new Board(section, puzzle);
    this.panel = new Panel(section, puzzle);
    this.panel.part(".undo").onclick = () => this.undo();
    this.panel.part(".hint").onclick = () => this.hint();
    this.panel.part(".restart").onclick = () => this.restart();
    listen(this.board, this);
    this.resume();
  }

  get turn() {
    return this.progress.turn;
  }

  // The options and refusals for the next tap. Null or undefined if the board takes no moves now.
  get steps() {
    if (this.progress.solved || this.mistake) return null;
    return this.parts.at(-1)?.then ?? this.turn.steps;
  }

  get canUndo() {
    const isMidMove = this.lifted !== null || this.parts.length > 0;
    return isMidMove || this.mistake !== null || this.progress.cleared !== null;
  }

  // The choice whose moves stay on the board: a mistake, the one that solved the puzzle, or null.
  get ending() {
    const isWon = this.progress.solved && this.turn.find === "one";
    return this.mistake ?? (isWon ? this.progress.found[0] : null);
  }

  // The place of each pawn, once any running animation has ended.
  get places() {
    const hops = this.parts.flatMap((part) => part.hops);
    return this.ending?.line.at(-1)?.places ?? afterHops(this.turn.places, hops);
  }

  // Shows the turn that the progress has reached, with nothing tried yet.
  resume() {
    this.tried = new Set(); // the wrong choices already tried, whose buttons are crossed out
    this.putBack();
    this.prompt();
  }

  // Returns the pawns to where they stood when the turn began.
  putBack() {
    this.parts = []; // the options taken so far in a split
    this.mistake = null; // the wrong choice whose refutation is on the board
    this.lift(null);
  }

  lift(pawn) {
    this.lifted = pawn;
    this.rivals = []; // the options to choose between, if the last tap was ambiguous
    this.refused = null; // the place of the last tap, if it was refused
  }

  // Taps

  tap(place) {
    if (!this.steps) return;
    // This comes first, because a slide can end on the square that the pawn left.
    if (place === this.places[this.lifted]) return this.undo();
    const meant = this.optionsTo(place);
    if (meant.length === 1) return this.take(meant[0]);
    if (meant.length) {
      this.rivals = meant;
      return this.tell("Which do you mean?");
    }
    if (this.lifted === null) return this.pickUp(place);
    // The first tap on a blocking pawn explains why the move is refused. A second picks it up.
    const refusal = this.steps.refusals[this.lifted];
    const isInTheWay = refusal.blocked?.includes(place) && place !== this.refused;
    if (this.movable().includes(place) && !isInTheWay) return this.pickUp(place);
    const special = refusal.special.find(({ places }) => places.includes(place));
    [this.rivals, this.refused] = [[], place];
    this.tell(special?.message ?? refusal.usual, "wrong");
  }

  pickUp(place) {
    // Of the pawns in Start, take the one that a move would bring out.
    const option = this.steps.options.find(({ from }) => from === place);
    const pawn = option?.hops[0]?.pawn ?? this.places.indexOf(place);
    if (pawn < 0) return this.tell("No pawn is there. Tap a pawn first.");
    const { stuck } = this.steps.refusals[pawn];
    if (stuck) return this.tell(stuck, "wrong");
    this.lift(pawn);
    const isHopeless = !option && this.turn.find === "one";
    const advice = isHopeless ? "It has no move now." : "Tap it again to put it down.";
    this.tell(`You picked up ${this.puzzle.pawns[pawn].letter || "a pawn"}. ${advice}`);
  }

  liftedOptions() {
    if (this.lifted === null) return [];
    return this.steps.options.filter(({ from }) => from === this.places[this.lifted]);
  }

  // Returns the lifted pawn's options that land on a place, or else those that slide to it.
  optionsTo(place) {
    const options = this.liftedOptions().filter(({ to }) => to.includes(place));
    const landing = options.filter(({ to }) => to[0] === place);
    return landing.length ? landing : options;
  }

  movable() {
    return this.places.filter((_, pawn) => this.steps && !this.steps.refusals[pawn].stuck);
  }

  // Returns the places to highlight. None if every move must be found, since they are the answer.
  targets() {
    return this.turn.find === "all" ? [] : this.liftedOptions().map(({ to }) => to[0]);
  }

  likelyPlaces() {
    const isAiming = this.lifted !== null && this.turn.find === "all";
    return isAiming ? [] : [...this.targets(), ...this.places];
  }

  // Moves and answers

  take(option) {
    if (!option.then) return this.choose(this.turn.choices[option.choice], option.hops);
    const from = this.places;
    this.parts.push(option);
    this.lift(null);
    this.prompt();
    this.board.play(from, [{ ...this.scene(), hops: option.hops, pause: 0 }], this.scene());
  }

  // Submits a choice. If it was made on the board, `hops` are those of the last tap, and are
  // animated instead of the whole first move, since a split's earlier parts were already shown.
  choose(choice, hops) {
    const { turn, places: from, progress } = this;
    const isRepeat = progress.found.includes(choice);
    if (choice.correct && !isRepeat) progress.accept(choice);
    this.putBack();
    if (!choice.correct && choice.line.length) this.mistake = choice;
    if (!choice.correct) this.tried.add(choice);

    // Two splits can end in one position with the pawns exchanged, and the choice tells only one.
    const isAlike = hops && `${afterHops(from, hops)}` !== `${choice.line[0].places}`;
    const alike = isAlike ? "Your move ends in the same position as this one: " : "";
    if (isRepeat) {
      this.tell(alike + findWords(choice), "", "You already have that one.");
    } else if (!choice.correct) {
      const move = this.mistake ? alike + choice.label : "";
      this.tell(`${move} ${choice.message}`, "wrong", "Not quite.");
    } else if (progress.solved) {
      this.prompt(alike);
    } else {
      const next = turn === this.turn ? `${this.tally()}.` : this.turn.prompt;
      this.tell(`${alike}${choice.message} ${next}`, "right", "Yes!");
    }
    const scenes = choice.line.map((frame, at) => ({
      places: frame.places,
      hops: at === 0 && hops ? hops : frame.hops,
      caption: frame.words,
      played: (turn.card ?? 0) + at,
      current: (turn.card ?? 0) + at,
    }));
    this.board.play(hops ? from : turn.places, scenes, this.scene());
  }

  // Buttons

  // Never takes back a right choice, so that no tap on it loses progress.
  undo() {
    if (!this.canUndo) return;
    if (this.mistake) this.mistake = null;
    else if (this.parts.length && this.lifted === null) this.parts.pop();
    else if (this.lifted === null) this.progress.undoRestart();
    this.lift(null);
    this.prompt();
  }

  hint() {
    if (this.progress.solved) return;
    this.progress.takeHint();
    this.putBack(); // a hint describes the board as the turn began
    const { hints } = this.progress;
    this.tell(hints.at(-1), "", `Hint ${hints.length} of ${this.turn.hints.length}.`);
  }

  restart() {
    this.progress.restart();
    this.panel.part(".answer").open = false;
    this.resume();
  }

  // Returns the groups of answer buttons. A button with no `press` is disabled. Each group stays
  // when the next is added below it, so that no button takes the place of one just pressed.
  buttons() {
    const { made, solved } = this.progress;
    if (!this.turn.steps) {
      const turns = new Set([...made.map(({ turn }) => turn), this.turn]);
      const choiceButton = (turn, choice) => ({
        label: choice.label,
        press: turn === this.turn && !solved && (() => this.choose(choice)),
        isRight: made.some((each) => each.choice === choice),
        isWrong: this.tried.has(choice),
      });
      return [...turns].map((turn) => ({
        heading: turn.prompt,
        buttons: turn.choices.map((choice) => choiceButton(turn, choice)),
      }));
    }
    if (solved) return [];
    // Options that reach the end of one slide from different squares need different labels.
    const landsApart = new Set(this.rivals.map(({ to }) => to[0])).size > 1;
    const rivals = this.rivals.map((option) => ({
      label: landsApart ? `${option.label}: land on ${placeName(option.to[0])}` : option.label,
      press: () => this.take(option),
    }));
    // Offer Pass even when it is illegal, since its absence would give the answer away.
    const { options, no_pass } = this.turn.steps;
    const isOpen = this.steps === this.turn.steps && !rivals.length;
    const button = (label, press) => ({ label, press: isOpen && press });
    const buttons = options
      .filter(({ from }) => !from)
      .map((option) => button(option.label, () => this.take(option)));
    if (no_pass) buttons.unshift(button("Pass", () => this.tell(no_pass, "wrong")));
    return [{ buttons }, { heading: "", buttons: rivals }];
  }

  // Display

  // Tells the player what to do next.
  prompt(alike = "") {
    const { prompt, find, steps } = this.turn;
    if (this.progress.solved) {
      const all = `You found ${this.progress.found.length > 1 ? "them all" : "the only one"}.`;
      this.tell(find === "all" ? all : alike + this.ending.message, "right", "Solved!");
    } else if (this.parts.length) {
      this.tell("Now move another pawn, for the next part of the split.");
    } else {
      const how = steps ? " To move, tap a pawn, then the square where it lands." : "";
      const back = this.progress.cleared ? " You started over. Undo brings your answers back." : "";
      this.tell(prompt + (steps === null ? " There are many ways, so use this list." : how) + back);
    }
  }

  // Leaves out how many there are to find, because that is a part of the answer.
  tally() {
    return `Found ${this.progress.found.length} so far`;
  }

  scene() {
    const { card, prompt } = this.turn;
    let caption = this.notice || (this.progress.found.length ? this.tally() : prompt);
    if (this.rivals.length) caption = "Choose with a button below \u2193";
    if (this.mistake) caption = "Press Undo to try again.";
    if (this.progress.solved) caption = "\u2605 Solved! \u2605";
    const played = (card ?? 0) + (this.ending?.line.length ?? 0);
    const current = this.ending || this.progress.solved ? null : card;
    return { places: this.places, played, current, caption };
  }

  // Shows a message, and redraws the board and the panel.
  tell(message, mood, lead) {
    const { places, lifted, refused, panel } = this;
    const [movable, targets] = [this.movable(), this.targets()];
    this.board.annotate({ places, lifted, refused, movable, targets });
    panel.say(message, mood, lead);
    panel.showProgress(this);
    panel.offer(this.buttons());
    // On a small phone the message can be out of sight, and the tap would seem to do nothing.
    const isUnseen = panel.part(".say").getBoundingClientRect().bottom > innerHeight;
    this.notice = isUnseen && (lead || mood) ? `${lead ?? "Not that."} Read below \u2193` : "";
    this.board.show(this.scene());
    this.onChange();
  }
}

function afterHops(places, hops) {
  const after = [...places];
  for (const { pawn, path } of hops) after[pawn] = path.at(-1);
  return after;
}
