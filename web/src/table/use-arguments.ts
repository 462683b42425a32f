// The arguments of the Table's form: what the GM has picked, and suggestions for the rest, which follow the fight.

import { useState } from "preact/hooks";
import type { FormProcedure } from "../engine/protocol.ts";
import { type Arguments, type Given, itemsOf, single } from "../form/given.ts";
import type { Place, Stock } from "../form/stock.ts";
import { withSuggestions } from "../form/suggest.ts";

interface Picks {
  given: Arguments;
  /** As they were when the picks were made. */
  places: Place[];
}

export function useArguments(
  stock: Stock,
  procedure: FormProcedure,
  actor: string | undefined,
): [Arguments, (next: Arguments) => void] {
  const [picks, setPicks] = useState<Picks>({ given: {}, places: [] });
  const isOutdated = (given: Given): boolean => {
    const [then, now] = [placeOf(picks.places, given), placeOf(stock.places, given)];
    const hasFallen = now?.isFallen && !then?.isFallen;
    return (
      (then !== undefined && (!now || Boolean(hasFallen))) ||
      itemsOf(given).some((item) => placeOf(picks.places, item) && !placeOf(stock.places, item))
    );
  };
  const kept = filtered(picks.given, (given) => !isOutdated(given));
  const shown = withSuggestions(stock, procedure, kept, actor);

  const set = (next: Arguments): void => {
    const first = procedure.parameters[0]?.name ?? "";
    const [old, current] = [shown, next].map((all) => placeOf(stock.places, all[first]));
    // Someone else now acts, so can't be the target, and doesn't use what the last one holds.
    const suitsOnlyOld = (given: Given): boolean => {
      const place = placeOf(stock.places, given);
      return (
        (place !== undefined && (place === current || (old !== undefined && place.owner === old))) ||
        itemsOf(given).some(suitsOnlyOld)
      );
    };
    const isPicked = (given: Given, name: string): boolean => name in kept || given !== shown[name];
    const given = filtered(
      next,
      (one, name) => isPicked(one, name) && (name === first || old === current || !suitsOnlyOld(one)),
    );
    setPicks({ given, places: stock.places });
  };
  return [shown, set];
}

export function placeOf(places: Place[], given: Given | undefined): Place | undefined {
  return places.find(({ text }) => text === single(given)?.text);
}

function filtered(all: Arguments, keeps: (given: Given, name: string) => boolean): Arguments {
  return Object.fromEntries(Object.entries(all).filter(([name, given]) => keeps(given, name)));
}
