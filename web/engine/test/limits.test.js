// What differs in wasm: `usize` has 32 bits, and neither its own stack nor JavaScript's can grow.
// The deepest rules need more of JavaScript's stack than it usually has, so `web/run` passes `--stack-size`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { errorCodes, start, succeeded } from "./support.js";

const roll = (program) => ({ request: "roll", program, seed: 1 });
const nest = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
const numbered = (count, write) => Array.from({ length: count }, (_, index) => write(index));

/** The program has this one value when rolled, solved and sampled, with `files` as a pack. */
function assertGives(program, value, files) {
  const ask = start(files);
  if (files) succeeded(ask({ request: "open", packs: ["pack"] }));
  assert.deepEqual(succeeded(ask(roll(program))).value, value);
  for (const sim of [undefined, { runs: 2, seed: 1 }]) {
    const { results } = succeeded(ask({ request: "odds", programs: [program], sim }));
    assert.deepEqual(
      results[0].outcomes.map((outcome) => outcome.value),
      [value],
    );
  }
}

test("a key past 32 bits is not cut short", () => {
  const table = "table row { 1 => 10, 2 => 20, 3 => 30, else => 99 }";
  assertGives(`${table}; row[4294967297]`, 99);
  assertGives(`${table}; row[4294967296 + roll d3]`, 99);
  assert.deepEqual(errorCodes(start()(roll("[10, 20][4294967296 + roll d2]"))), ["out-of-range"]);
});

test("sampling tells apart values that differ only past 32 bits", () => {
  const program = "1 + 4294967296 * (roll d2 - 1)";
  const { results } = succeeded(start()({ request: "odds", programs: [program], sim: { runs: 100, seed: 1 } }));
  assert.deepEqual(
    results[0].outcomes.map((outcome) => outcome.value),
    [1, 4294967297],
  );
});

for (const [open, inner, close] of [
  ["(", "1", ")"],
  ["abs(", "1", ")"],
  ["[", "1", "]"],
  ['"{', "1", '}"'],
  ["if true then ", "1", " else 0"],
  ["if true { ", 'say "x"', " }"],
]) {
  test(`nesting of ${open}${inner}${close}`, () => {
    const ask = start();
    succeeded(ask(roll(nest(open, inner, close, 64))));
    for (const depth of [65, 5000]) assert.deepEqual(errorCodes(ask(roll(nest(open, inner, close, depth)))), ["limit"]);
  });
}

const DOWN = "define down(n: number) -> number = if n <= 1 then 1 else";
const rhaiDown = (brackets) =>
  `fn down(n) { if n <= 1 { 1 } else { ${nest("0 + (", "1 + down(n - 1)", ")", brackets)} } }`;
const constants = (count) => numbered(count, (n) => `let c${n} = ${n < count - 1 ? `1 + c${n + 1}` : 1}`).join("\n");

