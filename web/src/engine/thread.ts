// One worker, asked one request at a time. A busy worker hears no messages, so the only way to stop it is to end it.

import { engineModule } from "./module.ts";
import type { Problem, Progress, Reply, RequestName, RequestOf } from "./protocol.ts";
import { pageError } from "./protocol.ts";
import type { FromWorker, ToWorker } from "./worker.ts";
import EngineWorker from "./worker.ts?worker&inline";

/** Why a request got no reply. */
export class Interruption extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export const STOPPED: Problem = pageError("stopped", "Stopped", "Nothing has changed.");

function crashed(cause: string): Problem {
  return pageError(
    "crashed",
    "houserule broke down on this, and has started again",
    `Your work is safe. Rules that are nested very deeply, or need a great deal of memory, can cause it. (${cause})`,
  );
}

export class Thread {
  onProgress?: (progress: Progress) => void;
  private endedBy?: Problem;
  private waiting?: { resolve: (reply: string) => void; reject: (why: Interruption) => void };
  private readonly worker: Worker = new EngineWorker();
  private readonly ready: Promise<void> = engineModule.then(
    (module) => this.send({ module }),
    (error: unknown) => this.end(crashed(String(error))),
  );

  constructor() {
    this.worker.onerror = (event): void => this.end(crashed(event.message));
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      if ("reply" in data) this.waiting?.resolve(data.reply);
      else if ("progress" in data) this.onProgress?.(JSON.parse(data.progress));
      else this.end(crashed(data.crash));
    };
  }

  get hasEnded(): boolean {
    return this.endedBy !== undefined;
  }

  async ask<Name extends RequestName>(request: RequestOf<Name> & { request: Name }): Promise<Reply<Name>> {
    await this.ready;
    if (this.endedBy) throw new Interruption(this.endedBy);
    const reply = new Promise<string>((resolve, reject) => {
      this.waiting = { resolve, reject };
    });
    this.send({ request: JSON.stringify(request) });
    return JSON.parse(await reply);
  }

  end(why: Problem): void {
    this.endedBy ??= why;
    this.worker.terminate();
    this.waiting?.reject(new Interruption(why));
  }

  private send(message: ToWorker): void {
    this.worker.postMessage(message);
  }
}
