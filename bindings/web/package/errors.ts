/** Something is no legal board or move, or a board and its goal differ in size. */
export class BoardError extends Error {
  override name = "BoardError";
}

/** A search ran out of time, or `onProgress` stopped it. */
export class SearchStopped extends Error {
  override name = "SearchStopped";

  /**
   * @param atLeast The lower bound on the distance that it had proved.
   * @param atMost The length of some solution. It is known after a timeout above 16 cells.
   */
  constructor(
    message: string,
    readonly atLeast: number,
    readonly atMost: number | null = null,
  ) {
    super(message);
  }
}
