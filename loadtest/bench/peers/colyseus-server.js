// node colyseus-server.js PORT SETTINGS, where SETTINGS is JSON such as {"database": "moves.db"}.
import { DatabaseSync } from "node:sqlite";
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { CARDS, CHIPS, CHIPS_EACH, STEPS, startingUnits, step } from "./skirmish.js";

const [port, settings] = process.argv.slice(2);
const { movesPerTurn = 1, database } = JSON.parse(settings);

// Fusefuda's own settings: a move survives the process, but not a power cut.
function openJournal(file) {
  const journal = new DatabaseSync(file);
  journal.exec(`
    PRAGMA page_size = 2048;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA cache_size = -32768;
    PRAGMA wal_autocheckpoint = 16384;
    CREATE TABLE moves (room TEXT, number INTEGER, move TEXT);
  `);
  return journal.prepare("INSERT INTO moves VALUES (?, ?, ?)");
}

const storeMove = database && openJournal(database);

// Each room holds two such buffers, of 16 KiB by default. The whole state fits in this.
Encoder.BUFFER_SIZE = 2048;

const Unit = schema(
  { kind: t.string(), owner: t.uint8(), x: t.uint8(), y: t.uint8(), hp: t.uint8() },
  "Unit",
);
const Hand = schema({ chips: t.array("string").view() }, "Hand");
const State = schema(
  { units: t.map(Unit), hands: t.array(Hand), deck: t.uint8(), moves: t.number() },
  "State",
);

const draw = () => CHIPS[Math.floor(Math.random() * CHIPS.length)];

class Skirmish extends Room {
  maxClients = 2;
  // Each move is sent at once, below. With null here, every room would still wake 60 times a second.
  patchRate = 3_600_000;

  onCreate() {
    this.deck = CARDS.map((card) => [Math.random(), card])
      .sort(([a], [b]) => a - b)
      .map(([, card]) => card);
    this.state = new State({ deck: this.deck.length, moves: 0 });
    for (const [id, unit] of startingUnits([0, 1])) this.state.units.set(id, new Unit(unit));

    this.onMessage("step", (client, { unit: id, to }) => {
      const { seat } = client.userData;
      const unit = this.state.units.get(id);
      const turn = Math.floor(this.state.moves / movesPerTurn) % 2;
      if (seat !== turn || unit?.owner !== seat || !Object.hasOwn(STEPS, to)) {
        client.send("refused");
        return;
      }
      storeMove?.run(this.roomId, this.state.moves, JSON.stringify({ seat, unit: id, to }));
      step(unit, STEPS[to]);
      this.state.moves++;
      this.broadcastPatch();
    });
  }

  onJoin(client) {
    const hand = new Hand();
    hand.chips.push(...Array.from({ length: CHIPS_EACH }, draw));
    client.userData = { seat: this.state.hands.push(hand) - 1 };
    client.view = new StateView();
    client.view.add(hand);
    this.broadcastPatch();
  }
}

// It pings every 3 seconds by default; the other servers here do so every 10 or 20.
const server = new Server({ transport: new WebSocketTransport({ pingInterval: 20_000 }), greet: false });
server.define("skirmish", Skirmish);
await server.listen(Number(port), "127.0.0.1");
