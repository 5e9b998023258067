import { load } from "../package/index.js";
import { work, type Job } from "./jobs.js";

const loading = load();

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  loading.then((tilebase) => {
    work(tilebase, data, (report) => {
      postMessage(report);
    });
  }, reportError);
});
