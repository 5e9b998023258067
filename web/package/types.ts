/** A board, row by row. 0 is the blank. */
export type Rows = number[][];
/** Text such as `"1 0 3/4 2 5/7 8 6"`, flat cells, or rows. */
export type BoardLike = string | ArrayLike<number> | readonly ArrayLike<number>[];
/** Rows, then columns: at least 2 of each, and at most 16 cells. */
export type Size = readonly [number, number];
export type Direction = "D" | "L" | "R" | "U";
export type GoalName = "last" | "first" | "snail";

export interface Setting {
  /** `"last"` (the default), `"first"`, `"snail"`, or a board. */
  goal?: BoardLike;
  /** Without it, a flat board has its goal's size, or else is a 3x3 or a 4x4. */
  size?: Size;
}

export interface Options extends Setting {
  /** The seconds that each board's search may take. Past them, the call throws `SearchStopped`. */
  timeout?: number;
  /** Called often during a search. If it returns `false`, the call throws `SearchStopped`. */
  onProgress?: (progress: { atLeast: number; nodes: number }) => unknown;
}

export interface MoveOptions extends Options {
  /** Moves are the directions of the blank (the default), those of the tiles, or the numbers of the tiles. */
  moves?: "blank" | "tile" | "number";
}

export interface SampleOptions extends Options {
  /** The distance from the goal, or the least and the greatest. Above 9 cells, at most 60. */
  depth?: number | readonly [number, number];
  /** The same seed gives the same board everywhere. */
  seed?: number;
}

export interface LegalMove {
  tile: number;
  blankMoves: Direction;
  tileMoves: Direction;
  /** After the move. */
  board: Rows;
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
  /** The same for boards whose tiles lie end to end, with -1 for null. */
  distances(tiles: Uint8Array, options?: Options): Int16Array;
  /** The first optimal solution in alphabetical order, such as `"DRD"`, or null. */
  solve(board: BoardLike, options?: MoveOptions): string | null;
  /** Each move that starts an optimal solution. */
  bestMoves(board: BoardLike, options?: MoveOptions): string[];
  legalMoves(board: BoardLike, options?: Pick<Setting, "size">): LegalMove[];
  /** Null if the goal can be reached. It takes no search. */
  whyUnsolvable(board: BoardLike, options?: Setting): Unsolvable | null;
  /** A solvable board, uniformly at random. Above 9 cells, one at a depth is the end of a random walk. */
  sample(options?: SampleOptions): Rows;
  /** The number of boards at each distance; null above 9 cells. */
  histogram(options?: Setting): number[] | null;
  /** Any spelling of a board, as rows. */
  board(board: BoardLike, options?: Pick<Setting, "size">): Rows;
  /** The goal that these options mean, as rows. */
  goal(options?: Setting): Rows;
  /** The size that a board has by itself, or null if it needs one to be stated. */
  sizeOf(board: BoardLike): Size | null;
}
