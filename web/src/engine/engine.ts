// A queue of jobs for one worker, which is replaced whenever it is stopped or crashes.

import type { Problem, Progress, Reply, RequestName, RequestOf } from "./protocol.ts";
import { failure, hasErrors } from "./protocol.ts";
import { Session, type World } from "./session.ts";
import { Interruption, STOPPED } from "./thread.ts";

/** A new worker has to load the rules again, so a job that is merely out of date gets this long to finish. */
const GRACE_MS = 1000;

export interface JobOptions {
  /** The user said stop. */
  stop?: AbortSignal;
  /** Nobody wants the result any more. */
  outdated?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export class Engine {
  private session?: Session;
  private queue: Promise<unknown> = Promise.resolve();

  /** Asks about a world. If its rules have errors, the reply holds only those. */
  ask<Name extends RequestName>(
    world: World | undefined,
    request: RequestOf<Name> & { request: Name },
    options: JobOptions = {},
  ): Promise<Reply<Name>> {
    const job = async (session: Session): Promise<Reply<Name>> => {
      const problems = world ? await session.enter(world) : [];
      return hasErrors(problems) ? failure(problems) : session.ask<Name>(request);
    };
    return this.run(job, (problem) => failure([problem]), options);
  }

  /** Gives a job the session to itself, after the jobs before it. */
  run<T>(
    job: (session: Session) => Promise<T>,
    interrupted: (why: Problem) => T,
    options: JobOptions = {},
  ): Promise<T> {
    const result = this.queue
      .then(() => this.start(job, options))
      .catch((error: unknown) => {
        if (error instanceof Interruption) return interrupted(error.problem);
        throw error;
      });
    this.queue = Promise.allSettled([result]);
    return result;
  }

  private async start<T>(job: (session: Session) => Promise<T>, options: JobOptions): Promise<T> {
    const { stop, outdated, onProgress } = options;
    if (stop?.aborted || outdated?.aborted) throw new Interruption(STOPPED);
    if (!this.session || this.session.hasEnded) this.session = new Session();
    const { session } = this;
    const running = new AbortController();
    const end = (): void => {
      if (!running.signal.aborted) session.end(STOPPED);
    };
    stop?.addEventListener("abort", end, running);
    outdated?.addEventListener("abort", () => setTimeout(end, GRACE_MS), running);
    session.onProgress = onProgress;
    try {
      return await job(session);
    } finally {
      running.abort();
    }
  }
}
