import assert from "node:assert/strict";
import { test } from "node:test";
import { isToken, newToken } from "../src/protocol/codes";
import { clipped } from "../src/protocol/limits";
import { applyPatch } from "../src/protocol/merge-patch";
import { appendEvents, mergeSnapshotEvents } from "../src/room/log-lines";

test("text is cut between characters, never inside a surrogate pair", () => {
  assert.equal(clipped(" 𠮷野家 ", 2), "𠮷野");
  assert.equal(clipped("a🎲".slice(0, 2), 5), "a");
});

test("a token fits the protocol and a link", () => {
  for (let round = 0; round < 200; round += 1) {
    const token = newToken();
    assert.ok(isToken(token) && encodeURIComponent(token) === token, token);
  }
});

test("a patch from a file cannot reach a prototype", () => {
  const patched: Record<string, unknown> = applyPatch({}, JSON.parse('{"__proto__": {"polluted": true}}'));
  assert.equal(patched.polluted, undefined);
});

test("the log keeps its past across a reconnect, and doubles no line", () => {
  const events = (kinds: string) => kinds.split(" ").map((kind) => ({ kind }));
  const after = (held: string, recent: string) =>
    mergeSnapshotEvents(appendEvents([], events(held)), events(recent))
      .map(({ event }) => event.kind)
      .join(" ");
  assert.equal(after("a b c", "b c d"), "a b c d");
  assert.equal(after("a b c", "a b c"), "a b c");
  assert.equal(after("a b point c", "b c d"), "a b point c d");
  assert.equal(after("a b", "x y"), "a b x y");
});
