import assert from "node:assert/strict";
import { test } from "node:test";
import { Texts } from "../src/protocol/texts";
import { type Field, Sorter } from "../src/table/layout";

const texts = new Texts("en", {}, { p1: "Ann", p2: "Ben" });
const layout = (game: unknown, hints = {}, seat?: string) =>
  new Sorter(hints, ["p1", "p2"], texts).layout(game, seat);
const read = (fields: Field[] = []) =>
  fields.map(({ label, piece }) => `${label}: ${"text" in piece ? piece.text : piece.kind}`);

test("without hints, fields have labels, seats have names, and your own are set apart", () => {
  const game = { dice_left: { p1: 5, p2: 4 }, turn: "p1", wildOnes: true, my_dice: [1, 2] };
  const { own, common, others } = layout(game, {}, "p2");
  assert.deepEqual(read(own), ["Dice left: 4", "My dice: 1, 2"]);
  assert.deepEqual(read(common), ["Turn: Ann", "Wild ones: yes"]);
  assert.deepEqual(read(others.get("p1")), ["Dice left: 5"]);
});

test("a spectator has nothing of her own, and loses nothing by it", () => {
  const { own, common, others } = layout({ cups: { p1: [1] }, hand: ["a"] }, { cups: "dice" });
  assert.deepEqual([read(own), read(common), read(others.get("p1"))], [[], ["Hand: a"], ["Cups: dice"]]);
});

test("a value that does not fit its hint is written out", () => {
  for (const hint of ["dice", "counter", "grid"])
    assert.deepEqual(read(layout({ pot: "big" }, { pot: hint }).common), ["Pot: big"]);
});
