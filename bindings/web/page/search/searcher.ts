import { sameJob, type Job, type Report } from "../model/jobs.js";

/** A search stops only with its worker, whose tables are then lost. So one that is no longer wanted gets this long in all. */
const graceMs = 400;

/** Keeps a worker at the job that is wanted. Workers are made from what the page holds, so they need no network. */
export class Searcher {
  #script: string | undefined;
  #worker: Worker | undefined;
  #running: { job: Job; since: number } | undefined;
  #wanted: Job | undefined;
  #timer: number | undefined;

  constructor(
    private readonly source: string,
    private readonly wasm: Uint8Array,
    private readonly hear: (job: Job, report: Report) => void,
  ) {}

  want(job: Job | undefined): void {
    this.#wanted = job;
    clearTimeout(this.#timer);
    if (!this.#running) {
      if (job) this.#start(job);
    } else if (!sameJob(job, this.#running.job)) {
      this.#timer = setTimeout(
        () => {
          this.#dismiss();
          this.want(this.#wanted);
        },
        this.#running.since + graceMs - performance.now(),
      );
    }
  }

  #start(job: Job): void {
    this.#running = { job, since: performance.now() };
    this.#worker ??= this.#hire();
    this.#worker.postMessage(job);
  }

  #hire(): Worker {
    this.#script ??= URL.createObjectURL(new Blob([this.source], { type: "text/javascript" }));
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (worker === this.#worker) this.#hear(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#hear({ failed: event.message || "the browser would not run it" });
    };
    worker.postMessage(this.wasm);
    return worker;
  }

  #dismiss(): void {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
  }

  /** The listener says what it wants next. */
  #hear(report: Report): void {
    const job = this.#running?.job;
    if (report.done) this.#running = undefined;
    if (report.failed !== undefined) this.#dismiss();
    if (job) this.hear(job, report);
  }
}
