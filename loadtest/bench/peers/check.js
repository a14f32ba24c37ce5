// node check.js boardgame|colyseus PORT
// Plays two moves with the peer's own client library, which shows that its server runs the reference game.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client as Colyseus } from "@colyseus/sdk";
import { Client as Boardgame } from "boardgame.io/dist/cjs/client.js";
import { SocketIO } from "boardgame.io/dist/cjs/multiplayer.js";
import { skirmish } from "./boardgame-game.js";

const [peer, port] = process.argv.slice(2);
const address = `http://127.0.0.1:${port}`;

async function boardgame(seat) {
  const multiplayer = SocketIO({
    server: address,
    socketOpts: { transports: ["websocket"], forceNew: true },
  });
  // This client leaves every move to the server, so all that it sees has come from there.
  const game = skirmish({ moves: { step: { move: () => {}, client: false } }, playerView: ({ G }) => G });
  const client = Boardgame({ game, multiplayer, matchID: "check", playerID: String(seat), debug: false });
  client.start();
  return { seen: () => client.getState()?.G, step: (unit, to) => client.moves.step(unit, to) };
}

async function colyseus() {
  const room = await new Colyseus(address).joinOrCreate("skirmish");
  const seen = () => {
    const state = room.state?.toJSON();
    return state?.hands && { ...state, chips: state.hands.flatMap((hand) => hand.chips ?? []) };
  };
  return { seen, step: (unit, to) => room.send("step", { unit, to }) };
}

async function allSee(players, moves) {
  for (let tries = 0; !players.every((player) => player.seen()?.moves === moves); tries++) {
    assert(tries < 3000, `not everyone saw move ${moves}`);
    await sleep(10);
  }
}

const join = { boardgame, colyseus }[peer];
const players = [await join(0), await join(1)];
await allSee(players, 0);
players[0].step("u0", "west");
await allSee(players, 1);
players[1].step("u1", "north");
await allSee(players, 2);
for (const { units, chips, deck } of players.map((player) => player.seen())) {
  assert.deepEqual([Object.keys(units).length, chips.length, deck], [30, 8, 40]);
  assert.deepEqual([units.u0.x, units.u0.y, units.u1.x, units.u1.y], [15, 0, 0, 14]);
}
process.exit(0);
