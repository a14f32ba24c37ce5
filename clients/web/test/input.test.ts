import assert from "node:assert/strict";
import { test } from "node:test";
import { isToken, newToken } from "../src/protocol/codes";
import { clipped } from "../src/protocol/limits";
import { applyPatch } from "../src/protocol/merge-patch";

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
