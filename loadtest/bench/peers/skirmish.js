// What both peers' games share with ../skirmish.
export const BOARD = 16;
export const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
export const CHIPS = ["trap", "chest"];
export const CHIPS_EACH = 8;
export const CARDS = Array.from({ length: 40 }, (_, card) => card);

const KINDS = ["soldier", "archer", "knight"];

export function startingUnits(owners) {
  return Array.from({ length: 30 }, (_, n) => [
    `u${n}`,
    { kind: KINDS[n % 3], owner: owners[n % 2], x: n >> 1, y: (n % 2) * (BOARD - 1), hp: 10 },
  ]);
}

export function step(unit, [east, south]) {
  unit.x = (unit.x + east + BOARD) % BOARD;
  unit.y = (unit.y + south + BOARD) % BOARD;
}
