// node boardgame-server.js PORT SETTINGS, where SETTINGS is JSON such as {"disableUndo": true}.
import { Server } from "boardgame.io/dist/cjs/server.js";
import { skirmish } from "./boardgame-game.js";

const [port, settings] = process.argv.slice(2);
const server = Server({ games: [skirmish(JSON.parse(settings))], origins: [] });
await server.run({ port: { host: "127.0.0.1", port: Number(port) } });