const DEEPEST = {
  "1,000 additions": [`let n = roll d1; n${" + n".repeat(1000)}`, 1001],
  "1,000 dice added": [`d1${" + d1".repeat(999)}`, 1000],
  "1,000 nots": [`let yes = roll d1 == 1; ${"not ".repeat(1000)}yes`, true],
  "1,000 ands": [`let yes = roll d1 == 1; yes${" and yes".repeat(1000)}`, true],
  "1,000 minus signs": [`let n = roll d1; ${"- ".repeat(1000)}n`, 1],
  "500 calls in a chain": [`let n = roll d1; n${".abs()".repeat(500)}`, 1],
  "500 branches of a value": [
    `let n = 498 + roll d1; ${numbered(500, (n) => `if n == ${n} then ${2 * n} else `).join("")} 0`,
    998,
  ],
  "1,000 branches of a statement": [
    `let n = 997 + roll d1; let m = 0; ${numbered(999, (n) => `if n == ${n} { m = ${2 * n} } else `).join("")} { }; m`,
    1996,
  ],
  "operators inside the deepest brackets": [`let n = roll d1; ${nest("abs(", `n${" + n".repeat(900)}`, ")", 63)}`, 901],
  "200 calls": [`${DOWN} 1 + down(n - 1); down(199 + roll d1)`, 200],
  "200 calls, each inside 60 brackets": [
    `${DOWN} ${nest("abs(", "1 + down(n - 1)", ")", 60)}; down(199 + roll d1)`,
    200,
  ],
  "200 procedures, with their trace": [
    "procedure down(n: number) { step depth: number = if n <= 1 then 1 else 1 + down(n - 1).depth }; down(200).depth",
    200,
  ],
  "200 different functions": [
    "f199(roll d1)",
    200,
    { "pack/a.rules": numbered(200, (n) => `define f${n}(x: number) = ${n ? `1 + f${n - 1}(x)` : "x"}`).join("\n") },
  ],
  "300 constants, each from the next": ["c0", 300, { "pack/a.rules": constants(300) }],
  "256 records inside each other": [
    "R0() == R0()",
    true,
    { "pack/a.rules": numbered(256, (n) => `record R${n} { inner = ${n < 255 ? `R${n + 1}()` : 1} }`).join("\n") },
  ],
  "200 packs, each using the next": [
    "1",
    1,
    Object.fromEntries(
      numbered(200, (n) => [`pack${n || ""}/a.rules`, n < 199 ? `use "../pack${n + 1}"` : "let last = 1"]),
    ),
  ],
  "60 brackets in Rhai": [`let n = 0; rhai { n = ${nest("1 + (", "n", ")", 60)}; }; n`, 60],
  "60 calls in Rhai, each inside 20 brackets": [
    "let n = 0; rhai { n = down(60); }; n",
    60,
    { "pack/a.rhai": rhaiDown(20) },
  ],
};

for (const [name, [program, value, files]] of Object.entries(DEEPEST)) {
  test(name, () => assertGives(program, value, files));
}

const functions = numbered(
  199,
  (n) => `define f${n}(x: number) = ${n < 198 ? `f${n + 1}(x)` : "x"}${" + x".repeat(60)}`,
);

// These need the most: see "Depth" in the README.
for (const [name, program, value, files] of [
  ["1,000 constants, each from the next", "c0", 1000, { "pack/a.rules": constants(1000) }],
  [
    "199 functions, each using the next in 60 operators",
    "f0(roll d1)",
    199 * 60 + 1,
    { "pack/a.rules": functions.join("\n") },
  ],
  [
    "60 calls in Rhai, each inside 55 brackets",
    "let n = 0; rhai { n = down(60); }; n",
    60,
    { "pack/a.rhai": rhaiDown(55) },
  ],
]) {
  test(`${name}, in a worker with a large stack`, async () => {
    assert.equal(await valueInWorker(64, program, files), value);
  });
}

test("400 additions and a chain of 120 constants fit the usual stack of 1 MB", async () => {
  assert.equal(await valueInWorker(1, `let n = roll d1; n${" + n".repeat(399)}`, { "pack/a.rules": "" }), 400);
  assert.equal(await valueInWorker(1, "c0", { "pack/a.rules": constants(120) }), 120);
});

async function valueInWorker(stackSizeMb, program, files) {
  const worker = new Worker(new URL("worker.js", import.meta.url), {
    workerData: { files, request: roll(program) },
    resourceLimits: { stackSizeMb },
  });
  const [reply] = await once(worker, "message");
  return succeeded(reply).value;
}

test("past a limit comes an error, and the session goes on", () => {
  const ask = start({
    "pack/a.rhai": rhaiDown(20),
    "deep.yaml": nest("[", "", "]", 5000),
  });
  assert.deepEqual(errorCodes(ask({ request: "open", packs: ["deep.yaml"] })), ["limit"]);
  succeeded(ask({ request: "open", packs: ["pack"] }));
  for (const program of [
    `1${" + 1".repeat(5000)}`,
    `${"not ".repeat(5000)}true`,
    `${DOWN} 1 + down(n - 1); down(201)`,
    "procedure again() { }; rule Again { after again { again() } }; again()",
    "let n = 0; rhai { n = down(1000); }; n",
    `rhai { ${"(".repeat(5000)} }`,
  ]) {
    assert.deepEqual(errorCodes(ask(roll(program))), ["limit"], program.slice(0, 60));
  }
  assert.equal(ask(roll("1 + 1")).value, 2);
});
