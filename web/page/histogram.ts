import { counted, make, part, say, withCommas } from "./dom.js";

/** The boards at each distance, with this one's marked. */
export function showHistogram(counts: number[] | null, distance: number | undefined): void {
  part("rarity").hidden = counts === null || distance === undefined;
  if (counts === null || distance === undefined) return;
  const most = Math.max(...counts);
  const bars = counts.map((count, depth) => {
    const bar = make("span");
    bar.style.setProperty("--share", String(count / most));
    bar.title = `${counted(depth, "move")}: ${counted(count, "board")}`;
    bar.classList.toggle("here", depth === distance);
    return bar;
  });
  part("histogram").replaceChildren(...bars);
  const sum = (some: number[]): string => withCommas(some.reduce((a, b) => a + b, 0));
  say("deepest", counted(counts.length - 1, "move"));
  say("share", `Of the ${sum(counts)} boards that can be solved, ${sum(counts.slice(0, distance))} take fewer moves.`);
}
