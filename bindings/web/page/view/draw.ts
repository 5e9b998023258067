// Draws a state. What was drawn before does not matter.
import type { Tilebase } from "../../package/index.js";
import { goalNames, same, sizeOf } from "../model/boards.js";
import { current, isProved, start, stepsOf, type Game } from "../model/game.js";
import { hasReview, nextJob } from "../model/jobs.js";
import { wanted, type Action, type State } from "../model/state.js";
import { arrows, mistakesOf, moveText, scoreOf, sentence, verdictOf, ways, type Verdict } from "../model/words.js";
import { drawBoard } from "./board.js";
import { byId, enable, fill, isGone, make, part, reveal, say } from "./dom.js";
import { drawHistogram } from "./histogram.js";
import { drawSetup } from "./setup.js";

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

function drawSteps(game: Game): void {
  const steps = stepsOf(current(game).route);
  fill("steps", steps.map(moveText).join(), () =>
    steps.map((step, i) => {
      const item = make("li");
      const arrow = make("span", arrows[step.tileMoves]);
      arrow.ariaHidden = "true";
      item.append(make("i", "Slide "), `${step.tile} `, make("i", `${ways[step.tileMoves]} `), arrow);
      if (i === 0) item.ariaCurrent = "step";
      return item;
    }),
  );
  reveal("steps", steps.length > 0);
  for (const id of ["copy", "forward", "autoplay"]) enable(part(id), steps.length > 0);
}

function statusOf(state: State): string {
  const { game, halted, mode } = state;
  const here = current(game);
  const job = wanted(state);
  if (mode.kind === "scramble") return "Scrambling…";
  if (halted) return `The search failed. ${halted}`;
  if (halted === "" && nextJob(game)) return "The search is stopped.";
  if (!job) return !here.route?.length ? "No move is needed." : isProved(here) ? "Push these tiles, in turn." : "A shorter solution may exist.";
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
  say("summary", game.positions.every(isProved) ? summary : "Some moves are not yet rated.");
}

export function draw(tilebase: Tilebase, state: State): void {
  const { game, mode } = state;
  const focus = document.activeElement;
  const { route } = current(game);
  const isShown = mode.kind !== "lost";
  const arranging = mode.kind === "arrange";

  showVerdict(mode.kind === "lost" ? { kind: "other", headline: "This link holds no puzzle", detail: mode.why } : verdictOf(game));
  reveal("example", !isShown);
  for (const id of ["board", "game"]) reveal(id, isShown);
  reveal("arranging", arranging);
  reveal("transport", isShown && !arranging && route !== undefined);
  reveal("mend", isShown && !arranging && route === undefined);
  reveal("solution", isShown && !arranging && (route !== undefined || mode.kind === "scramble" || Boolean(state.halted)));
  say("notice", state.notice ?? "");
  say("said", state.spoken ?? "");
  say("autoplay", mode.kind === "autoplay" ? "Pause" : "Play all");
  say("score", scoreOf(game));
  for (const id of ["undo", "restart"]) enable(part(id), game.positions.length > 1);
  part("arrange").ariaPressed = String(arranging);
  byId("metric", HTMLInputElement).checked = game.metric === "multi";

  const counts = tilebase.histogram({ goal: game.goal, size: sizeOf(game.target), metric: game.metric });
  drawMending(tilebase, game);
  drawSteps(game);
  drawSearch(state);
  drawReview(game);
  drawSetup(state, counts);
  drawHistogram(isShown ? counts : null, route?.length);
  drawBoard(tilebase, state);
  if (focus && isGone(focus)) part("board").focus({ preventScroll: true });
}
