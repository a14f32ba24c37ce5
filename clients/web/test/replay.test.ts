import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { Refused } from "../src/protocol/refused";
import { checkDice, resultWasChanged } from "../src/replay/dice";
import { endingOf, momentsOf, readReplay } from "../src/replay/file";

const seed = "ab".repeat(32);
const commitment = createHash("sha256").update(Buffer.from(seed, "hex")).digest("hex");
const file = {
  format: "fusefuda-replay",
  version: 1,
  game: "shell-game",
  code: "7K3M9Q",
  seed,
  commitment,
  entropy: { p1: "one", p2: "two" },
  seats: ["p1", "p2"],
  names: { p1: "Ann", p2: "Ben" },
  outcome: { winners: ["p1"], reason: "resigned" },
  pack: {},
  texts: {},
  perspectives: ["p1", "p2", "spectator", "revealed"],
  steps: [
    { patches: [{ patch: { room: { game: "shell-game", members: {} }, game: { round: 1 } } }] },
    { patches: [{ patch: { game: { pea: 2 } }, to: ["p1", "revealed"] }] },
    { events: [{ event: { kind: "hidden" } }] },
  ],
};
const read = (changes: object = {}) => readReplay(JSON.stringify({ ...file, ...changes }));

test("a step that was secret from a perspective is left out of it", () => {
  assert.deepEqual(
    momentsOf(read(), "p2").map(({ step, view }) => [step, view.game?.pea]),
    [
      [0, undefined],
      [2, undefined],
    ],
  );
  assert.deepEqual(
    momentsOf(read(), "revealed").map(({ view }) => view.game?.pea),
    [undefined, 2, 2],
  );
});

test("a bad file is refused with its cause", () => {
  for (const text of ["", "null", "[]", "hello", '{"format": "other"}']) {
    assert.throws(() => readReplay(text), { code: "not_a_replay" });
  }
  assert.throws(() => readReplay(JSON.stringify(file).slice(0, -9)), { code: "damaged_replay" });
  assert.throws(() => read({ version: 2 }), { code: "newer_replay" });
  assert.throws(() => momentsOf(read({ steps: [] }), "p1"), { code: "damaged_replay" });
  for (const field of Object.keys(file).slice(2)) {
    assert.throws(() => read({ [field]: 7 }), { code: "damaged_replay", message: field });
  }
});

test("honest dice hold, and each kind of cheating fails its own check", () => {
  const known = { commitment, early: true, entropy: "one", seat: "p1" };
  const honest = { seed: true, commitment: true, entropy: true };
  assert.deepEqual(checkDice(file, known), honest);
  assert.deepEqual(checkDice({ ...file, seed: "cd".repeat(32) }, known), { ...honest, seed: false });
  assert.deepEqual(checkDice({ ...file, seed: "not hex" }, known), { ...honest, seed: false });
  assert.deepEqual(checkDice(file, { ...known, commitment: "0".repeat(64) }), {
    ...honest,
    commitment: false,
  });
  assert.deepEqual(checkDice(file, { ...known, seat: "p2" }), { ...honest, entropy: false });
});

test("what a device never saw is not claimed to hold", () => {
  assert.deepEqual(checkDice(file), { seed: true, commitment: undefined, entropy: undefined });
});

test("a commitment first seen after the start proves nothing, unless it has changed since", () => {
  assert.equal(checkDice(file, { commitment, early: false }).commitment, undefined);
  assert.equal(checkDice(file, { commitment: "0".repeat(64), early: false }).commitment, false);
  assert.equal(checkDice(file, { commitment, entropy: "one" }).commitment, true);
});

test("on a seat that two devices hold, the other's entropy is no alarm", () => {
  assert.equal(checkDice(file, { entropy: "mine", seat: "p1", shared: true }).entropy, undefined);
  assert.equal(checkDice(file, { entropy: "one", seat: "p1", shared: true }).entropy, true);
});

test("winners that differ from the last step's, or from those remembered, are noticed", () => {
  const steps = [...file.steps, { patches: [{ patch: { outcome: file.outcome } }] }];
  const outcome = { ...file.outcome, winners: ["p2"] };
  assert.equal(resultWasChanged(read({ steps }), { winners: ["p1"] }), false);
  assert.equal(resultWasChanged(read({ steps, outcome })), true);
  assert.equal(resultWasChanged(read({ outcome }), { winners: ["p1"] }), true);
});

test("a file without an ending still says who resigned", () => {
  const event = { kind: "seat_resigned", seat: "p2", variant: "timeouts" };
  assert.deepEqual(endingOf(read({ steps: [...file.steps, { events: [{ event }] }] })), [event]);
});

test("a file with any one value replaced is read or refused, and never crashes the reader", () => {
  const text = JSON.stringify(file);
  const values = [...text.matchAll(/(?<=[:[,])("[^"]*"(?!:)|\d+|\{\}|\[[^[\]]*\]|\{[^{}]*\})/g)];
  const deep = `${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`;
  assert.ok(values.length > 15);
  for (const { 0: value, index } of values) {
    for (const other of ["null", "-1", '""', "[]", "[null]", "{}", deep]) {
      try {
        const replay = readReplay(text.slice(0, index) + other + text.slice(index + value.length));
        checkDice(replay);
        momentsOf(replay, "revealed");
      } catch (error) {
        assert.ok(error instanceof Refused, `${other.slice(0, 9)} for ${value}: ${error}`);
      }
    }
  }
});
