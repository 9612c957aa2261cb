// @ts-check

/**
 * @typedef {"L" | "R" | "chance" | "end"} Owner
 * @typedef {{Label: string, Owner: Owner, Lower: number, Upper: number, Options: number[], Amounts: number[], Best: number}} State
 * @typedef {Record<number, State>} States by their numbers
 * @typedef {{Known: States, Service: string, Discount: number, Rules: string, Styles: string}} Data
 * @typedef {{answer?: States, error?: {name: string, message: string}}} Result neither, if the service is gone
 */

/**
 * A state that play has reached.
 * @typedef {object} Visit
 * @property {number} state
 * @property {number} score what Left has been paid so far
 * @property {number} factor by which the discount has shrunk all that follows
 * @property {string} cause who made the move to it
 */

/** How many moves the solver and the dice make in a row before they wait, since play may be endless. */
const MAX_RUN = 200;

const SHOWN_MOVES = 8;

const NO_KERNEL = "This board needs its notebook's running kernel, in JupyterLab. Run its cell again there.";

const LAYOUT = `
  <div class="hg-bar">
    <label>You play <select class="hg-side"><option value="L">Left</option><option value="R">Right</option></select></label>
    <label><input type="checkbox" class="hg-hints">Hints</label>
    <button type="button" class="hg-undo">Undo</button>
    <button type="button" class="hg-restart">Restart</button>
  </div>
  <div class="hg-position hg-label"></div>
  <div class="hg-status" role="status" tabindex="-1"></div>
  <div class="hg-help"></div>
  <div class="hg-options" role="group" aria-label="Your options"></div>
  <div class="hg-line"></div>
  <div class="hg-rules"></div>`;

/** @param {number} x */
const numeral = (x) => String(Number(x.toPrecision(6))).replace(/^-/, "−");

/** @param {number} probability */
function odds(probability) {
  const inverse = 1 / probability;
  return Math.abs(inverse - Math.round(inverse)) < 1e-9 ? `1 in ${Math.round(inverse)}` : `${numeral(100 * probability)}%`;
}

/**
 * Returns the index of an option, drawn at random.
 * @param {number[]} probabilities
 */
function throwDice(probabilities) {
  let rest = Math.random();
  const drawn = probabilities.findIndex((probability) => (rest -= probability) < 0);
  return drawn < 0 ? probabilities.length - 1 : drawn; // their sum may round to just below 1
}

/**
 * Makes an element that holds some text, which is never markup.
 * @param {string} tag
 * @param {string} className
 * @param {string} textContent
 */
const textElement = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });

/** A play against the solver and the dice. It knows nothing of the page. */
class ScoredPlay {
  /**
   * @param {Data} data
   * @param {string} you "L" or "R"
   */
  constructor(data, you) {
    this.data = data;
    this.you = you;
    /** @type {Visit[]} */
    this.line = [{ state: 0, score: 0, factor: 1, cause: "start" }];
  }

  get now() {
    return this.line[this.line.length - 1];
  }

  get state() {
    return this.data.Known[this.now.state];
  }

  /** Whether some option of the present state has yet to come from the kernel. */
  lacksOptions() {
    return this.state.Options.some((option) => !(option in this.data.Known));
  }

  /** Whether the solver or chance is to move. */
  isAutomatic() {
    return this.state.Owner !== this.you && this.state.Owner !== "end";
  }

  /**
   * Returns where an option leads, without moving there.
   * @param {number} index
   * @returns {Visit}
   */
  after(index) {
    const { Owner, Options, Amounts } = this.state;
    const { score, factor } = this.now;
    const paid = Owner === "chance" ? 0 : Amounts[index];
    const mover = Owner === this.you ? "you" : "solver";
    const cause = Owner === "chance" ? `chance, ${odds(Amounts[index])}` : mover + (paid === 0 ? "" : `, paying ${numeral(paid)}`);
    return { state: Options[index], score: score + factor * paid, factor: factor * this.data.Discount, cause };
  }

  /** @param {number} index */
  move(index) {
    this.line.push(this.after(index));
  }

  /** Makes the moves of the solver and of chance, as far as they are known. */
  advance() {
    for (let run = 0; run < MAX_RUN && this.isAutomatic() && !this.lacksOptions(); run++) {
      this.move(this.state.Owner === "chance" ? throwDice(this.state.Amounts) : this.state.Best);
    }
  }

  /** The index in the line of the state from which you last moved, or -1. */
  lastMove() {
    return this.line.slice(0, -1).map(({ state }) => this.data.Known[state].Owner === this.you).lastIndexOf(true);
  }

  undo() {
    this.line.length = this.lastMove() + 1;
  }

  /**
   * Writes what Left can expect in all, with best play from a visit on.
   * @param {Visit} visit
   */
  prospect({ state, score, factor }) {
    const { Lower, Upper } = this.data.Known[state];
    const ends = [Lower, Upper].map((value) => numeral(score + factor * value));
    return [...new Set(ends)].join(" to ");
  }

