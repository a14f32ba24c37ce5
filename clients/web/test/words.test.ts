import assert from "node:assert/strict";
import { test } from "node:test";
import { riskyChoice } from "../src/protocol/choices";
import { Texts } from "../src/protocol/texts";
import type { ChoiceView } from "../src/protocol/types";
import { endingLines } from "../src/room/ending/ending-lines";

test("an ending speaks to the seat that it is about, and names her to the others", () => {
  const texts = new Texts("en", {}, { p1: "Ann" });
  const ending = [{ kind: "seat_resigned", seat: "p1", variant: "timeouts" }];
  assert.deepEqual(endingLines(ending, texts, "p1"), ["You ran out of time three times, and forfeited."]);
  for (const viewer of ["p2", undefined])
    assert.deepEqual(endingLines(ending, texts, viewer), ["Ann ran out of time three times, and forfeited."]);
});

test("a name that runs from right to left is fenced off in every placeholder and list", () => {
  const texts = new Texts("en", {}, { p1: "דנה" });
  const fenced = "\u2068דנה\u2069";
  assert.equal(texts.event({ kind: "chat", name: "דנה", text: "10 more" }), `${fenced}: 10 more`);
  assert.equal(texts.event({ kind: "timeout", seat: "p1" }), `${fenced} ran out of time.`);
  assert.equal(texts.say("web.end.winners", { names: ["דנה", "7"] }), `Won by ${fenced}, 7.`);
});

test("a loss is asked about only if it can be avoided, and a warning always", () => {
  const fight: ChoiceView = { do: { kind: "fight" }, ends: "loss" };
  const flee: ChoiceView = { do: { kind: "flee" } };
  const redeal: ChoiceView = { do: { kind: "redeal" }, about: { warning: "edits" } };
  const asking = (choices: Record<string, ChoiceView>) => ({ id: 1, key: "turn", choices });
  assert.equal(riskyChoice(asking({ fight, flee }), fight.do), fight);
  assert.equal(riskyChoice(asking({ fight, flee }), flee.do), undefined);
  assert.equal(riskyChoice(asking({ fight }), fight.do), undefined);
  assert.equal(riskyChoice(asking({ redeal }), redeal.do), redeal);
});
