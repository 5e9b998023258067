// The controls that start a new puzzle.
import { BoardError, type GoalName, type Rows, type Size, type Tilebase } from "../package/index.js";
import { byId, counted, make, onPress, part, say } from "./dom.js";
import { isGoalName, sizeOf, textOf, type Position } from "./position.js";

export interface Game {
  readonly position: Position;
  begin(board: Rows, goal: GoalName | Rows): void;
  scramble(depth: number): void;
}

const text = byId("text", HTMLTextAreaElement);
const sizes = byId("size", HTMLSelectElement);
const goals = byId("goal", HTMLSelectElement);
const depth = byId("depth", HTMLInputElement);

export function showError(message: string): void {
  say("error", message && `${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
  text.ariaInvalid = String(message !== "");
}

export class Setup {
  /** As it was chosen: a small board may not go so deep. */
  #depth = depth.value;

  constructor(
    private readonly tilebase: Tilebase,
    private readonly game: Game,
  ) {
    for (let rows = 2; rows <= 8; rows++) {
      for (let columns = 2; rows * columns <= 16; columns++) {
        sizes.add(new Option(`${rows} × ${columns}`, `${rows},${columns}`));
      }
    }
    sizes.onchange = () => {
      const [rows = 3, columns = 3] = sizes.value.split(",").map(Number);
      const goal = this.#goalFor([rows, columns]);
      game.begin(tilebase.goal({ goal, size: [rows, columns] }), goal);
    };
    goals.onchange = () => {
      const { board, goal } = game.position;
      game.begin(board, isGoalName(goals.value) ? goals.value : goals.value === "own" ? board : goal);
    };
    part("entry").onsubmit = (event) => {
      event.preventDefault();
      this.#enter("board");
    };
    text.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || this.#wantsAnotherRow()) return;
      event.preventDefault();
      this.#enter("board");
    };
    onPress(part("as-goal"), () => {
      this.#enter("goal");
    });
    depth.oninput = () => {
      this.#depth = depth.value;
      showDepth();
    };
    onPress(part("scramble"), () => {
      game.scramble(depth.valueAsNumber);
    });
  }

  /** `deepest` is the greatest distance, where that is known. */
  show(deepest: number | undefined): void {
    const { board, goal } = this.game.position;
    const size = sizeOf(board);
    sizes.value = size.join(",");
    goals.value = typeof goal === "string" ? goal : "kept";

    const picture = part("goal-picture");
    const tiles = this.tilebase.goal({ goal, size });
    picture.replaceChildren(...tiles.flat().map((tile) => make("span", tile === 0 ? "" : String(tile))));
    picture.style.setProperty("--columns", String(size[1]));
    picture.classList.toggle("wide", size[1] > 4);
    picture.ariaLabel = `The goal: ${tiles.map((row) => row.join(" ")).join(", ")}`;

    depth.max = String(deepest ?? (size[0] * size[1] <= 12 ? 40 : 50));
    depth.value = this.#depth;
    showDepth();
  }

  /** One's own goal serves only boards of its size. */
  #goalFor(size: Size): GoalName | Rows {
    const { goal } = this.game.position;
    return typeof goal === "string" || String(sizeOf(goal)) === String(size) ? goal : "last";
  }

  /** Flat tiles have the size on show, if they fit it. */
  #read(): Rows {
    const size = sizeOf(this.game.position.board);
    try {
      return this.tilebase.board(text.value, { size });
    } catch {
      return this.tilebase.board(text.value, { size: this.tilebase.sizeOf(text.value) ?? size });
    }
  }

  /** After a short line, Enter starts the next row, until there is a square or a board of the size on show. */
  #wantsAnotherRow(): boolean {
    const lines = text.value.split("\n");
    const last = lines.at(-1)?.trim() ?? "";
    const size = this.tilebase.sizeOf(text.value);
    const whole = size && (lines.length === 1 || size[0] === size[1] || String(size) === sizes.value);
    return !whole && /^(\S{1,4}|(\S{1,3}[ ,]+){1,4}\S{1,3})$/.test(last) && !last.includes("/");
  }

  #enter(what: "board" | "goal"): void {
    try {
      const given = this.#read();
      const { board } = this.game.position;
      if (what === "board") this.game.begin(given, this.#goalFor(sizeOf(given)));
      else this.game.begin(String(sizeOf(board)) === String(sizeOf(given)) ? board : given, given);
      say("said", `The ${what} is now ${textOf(given)}`);
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      showError(error.message);
    }
  }
}

function showDepth(): void {
  const level = ["Easy", "Medium", "Hard"][Math.floor(((depth.valueAsNumber - 1) * 3) / Number(depth.max))] ?? "";
  depth.ariaValueText = `${level}: ${counted(depth.valueAsNumber, "move")}`;
  say("depth-text", depth.ariaValueText);
}
