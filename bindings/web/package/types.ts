/** A board, row by row. 0 is the blank. */
export type Rows = number[][];
/** A tile, or the blank: 0, null, or what the option `blank` says. */
export type Cell = number | string | null;
/** Text such as `"1 0 3/4 2 5/7 8 6"`, flat cells, or rows. */
export type BoardLike = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];
/** Rows, then columns: 2 to 100 of each. */
export type Size = readonly [number, number];
export type Direction = "D" | "L" | "R" | "U";
export type GoalName = "last" | "first" | "snail";
export type Metric = "single" | "multi";
/** Moves as an answer may give them: `"DRD"`, `"down, right"`, or a list of them. */
export type Path = string | ArrayLike<string | number>;
/** A message of a chat. With `extract`, only the assistant's are read. */
export interface Message {
  role: string;
  content?: string | readonly object[] | null;
}

export interface Setting {
  /** `"last"` (the default), `"first"`, `"snail"`, or a board. */
  goal?: BoardLike | undefined;
  /** Rows, then columns. Without it, a flat board has its goal's size, or else is a square. */
  size?: readonly number[] | undefined;
  /** One more spelling of the blank, such as -1, 9 or `"?"`. With -1 or the highest, tiles may count from 0. */
  blank?: number | string | undefined;
  /** In `"multi"`, a slide of several tiles is one move, such as `"R2"`. */
  metric?: Metric | undefined;
}

export interface Options extends Setting {
  /** The seconds that each board's search may take; for a proof above 16 cells, 5 by default. */
  timeout?: number | undefined;
  /** Called often during a search. If it returns `false`, the call throws `SearchStopped`. */
  onProgress?: ((progress: { atLeast: number; nodes: number }) => unknown) | undefined;
}

export interface DistancesOptions extends Options {
  /** The value for a board whose time runs out, in place of `SearchStopped`. */
  unknown?: number | undefined;
}

export interface MoveOptions extends Options {
  /** Moves are the directions of the blank (the default), those of the tiles, or the numbers of the tiles. */
  moves?: "blank" | "tile" | "number" | undefined;
}

export interface SolveOptions extends MoveOptions {
  /** The moves lead from the goal to the board. */
  reverse?: boolean | undefined;
}

export interface QuickOptions extends SolveOptions {
  /** From 1 to 4, and 2 by default. Each is about ten times the work of the last, and is never longer. */
  effort?: number | undefined;
}

export interface CheckOptions extends MoveOptions {
  /** A bare distance other than -1 does not count. */
  requireMoves?: boolean | undefined;
  /** Any moves that reach the goal are right, and nothing is searched for. */
  any?: boolean | undefined;
  /** The same, for no more moves than this. */
  maxMoves?: number | undefined;
  /** The answer is somewhere in a longer text, or in a list of a game's turns or of a chat's messages. */
  extract?: boolean | undefined;
  /** It is a solution board by board, as a text or as a list of boards. */
  trace?: boolean | undefined;
  /** The grade has the distance after each move. */
  review?: boolean | undefined;
}

export interface SampleOptions extends Options {
  /** The distance from the goal, or the least and the greatest. */
  depth?: number | readonly number[] | undefined;
  /** The same seed gives the same boards everywhere. */
  seed?: number | undefined;
  /** Only boards that cannot reach the goal. */
  unsolvable?: boolean | undefined;
}

export interface SamplesOptions extends SampleOptions {
  /** The count is of each depth, from the least up. Where there are fewer, it draws all. */
  perDepth?: boolean | undefined;
}

export interface ReadOptions extends Pick<Setting, "size" | "blank"> {
  /** Boards come in twos: a start, then its goal. */
  pairs?: boolean | undefined;
}

/** A puzzle of a text, with the goal that the text gives it, if any; or else what is wrong there. */
export type Reading = { line: number } & (
  { board: Rows; goal: Rows | null; error: null } | { board: null; goal: null; error: string }
);

export interface LegalMove {
  /** The farthest that slides. */
  tile: number;
  blankMoves: Direction;
  tileMoves: Direction;
  /** In the multi-tile metric, how many tiles slide. */
  count?: number;
  /** After the move. */
  board: Rows;
}

