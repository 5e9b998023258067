// Draws a state. What was drawn before does not matter.
import type { Tilebase } from "../../package/index.js";
import { goalNames, same, sizeOf } from "../model/boards.js";
import { current, isProved, shuffleOf, start, type Game } from "../model/game.js";
import { hasReview, nextJob } from "../model/jobs.js";
import { saving } from "../model/route.js";
import { wanted, type Action, type State } from "../model/state.js";
import { counted, mistakesOf, scoreOf, sentence, verdictOf, type Verdict } from "../model/words.js";
import { drawBoard } from "./board.js";
import { byId, enable, fill, isGone, make, part, reveal, say } from "./dom.js";
import { drawEntry } from "./entry.js";
import { drawHistogram } from "./histogram.js";
import { drawScramble } from "./scramble.js";
import { drawSteps } from "./steps.js";

export function showVerdict({ kind, headline, detail }: Verdict): void {
  part("verdict").className = kind;
  say("headline", headline);
  say("detail", detail);
}

function drawMending(tilebase: Tilebase, game: Game): void {
  const why = tilebase.whyUnsolvable(current(game).board, { goal: game.goal });
  const offer = (label: string, action: Action): HTMLElement => {
    const button = make("button", label);
    button.dataset.action = JSON.stringify(action);
    return button;
  };
  say("reason", why ? sentence(why.reason) : "");
  fill("offers", JSON.stringify(why), () =>
    why
      ? [
          offer(`Swap ${why.swap[0]} and ${why.swap[1]}`, { kind: "begin", board: why.swapped }),
          ...why.goals.map((goal) => offer(`Use the goal “${goalNames[goal]}”`, { kind: "goal", goal })),
        ]
      : [],
  );
}

function statusOf(state: State): string {
  const { game, halted, mode } = state;
  const here = current(game);
  const job = wanted(state);
  if (mode.kind === "scramble") return "Scrambling…";
  if (halted) return `The search failed. ${halted}`;
  if (halted === "" && nextJob(game)) return "The search is stopped.";
  if (!job && saving(game) > 0) return "A shorter solution is on offer.";
  if (!job) return !here.route?.length ? "" : isProved(here) ? "Tap a step to go there." : "A shorter solution may exist.";
  if (job.kind === "rate") return "Rating each move…";
  if (same(job.puzzle.board, here.board)) return "Looking for a shorter solution…";
  return same(job.puzzle.board, start(game).board) ? "Searching from the start…" : "Reviewing your moves…";
}

function drawSearch(state: State): void {
  const isSearching = wanted(state) !== undefined;
  say("status", statusOf(state));
  part("status").classList.toggle("failed", Boolean(state.halted));
  reveal("search", isSearching || (state.halted !== undefined && nextJob(state.game) !== undefined));
  say("search", isSearching ? "Stop" : "Search on");
  part("search").dataset.action = JSON.stringify({ kind: isSearching ? "stop" : "resume" } satisfies Action);
}

function drawReview(game: Game): void {
  reveal("review", hasReview(game));
  const mistakes = hasReview(game) ? mistakesOf(game) : [];
  fill("mistakes", mistakes.join(), () => mistakes.map((line) => make("li", line)));
  reveal("mistakes", mistakes.length > 0);
  const summary = mistakes.length > 0 ? "Every other move led closer." : "Every move led closer: a perfect game.";
  const shuffle = shuffleOf(game) > 0 ? `The shuffle took ${counted(shuffleOf(game), "move")}. ` : "";
  say("summary", game.positions.every(isProved) ? shuffle + summary : "Some moves are not yet rated.");
}

export function draw(tilebase: Tilebase, state: State): void {
  const { game, mode } = state;
  const focus = document.activeElement;
  const { route } = current(game);
  const isShown = mode.kind !== "lost";

  showVerdict(mode.kind === "lost" ? { kind: "other", headline: "This link holds no puzzle", detail: mode.why } : verdictOf(game));
  reveal("example", !isShown);
  for (const id of ["board", "game"]) reveal(id, isShown);
  reveal("earlier", state.hasEarlier);
  reveal("transport", isShown && route !== undefined);
  reveal("mend", isShown && route === undefined);
  reveal("solution", isShown && (route !== undefined || mode.kind === "scramble" || Boolean(state.halted)));
  say("said", state.notice ?? state.spoken ?? "");
  say("autoplay", mode.kind === "autoplay" ? "Pause" : "Play all");
  say("score", scoreOf(game));
  for (const id of ["undo", "restart"]) enable(part(id), game.positions.length > 1);
  byId("metric", HTMLInputElement).checked = game.metric === "multi";

  const counts = tilebase.histogram({ goal: game.goal, size: sizeOf(game.target), metric: game.metric });
  drawMending(tilebase, game);
  drawSteps(state);
  drawSearch(state);
  drawReview(game);
  drawScramble(tilebase, state);
  if (byId("entry", HTMLDialogElement).open) drawEntry(tilebase, state);
  drawHistogram(isShown ? counts : null, route?.length);
  drawBoard(tilebase, game);
  if (focus && isGone(focus)) part("board").focus({ preventScroll: true });
}
