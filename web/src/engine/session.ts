// A worker's session, and what it holds now. The page owns all the work, so a session can be thrown away at any time.

import type { Files } from "../store/project.ts";
import type { Problem } from "./protocol.ts";
import { errorsIn } from "./protocol.ts";
import { Interruption, Thread } from "./thread.ts";

/** The rules that a request is about, and perhaps a fight played by them. */
export interface World {
  folder: string;
  files: Files;
  /** A saved session, as `:save` writes it. */
  fight?: string | undefined;
}

/** It lies beside the project's folder, as in a downloaded zip. */
export const FIGHT_FILE = "fight.json";

export class Session extends Thread {
  /** How it was last told to get its dice and answers. Opening a pack resets those. */
  switches?: string | undefined;
  private texts = new Map<string, string>();
  private entered?: { world: World; problems: Problem[] };

  /** Loads a world, unless it is loaded. Gives its problems; after an error, the session is not to be asked about it. */
  async enter(world: World): Promise<Problem[]> {
    const { entered } = this;
    if (entered && isSame(entered.world, world)) return entered.problems;
    await this.putFiles(world);
    const problems = await this.load(world);
    this.entered = { world, problems };
    return problems;
  }

  /** The fight as it now stands. */
  async saveFight(): Promise<string> {
    await this.ask({ request: "remove_file", path: FIGHT_FILE });
    const { problems } = await this.ask({ request: "save", file: FIGHT_FILE, force: true });
    const [error] = errorsIn(problems);
    if (error) {
      this.end(error);
      throw new Interruption(error);
    }
    const { text: fight } = await this.ask({ request: "get_file", path: FIGHT_FILE });
    if (this.entered) this.entered = { world: { ...this.entered.world, fight }, problems: [] };
    return fight;
  }

  private async putFiles({ folder, files }: World): Promise<void> {
    const wanted = new Map(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
    for (const path of this.texts.keys()) {
      if (!wanted.has(path)) await this.ask({ request: "remove_file", path });
    }
    for (const [path, text] of wanted) {
      if (this.texts.get(path) !== text) await this.ask({ request: "put_file", path, text });
    }
    this.texts = wanted;
  }

  private async load({ folder, fight }: World): Promise<Problem[]> {
    const pack = `./${folder}`;
    if (fight === undefined) {
      this.switches = undefined;
      return (await this.ask({ request: "open", packs: [pack] })).problems;
    }
    await this.ask({ request: "put_file", path: FIGHT_FILE, text: fight });
    return (await this.ask({ request: "resume", file: FIGHT_FILE, pack })).problems;
  }
}

function isSame(one: World, other: World): boolean {
  return one.folder === other.folder && one.files === other.files && one.fight === other.fight;
}
