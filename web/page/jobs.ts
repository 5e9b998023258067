// The work that may take long. It is the same on the page's thread and in the worker.
import type { GoalName, Rows, Size, Tilebase } from "../package/index.js";

export type Job = { goal: GoalName | Rows; size: Size } & (
  { kind: "rate"; board: Rows; wantsPath: boolean } | { kind: "scramble"; depth: number }
);

export type Report =
  | { kind: "progress"; atLeast: number; nodes: number }
  | { kind: "path"; moves: string }
  | { kind: "best"; moves: string[] }
  | { kind: "scrambled"; board: Rows }
  | { kind: "failed"; message: string }
  | { kind: "done" };

export function work(tilebase: Tilebase, job: Job, send: (report: Report) => void): void {
  let total = 0;
  let due = 0;
  const onProgress = ({ atLeast, nodes }: { atLeast: number; nodes: number }): void => {
    total += nodes;
    due ||= performance.now() + 100;
    if (performance.now() < due) return;
    due = performance.now() + 100;
    send({ kind: "progress", atLeast, nodes: total });
  };
  const options = { goal: job.goal, size: job.size, onProgress };
  try {
    if (job.kind === "scramble") {
      send({ kind: "scrambled", board: tilebase.sample({ ...options, depth: job.depth }) });
    } else {
      if (job.wantsPath) send({ kind: "path", moves: tilebase.solve(job.board, options) ?? "" });
      send({ kind: "best", moves: tilebase.bestMoves(job.board, options) });
    }
  } catch (error) {
    send({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
  send({ kind: "done" });
}
