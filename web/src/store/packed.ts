// Stored data that is large, repetitive and seldom read, such as a roll's trace.

import { gunzipSync, gzipSync, strFromU8, strToU8 } from "fflate";

/** The value's JSON, gzipped. `of` is never there: it only carries the type. */
export type Packed<Value> = Uint8Array & { of?: Value };

export function pack<Value>(value: Value): Packed<Value> {
  return gzipSync(strToU8(JSON.stringify(value)));
}

export function unpack<Value>(packed: Packed<Value>): Value {
  return JSON.parse(strFromU8(gunzipSync(packed)));
}
