// What each tap and button does. Every verdict and reason is looked up in the puzzle's data.

class Solver {
  constructor(section, puzzle, progress, onChange) {
    Object.assign(this, { puzzle, progress, onChange });
    this.board = new Board(section, puzzle);
    this.panel = new Panel(section, puzzle);
    this.panel.part(".undo").onclick = () => this.undo();
    this.panel.part(".hint").onclick = () => this.hint();
    this.panel.part(".restart").onclick = () => this.restart();
    listen(this.board, this);
    this.beginTurn();
    this.prompt();
  }

  get turn() {
    return this.progress.turn;
  }

  // What can be tapped now, or nothing if the board is only there to be looked at.
  get steps() {
    if (this.progress.solved || this.mistake) return null;
    return this.parts.at(-1)?.then ?? this.turn.steps;
  }

  get canUndo() {
    const isMidMove = this.lifted !== null || this.parts.length > 0;
    return isMidMove || this.mistake !== null || this.progress.canGoBack;
  }

  // The choice whose line stays on the board: a mistake, or the one that solved the puzzle.
  get ending() {
    const isWon = this.progress.solved && this.turn.find === "one";
    return this.mistake ?? (isWon ? this.progress.found[0] : null);
  }

  // Where each pawn stands, once any move that is being played has ended.
  get places() {
    const hops = this.parts.flatMap((part) => part.hops);
    return this.ending?.line.at(-1)?.places ?? afterHops(this.turn.places, hops);
  }

  beginTurn() {
    this.parts = []; // the options taken so far in a split
    this.mistake = null; // the wrong choice whose refutation is on the board
    this.tried = new Set(); // the wrong choices among the buttons
    this.lift(null);
  }

  lift(pawn) {
    this.lifted = pawn;
    this.rivals = []; // the options that the last tap could mean
    this.refused = null; // the place that the last tap was refused
  }

  // Taps

  tap(place) {
    if (this.mistake) return this.undo();
    if (!this.steps) return;
    const meant = this.optionsTo(place);
    if (meant.length === 1) return this.take(meant[0]);
    if (meant.length) {
      this.rivals = meant;
      return this.tell("Which do you mean?");
    }
    if (this.lifted === null) return this.pickUp(place);
    if (place === this.places[this.lifted]) return this.undo();
    // A pawn that is in the way gets its reason first, and is picked up by a second tap.
    const refusal = this.steps.refusals[this.lifted];
    const isInTheWay = refusal.blocked?.includes(place) && place !== this.refused;
    if (this.movable().includes(place) && !isInTheWay) return this.pickUp(place);
    const special = refusal.special.find(({ places }) => places.includes(place));
    [this.rivals, this.refused] = [[], place];
    this.tell((special?.message ?? refusal.usual).replace("{square}", squareName(place)), "wrong");
  }

  pickUp(place) {
    // Of the pawns in Start, take the one that a move would bring out.
    const option = this.steps.options.find(({ from }) => from === place);
    const pawn = option?.hops[0]?.pawn ?? this.places.indexOf(place);
    if (pawn < 0) return this.tell("No pawn is there. Tap one of your pawns first.");
    const { stuck } = this.steps.refusals[pawn];
    if (stuck) return this.tell(stuck, "wrong");
    this.lift(pawn);
    const { letter } = this.puzzle.pawns[pawn];
    const isHopeless = !option && this.turn.find === "one";
    const advice = isHopeless ? "It has no move now. Try another pawn." : "Where does it land?";
    this.tell(`You picked up ${letter}. ${advice}`);
  }

  liftedOptions() {
    if (this.lifted === null) return [];
    return this.steps.options.filter(({ from }) => from === this.places[this.lifted]);
  }

  // The options that land on a place, or else those that slide to it.
  optionsTo(place) {
    const options = this.liftedOptions().filter(({ to }) => to.includes(place));
    const landing = options.filter(({ to }) => to[0] === place);
    return landing.length ? landing : options;
  }

  movable() {
    return this.places.filter((_, pawn) => this.steps && !this.steps.refusals[pawn].stuck);
  }

  // Where every move has to be found, the targets are the answer, and stay hidden.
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

