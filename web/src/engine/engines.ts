// The workers that screens share. Each starts when it is first asked.

import { Engine } from "./engine.ts";

/** For odds and anything else that may take long. */
export const oddsEngine: Engine = new Engine();

/** For what comes back at once, such as a list of names, and so should not wait behind the odds. */
export const lookupEngine: Engine = new Engine();