  status() {
    if (this.state.Owner === "end") return `The game is over. Left is paid ${this.prospect(this.now)}.`;
    if (this.lacksOptions()) return "Asking the kernel…";
    if (this.isAutomatic()) return "Play goes on without you, perhaps for ever.";
    const score = this.now.score === 0 ? "" : ` Left has been paid ${numeral(this.now.score)} so far.`;
    return `Your move, as ${this.you === "L" ? "Left" : "Right"}.${score}`;
  }
}

/** The controls. */
class ScoredTable {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.element = textElement("div", "hg-play", "");
    this.element.innerHTML = LAYOUT;
    this.side = /** @type {HTMLSelectElement} */ (this.part("side"));
    this.hints = /** @type {HTMLInputElement} */ (this.part("hints"));
    this.part("rules").textContent = data.Rules;
    this.side.value = data.Known[0].Owner === "R" ? "R" : "L";
    this.play = new ScoredPlay(data, this.side.value);
    this.withdrawal = new AbortController();
    this.side.onchange = this.part("restart").onclick = () => {
      this.play = new ScoredPlay(data, this.side.value);
      this.proceed();
    };
    this.hints.onchange = () => this.show();
    this.part("undo").onclick = () => {
      this.play.undo();
      this.proceed();
    };
    // The second click of a double click would land on the next position.
    this.part("options").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (this.element.querySelector(`.hg-${name}`));
  }

  /** Plays on until you are to move, and asks the kernel for what that needs. */
  proceed() {
    this.withdrawal.abort();
    this.play.advance();
    this.show();
    if (this.play.lacksOptions()) this.ask();
  }

  /** Raises a question as an event, which JupyterLab's extension takes to the kernel. */
  ask() {
    this.withdrawal = new AbortController();
    const { signal } = this.withdrawal;
    const finish = (/** @type {Result} */ { answer, error }) => {
      if (signal.aborted) return;
      if (answer) {
        Object.assign(this.data.Known, answer);
        this.proceed();
        return;
      }
      this.part("status").textContent = error ? `The solver failed. ${error.name}: ${error.message}` : NO_KERNEL;
      this.part("options").replaceChildren(this.button("Try again", () => {}));
    };
    const detail = { service: this.data.Service, question: { State: this.play.now.state }, signal, progress: () => {}, finish };
    const isUnheard = this.element.dispatchEvent(new CustomEvent("hypergame-question", { bubbles: true, cancelable: true, detail }));
    if (isUnheard) finish({});
  }

  /**
   * Returns a button that does something and then plays on.
   * @param {string} text
   * @param {() => void} action
   */
  button(text, action) {
    const button = textElement("button", "hg-option", "");
    button.append(textElement("span", "hg-label", text.length > 200 ? `${text.slice(0, 200)}…` : text));
    button.onclick = () => {
      action();
      this.proceed();
      (this.part("option") ?? this.part("status")).focus({ preventScroll: true });
    };
    return button;
  }

  /** @param {number} index of one of your options */
  optionButton(index) {
    const { play } = this;
    const { Options, Amounts, Best } = play.state;
    const button = this.button(this.data.Known[Options[index]].Label, () => play.move(index));
    if (Amounts[index] !== 0) button.append(textElement("span", "hg-hint", `pays ${numeral(Amounts[index])}`));
    if (this.hints.checked) button.append(textElement("span", `hg-hint hg-${index === Best ? "win" : "draw"}`, play.prospect(play.after(index))));
    return button;
  }

  show() {
    const { play } = this;
    const isYours = play.state.Owner === play.you && !play.lacksOptions();
    const buttons = isYours ? play.state.Options.map((_, index) => this.optionButton(index)) : [];
    if (play.isAutomatic() && !play.lacksOptions()) buttons.push(this.button("Go on", () => {}));
    this.part("options").replaceChildren(...buttons);
    this.part("position").textContent = play.state.Label;
    this.part("status").textContent = play.status();
    this.part("help").textContent = isYours && this.hints.checked ? "A hint is what Left can then expect in all. The solver's choice is blue." : "";
    this.part("undo").toggleAttribute("disabled", play.lastMove() < 0);

    const recent = play.line.slice(1).slice(-SHOWN_MOVES);
    const line = this.part("line");
    line.replaceChildren(recent.length < play.line.length - 1 ? "…" : "");
    for (const { state, cause } of recent) line.append(` → ${cause}: `, textElement("span", "hg-label", this.data.Known[state].Label));
  }
}

/**
 * @param {HTMLElement} root
 * @param {Data} data
 */
function upgrade(root, data) {
  const table = new ScoredTable(data);
  root.replaceChildren(textElement("style", "", data.Styles), table.element);
  table.proceed(); // only now can a question reach the page
}
