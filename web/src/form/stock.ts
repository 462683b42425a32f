// All that a form can offer: what the rules declare, and the records that are in play.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { FormCatalogue, Present, RosterTable, Shape } from "../engine/protocol.ts";
import type { World } from "../engine/session.ts";

export interface Stock {
  /** The rules that the catalogue came from. */
  world: World;
  catalogue: FormCatalogue;
  /** Empty where there is no fight. */
  places: Place[];
  /** The field that says whose side a record is on. */
  sideField?: string | null | undefined;
}

/** A record in play. A procedure that is given it changes the record itself, and not a copy. */
export interface Place {
  text: string;
  label: string;
  /** Its type, as a place in the catalogue's records. */
  record: number;
  fields: Present[];
  /** The row of the roster that it is a part of. */
  owner?: Place | undefined;
  /** In which field of its owner, for telling it from others of its name. */
  where?: string;
  entry?: string | null;
  isFallen?: boolean;
}

export const StockContext = createContext<Stock | undefined>(undefined);

export function useStock(): Stock {
  const stock = useContext(StockContext);
  if (!stock) throw new Error("a form's input is outside its form");
  return stock;
}

/** Each row, followed by the records that it holds. */
export function placesIn(catalogue: FormCatalogue, roster: RosterTable[]): Place[] {
  const within = (place: Place, owner: Place): Place[] =>
    (catalogue.records[place.record]?.fields ?? []).flatMap(({ shape, label }, at) => {
      const field = place.fields[at];
      return field ? held(shape, field, place.text, label.toLowerCase(), owner) : [];
    });
  const held = (shape: Shape, part: Present, whole: string, where: string, owner: Place): Place[] => {
    const text = whole + part.path;
    if ("item" in shape) {
      const numbered = (at: number): string => (part.parts.length > 1 ? `${where} ${at + 1}` : where);
      return part.parts.flatMap((item, at) => held(shape.item, item, text, numbered(at), owner));
    }
    if (shape.sort !== "record") return [];
    const place = { text, label: part.label, entry: part.label, where, record: shape.at, fields: part.parts, owner };
    return [place, ...within(place, owner)];
  };
  const all = roster.flatMap(({ record, rows }) =>
    rows.flatMap(({ place: text, label, fields, entry, fallen }) => {
      const row = { text, label, record, fields, entry, isFallen: fallen };
      return [row, ...toldApart(within(row, row))];
    }),
  );
  // A record inside one row may have a row of its own.
  return [...new Map(all.map((place) => [place.text, place])).values()];
}

function toldApart(places: Place[]): Place[] {
  const isShared = (place: Place): boolean => places.some((other) => other !== place && other.label === place.label);
  return places.map((place) => (isShared(place) ? { ...place, label: `${place.label} (${place.where})` } : place));
}
