import type { Tilebase } from "../package/index.js";
import { work, type Job, type Report } from "./jobs.js";

interface Task {
  job: Job;
  hear: (report: Report) => void;
}

/** Does one job at a time. A new job drops the one before, which is not heard from again. */
export class Searcher {
  #worker: Worker | undefined;
  #running: Task | undefined;
  #wanted: Task | undefined;

  constructor(private readonly tilebase: Tilebase) {}

  drop(): void {
    this.#wanted = undefined;
  }

  start(job: Job, hear: (report: Report) => void): void {
    this.drop();
    if (job.size[0] * job.size[1] <= 9) {
      work(this.tilebase, job, hear); // A look-up, which is heard before this returns.
    } else {
      this.#wanted = { job, hear };
      this.#next();
    }
  }

  #next(): void {
    if (this.#running || !this.#wanted) return;
    this.#running = this.#wanted;
    this.#worker ??= this.#hire();
    this.#worker.postMessage(this.#running.job);
  }

  #hire(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (worker === this.#worker) this.#hear(data);
    };
    worker.onerror = () => {
      const task = this.#wanted;
      this.drop();
      this.#dismiss();
      task?.hear({ kind: "failed", message: "the search could not be run; please load the page again" });
    };
    return worker;
  }

  #dismiss(): void {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
  }

  #hear(report: Report): void {
    const isWanted = this.#running === this.#wanted;
    if (isWanted) this.#running?.hear(report);
    if (report.kind === "done") {
      if (this.#running === this.#wanted) this.drop();
      this.#running = undefined;
    } else if (report.kind === "progress" && !isWanted) {
      // A search stops only with its worker, whose tables are then lost. So one too short to report may finish.
      this.#dismiss();
    }
    this.#next();
  }
}
