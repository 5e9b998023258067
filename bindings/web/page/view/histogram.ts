import { counted, withCommas } from "../model/words.js";
import { fill, make, reveal, say } from "./dom.js";

/** The boards at each distance, with this one's marked. */
export function drawHistogram(counts: number[] | null, distance: number | undefined): void {
  reveal("rarity", counts !== null && distance !== undefined);
  if (counts === null || distance === undefined) return;
  const most = Math.max(...counts);
  fill("histogram", `${counts.join()} ${distance}`, () =>
    counts.map((count, depth) => {
      const bar = make("span");
      bar.style.setProperty("--share", String(count / most));
      bar.title = `${counted(depth, "move")}: ${counted(count, "board")}`;
      bar.classList.toggle("here", depth === distance);
      return bar;
    }),
  );
  const sum = (some: number[]): string => withCommas(some.reduce((a, b) => a + b, 0));
  say("deepest", counted(counts.length - 1, "move"));
  say("share", `Of the ${sum(counts)} boards that can be solved, ${sum(counts.slice(0, distance))} take fewer moves.`);
}
