import { load, type Tilebase } from "../../package/index.js";
import { work, type Job } from "../model/jobs.js";

/** Its first message is the module's bytes, and each later one a job. */
export function serve(): void {
  let loading: Promise<Tilebase> | undefined;
  addEventListener("message", ({ data }: MessageEvent<Job | Uint8Array>) => {
    if (data instanceof Uint8Array) {
      loading = load(data);
      return;
    }
    loading?.then((tilebase) => {
      work(tilebase, data, (report) => {
        postMessage(report);
      });
    }, reportError);
  });
}
