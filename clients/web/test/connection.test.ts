import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { encode } from "@msgpack/msgpack";
import { Connection } from "../src/protocol/connection";
import { Session } from "../src/protocol/session";

class Socket {
  static OPEN = 1;
  static made: Socket[] = [];
  readyState = Socket.OPEN;
  sent = 0;
  onmessage?: (event: { data: Uint8Array }) => void;
  onclose?: () => void;
  constructor() {
    Socket.made.push(this);
  }
  send() {
    this.sent += 1;
  }
  close() {}
  hear(message: object) {
    this.onmessage?.({ data: encode(message) });
  }
}

/** Pages that have joined a room at the same moment, on a clock that the test turns. */
function joined(context: TestContext, pages: number) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const addEventListener = () => {};
  Object.assign(globalThis, { WebSocket: Socket, addEventListener, document: { addEventListener } });
  Socket.made = [];
  const refusals: string[] = [];
  for (let page = 0; page < pages; page++) {
    const session = new Session({ name: "Wes", role: "spectator" });
    new Connection("", session, { heard() {}, lost() {}, refused: ({ code }) => refusals.push(code) });
  }
  for (const socket of Socket.made) socket.hear({ t: "snapshot", view: { room: {} }, events: [] });
  return refusals;
}

function lastSocketEndsWith(context: TestContext, code?: string) {
  const socket = Socket.made.at(-1);
  if (code) socket?.hear({ t: "error", code, message: "" });
  socket?.onclose?.();
  context.mock.timers.tick(3000);
}

test("a reconnect whose hello came late is tried again", (context) => {
  const refusals = joined(context, 1);
  lastSocketEndsWith(context);
  lastSocketEndsWith(context, "bad_message");
  assert.deepEqual([refusals, Socket.made.length], [[], 3]);
});

for (const code of ["damaged", "game_missing"]) {
  test(`${code} ends the connection for good`, (context) => {
    const refusals = joined(context, 1);
    lastSocketEndsWith(context, code);
    assert.deepEqual([refusals, Socket.made.length], [[code], 1]);
  });
}

test("a crowd that heard the same frame does not ping in step", (context) => {
  joined(context, 200);
  const pinged = () => Socket.made.filter(({ sent }) => sent).length;
  context.mock.timers.tick(8000);
  assert.ok(pinged() > 20 && pinged() < 180);
  context.mock.timers.tick(2000);
  assert.equal(pinged(), 200);
});
