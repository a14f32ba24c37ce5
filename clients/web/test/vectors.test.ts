/** The same cases that the Python session passes. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import vectors from "../../../protocol/vectors.json";
import { normaliseCode, readInvitation } from "../src/protocol/codes";
import { applyPatch } from "../src/protocol/merge-patch";
import { type Frame, Session } from "../src/protocol/session";
import { type Language, Texts } from "../src/protocol/texts";

interface Step {
  connect?: boolean;
  receive?: object;
  act?: Record<string, unknown>;
  chat?: { text: string; id: string };
  retry?: boolean;
  sent?: object[];
  view?: object;
  seat?: string;
  pending?: boolean;
}

test("codes are read as people type them", () => {
  for (const { typed, code } of vectors.codes) assert.equal(normaliseCode(typed) ?? null, code, typed);
});

test("an invitation gives its code, server and seat", () => {
  for (const { typed, ...read } of vectors.invitations) {
    assert.deepEqual(readInvitation(typed) ?? { code: null }, read, typed);
  }
});

test("a patch gives its result and leaves its target alone", () => {
  for (const { target, patch, result } of vectors.patches) {
    const before = structuredClone(target);
    assert.deepEqual(applyPatch(target, patch), result);
    assert.deepEqual(target, before);
  }
});

test("facts become sentences", () => {
  const { entries, names, cases } = vectors.texts;
  for (const { language, key, facts, text } of cases) {
    assert.equal(new Texts(language as Language, entries, names).say(key, facts), text);
  }
});

function perform(session: Session, step: Step): Frame[] {
  if (step.connect) return [session.hello()];
  if (step.receive) return session.receive(encode(step.receive)).send;
  if (step.act) return [session.act(step.act)];
  if (step.chat) return [session.chat(step.chat.text, undefined, step.chat.id)];
  assert.ok(step.retry, `an unknown step: ${JSON.stringify(step)}`);
  return session.unconfirmed();
}

for (const { name, steps } of vectors.sessions) {
  test(`session: ${name}`, () => {
    const session = new Session({ name: "Ann", role: "player", token: "t".repeat(22), entropy: "e" });
    for (const step of steps as Step[]) {
      assert.deepEqual(
        perform(session, step).map((frame) => decode(frame)),
        step.sent ?? [],
      );
      if ("view" in step) assert.deepEqual(session.view, step.view);
      if ("seat" in step) assert.equal(session.seat, step.seat);
      if ("pending" in step) assert.equal(session.pending !== undefined, step.pending);
    }
  });
}
