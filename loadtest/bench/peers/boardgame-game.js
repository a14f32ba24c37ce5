import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { CARDS, CHIPS, CHIPS_EACH, STEPS, startingUnits, step } from "./skirmish.js";

const PLAYERS = ["0", "1"];

export function skirmish({ movesPerTurn = 1, ...settings } = {}) {
  return {
    name: "skirmish",
    setup: ({ random }) => {
      const draw = () => Array.from({ length: CHIPS_EACH }, () => CHIPS[random.Die(2) - 1]);
      return {
        units: Object.fromEntries(startingUnits(PLAYERS)),
        chips: { 0: draw(), 1: draw() },
        deck: random.Shuffle(CARDS),
        moves: 0,
      };
    },
    turn: { maxMoves: movesPerTurn },
    moves: {
      step: ({ G, playerID }, id, to) => {
        const unit = G.units[id];
        if (unit?.owner !== playerID || !Object.hasOwn(STEPS, to)) return INVALID_MOVE;
        step(unit, STEPS[to]);
        G.moves++;
      },
    },
    playerView: ({ G, playerID }) => ({
      units: G.units,
      moves: G.moves,
      deck: G.deck.length,
      chips: G.chips[playerID],
    }),
    ...settings,
  };
}