/** A solution that need not be the shortest. */
export interface QuickSolution {
  moves: string;
  length: number;
  /** A proved lower bound. A solution of just this length is optimal. */
  atLeast: number;
}

/** The textbook's heuristics. None counts the blank, or exceeds the distance. */
export interface Estimates {
  misplaced: number;
  manhattan: number;
  /** Manhattan distance, plus 2 for each tile that must leave its row or column to let others pass. */
  linearConflict: number;
}

export interface Grade {
  puzzle: Rows;
  goal: Rows;
  /** The puzzle's; -1 if it cannot reach the goal, and null if it was not sought or not found in time. */
  distance: number | null;
  verdict: "right" | "wrong_distance" | "longer" | "unfinished" | "illegal" | "no_moves" | "unreadable" | "missing";
  /** The number of moves given, or the distance claimed. */
  length: number | null;
  /** The first move, from 1, that is illegal or comes no closer to the goal. */
  firstMistake: number | null;
  /** The distance after the last legal move. */
  left: number | null;
  /** Why the answer could not be read, or graded in full. */
  error: string | null;
  /** With `extract`: the text that was graded. */
  answer: string | null;
  /** With `review`, if the answer is moves: the distance before the first, and after each legal one. */
  distances: number[] | null;
}

export interface Unsolvable {
  /** For a person. */
  reason: string;
  /** Two tiles whose swap mends it, and the board after that. */
  swap: [number, number];
  swapped: Rows;
  /** The named goals that it can reach as it is. */
  goals: GoalName[];
}

/** Every call returns its answer directly. Above 9 cells that takes a search, so a page should call it in a worker. */
export interface Tilebase {
  /** The fewest moves, or null if the goal cannot be reached. */
  distance(board: BoardLike, options?: Options): number | null;
  /** The same with -1 for null: for an array of boards, or for their tiles end to end in a typed array. */
  distances(boards: readonly BoardLike[] | (ArrayBufferView & ArrayLike<number>), options?: DistancesOptions): Int16Array;
  /** For the single-tile metric. It takes no search. */
  estimate(board: BoardLike, options?: Setting): Estimates;
  /** Can the board reach the goal? It takes no search. */
  solvable(board: BoardLike, options?: Setting): boolean;
  /** The first optimal solution in alphabetical order, such as `"DRD"`, or null. */
  solve(board: BoardLike, options?: SolveOptions): string | null;
  /** A short solution for a board of any size, or null. Past a timeout, it is the best so far. */
  quickSolve(board: BoardLike, options?: QuickOptions): QuickSolution | null;
  /** Each move that starts an optimal solution. */
  bestMoves(board: BoardLike, options?: MoveOptions): string[];
  /** Grades a distance or moves, read as `tilebase check` reads them. */
  check(board: BoardLike, answer: Path | number | readonly BoardLike[] | readonly Message[] | null, options?: CheckOptions): Grade;
  legalMoves(board: BoardLike, options?: Setting): LegalMove[];
  /** The board after some moves. The `BoardError` for an illegal one names it. */
  play(board: BoardLike, path: Path, options?: MoveOptions): Rows;
  /** The same, move by move. */
  steps(board: BoardLike, path: Path, options?: MoveOptions): LegalMove[];
  /** Null if the goal can be reached. It takes no search. */
  whyUnsolvable(board: BoardLike, options?: Setting): Unsolvable | null;
  /** A solvable board, uniformly at random. Above 9 cells, one at a depth is the end of a random walk. */
  sample(options?: SampleOptions): Rows;
  /** So many that differ. */
  samples(count: number, options?: SamplesOptions): Rows[];
  /** The number of boards at each distance; null above 9 cells. */
  histogram(options?: Setting): number[] | null;
  /** Any spelling of a board, as rows. */
  board(board: BoardLike, options?: Setting): Rows;
  /** The puzzles in the text of a file, as the command line reads it. */
  read(text: string, options?: ReadOptions): Reading[];
  /** The goal that these options mean, as rows. */
  goal(options?: Setting): Rows;
  /** The size that a board has by itself, or null if it needs one to be stated. */
  sizeOf(board: BoardLike, options?: Pick<Setting, "blank">): Size | null;
}
