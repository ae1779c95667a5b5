/* The parts of the Simulate page that need no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { type Address, readAddress, writeAddress } from "../../apps/studio/simulate/address.ts";
import { StatisticsRecord } from "../../apps/studio/simulate/record.ts";

const AWKWARD: Address = {
  recipe: {
    name: "a&b #1+é.wgsl",
    file: Uint8Array.from({ length: 1001 }, (_, i) => i * i),
    settings: new Map([
      ["rule", "B6-8/S5-7,12"],
      ["__proto__", "1e+3"],
    ]),
    seed: "18446744073709551615",
  },
  steps: 0,
  view: {
    speed: 7,
    perspective: "slice",
    slice: 3,
    timeRunsRight: true,
    gradient: ["00ff00", "0a0b0c"],
    hidden: ["home", "ants"],
    aim: { x: -1.5, y: 2, z: 3, span: 0.25, yaw: 0, pitch: -0.5 },
    spectrum: "food",
    chart: "ants.x",
  },
};

test("an address reads back as it was written", () => {
  const { search, hash } = new URL(writeAddress(AWKWARD) ?? "", "https://localhost/");
  assert.deepEqual(readAddress(search, hash), AWKWARD);
});

test("a link that is cut short gives no other file", () => {
  const { search, hash } = new URL(writeAddress(AWKWARD) ?? "", "https://localhost/");
  for (let length = "#file=".length; length < hash.length; length++)
    assert.throws(() => readAddress(search, hash.slice(0, length)), /cut short/, `at ${length}`);
});

test("a record of any length stays bounded and even, with its first and latest rows", () => {
  const record = new StatisticsRecord(["double"]);
  const last = 300_007;
  for (let step = 0; step <= last; step++) record.add(Float64Array.of(step, 2 * step));
  const [steps = [], values = []] = record.columns.map((column) => [...column]);
  assert.ok(steps.length > 8000 && steps.length <= 2 ** 14);
  assert.deepEqual([steps[0], steps.at(-1)], [0, last]);
  assert.deepEqual(
    values,
    steps.map((step) => 2 * step),
  );
  assert.ok(steps.slice(1).every((step, i) => step - (steps[i] ?? NaN) <= 32));
});

test("going back in time replaces the later rows", () => {
  const record = new StatisticsRecord(["a"]);
  record.add(Float64Array.of(0, 10, 1, 11, 2, 12, 3, 13, 2, 0.5));
  assert.equal(record.toCsv(), "step,a\n0,10\n1,11\n2,0.5\n");
});