  // `hops` are those of the last tap, which take the place of the line's first move.
  choose(choice, hops) {
    const { turn, places: from, progress, tried } = this;
    const isRepeat = progress.found.includes(choice);
    if (choice.correct && !isRepeat) progress.accept(choice);
    this.beginTurn();
    if (turn === this.turn) this.tried = tried;
    if (!choice.correct && choice.line.length) this.mistake = choice;
    if (!choice.correct) this.tried.add(choice);

    if (isRepeat) {
      this.tell(findWords(choice), "", "You already have that one.");
    } else if (!choice.correct) {
      this.tell(`${this.mistake ? choice.label : ""} ${choice.message}`, "wrong", "Not quite.");
    } else if (progress.solved) {
      this.prompt();
    } else {
      const next = turn === this.turn ? `${this.tally()}.` : this.turn.prompt;
      this.tell(`${choice.message} ${next}`, "right", "Yes!");
    }
    if (progress.solved || this.mistake) scrollTo(0, 0); // the buttons may be below the board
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

  undo() {
    if (!this.canUndo) return;
    if (this.mistake) this.mistake = null;
    else if (this.parts.length && this.lifted === null) this.parts.pop();
    else if (this.lifted === null) this.progress.goBack();
    this.lift(null);
    this.prompt();
  }

  hint() {
    this.progress.takeHint();
    const number = this.progress.hints;
    this.tell(this.puzzle.hints[number - 1], "", `Hint ${number}.`);
  }

  restart() {
    this.progress.restart();
    this.panel.part(".answer").open = false;
    this.beginTurn();
    this.prompt();
  }

  buttons() {
    const landsApart = new Set(this.rivals.map(({ to }) => to[0])).size > 1; // on one slide
    const optionButton = (option) => ({
      label: landsApart ? `${option.label}: land on ${placeName(option.to[0])}` : option.label,
      press: () => this.take(option),
    });
    if (this.progress.solved) return [];
    if (this.mistake) return [{ label: "Try again", press: () => this.undo() }];
    if (this.rivals.length) return this.rivals.map(optionButton);
    if (!this.steps) {
      const found = this.progress.found;
      return this.turn.choices.map((choice) => ({
        label: choice.label,
        press: () => this.choose(choice),
        mood: found.includes(choice) ? "right" : this.tried.has(choice) ? "wrong" : "",
      }));
    }
    // Pass is there even when it is not legal, or else it would give the answer away.
    const { options, no_pass } = this.steps;
    const pass = no_pass ? [{ label: "Pass", press: () => this.tell(no_pass, "wrong") }] : [];
    return [...options.filter(({ from }) => !from).map(optionButton), ...pass];
  }

  // Showing

  // Say what to do now.
  prompt() {
    const { prompt, find, steps } = this.turn;
    if (this.progress.solved) {
      const all = `You found ${this.progress.found.length > 1 ? "them all" : "the only one"}.`;
      this.tell(find === "all" ? all : this.ending.message, "right", "Solved!");
    } else if (this.parts.length) {
      this.tell("Now use the rest of the 7 with another pawn.");
    } else if (steps) {
      this.tell(`${prompt} Tap a pawn, then the square where it lands.`);
    } else {
      this.tell(steps === null ? `${prompt} There are many ways, so use this list.` : prompt);
    }
  }

  tally() {
    return `Found ${this.progress.found.length} of ${this.progress.rightChoices.length}`;
  }

  scene() {
    const { card, find, prompt } = this.turn;
    let caption = find === "all" ? this.tally() : prompt;
    if (this.mistake) caption = "Tap to try again.";
    if (this.progress.solved) caption = "\u2605 Solved! \u2605";
    const played = (card ?? 0) + (this.ending?.line.length ?? 0);
    const current = this.ending || this.progress.solved ? null : card;
    return { places: this.places, played, current, caption };
  }

  // Show a message, and bring everything else up to date.
  tell(message, mood, lead) {
    const { places, lifted, refused } = this;
    const story = this.mistake?.line.map((frame) => frame.words) ?? [];
    this.board.show(this.scene());
    const [movable, targets] = [this.movable(), this.targets()];
    this.board.annotate({ places, lifted, refused, movable, targets });
    this.panel.say(message, mood, lead);
    this.panel.showProgress(this.progress, this.canUndo, story.length > 1 ? story : []);
    this.panel.offer(this.buttons());
    this.onChange();
  }
}

function afterHops(places, hops) {
  const after = [...places];
  for (const { pawn, path } of hops) after[pawn] = path.at(-1);
  return after;
}
