import assert from "node:assert/strict";
import { test } from "node:test";
import type { ClientMessage, ServerMessage } from "../src/protocol/types";
import { Scrollback } from "../src/room/talk/scrollback";

/** A reader, and a room that answers her as the protocol says. All of its events look alike but for `n`. */
function reading(seen?: number) {
  const all: { kind: string; n: number }[] = [];
  const asks: ClientMessage[] = [];
  const reader = new Scrollback((message) => asks.push(message) > 0, seen);
  const tell = (message: object) => reader.heard(message as ServerMessage, true);
  const answer = () => {
    for (let ask = asks.shift(); ask?.t === "earlier"; ask = asks.shift()) {
      const { before, chat } = ask;
      const earlier = all.filter(({ kind, n }) => n < before && (kind === "chat") === chat);
      const events = earlier.slice(-100);
      const numbers = events.map(({ n }) => n);
      tell({ t: "earlier", events, numbers, chat, before: earlier.length > 100 ? numbers[0] : undefined });
    }
  };
  const happen = (count: number, online: boolean) => {
    const events = Array.from({ length: count }, (_, index) => all.length + index + 1).map((n) => ({
      kind: n % 7 ? "moved" : "chat",
      n,
    }));
    all.push(...events);
    if (online) tell({ t: "patch", events });
  };
  const connect = (name = "Ben") => {
    const said = all.filter(({ kind }) => kind === "chat").slice(-50);
    const chat = said.filter(({ n }) => n <= all.length - 60);
    tell({ t: "welcome", seat: "p1" });
    tell({
      t: "snapshot",
      events: all.slice(-60),
      heard: all.length,
      chat,
      view: { room: { members: { p2: { name } } } },
    });
    answer();
  };
  const held = () =>
    [...reader.log.value.lines, ...reader.chat.value.lines]
      .map(({ event }) => Number(event.n))
      .sort((a, b) => a - b);
  return { reader, all, answer, happen, connect, held };
}

test("however long the reader is away, no line since is missing and none is doubled", () => {
  for (const missed of [0, 1, 59, 60, 61, 160, 400]) {
    const { reader, all, happen, connect, held } = reading();
    connect();
    happen(90, true);
    happen(missed, false);
    connect();
    happen(3, true);
    assert.equal(new Set(held()).size, held().length);
    assert.deepEqual(
      held().slice(-missed - 3),
      all.slice(90).map(({ n }) => n),
    );
    assert.equal(reader.markIn("log", "chat"), missed ? 90 : undefined);
  }
});

test("a mark that is further back than the lines held is not drawn above them", () => {
  const { reader, answer, happen, connect } = reading(5);
  happen(700, false);
  connect();
  assert.deepEqual([reader.markIn("log"), reader.markIn("chat")], [undefined, 5]);
  reader.askEarlier("log");
  answer();
  assert.equal(reader.markIn("log"), 5);
});

test("paging reaches the first line, also after old lines were let go", () => {
  const { reader, all, answer, happen, connect, held } = reading();
  happen(500, false);
  connect();
  happen(5000, true);
  assert.equal(held().length, 1200);
  for (const part of ["log", "chat"] as const) {
    while (reader[part].value.before !== undefined) {
      reader.askEarlier(part);
      reader.askEarlier(part);
      answer();
    }
  }
  assert.deepEqual(
    held(),
    all.map(({ n }) => n),
  );
});

test("who was away while the operator erased a player holds only what the room now says", () => {
  const { reader, all, happen, connect } = reading();
  connect();
  happen(7, true);
  all[6] = { kind: "chat", n: -7 };
  connect("P2");
  assert.deepEqual(
    reader.chat.value.lines.map(({ event }) => event.n),
    [-7],
  );
});
