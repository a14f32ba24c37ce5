import {
  BONE,
  both,
  CLAY,
  type Drawing,
  DUSK,
  GOLD,
  GREEN,
  heart,
  INK,
  line,
  oval,
  PINK,
  patch,
  RED,
  rod,
  SKIN,
  SKY,
  STEEL,
  STONE,
  shape,
  sparkle,
  VIOLET,
  WHITE,
  WINE,
  WOOD,
} from "./pen";

const CHIP = [shape("#8f2714", oval(20, 21.5, 15)), shape("#cf3f26", oval(20, 19.5, 15))];

const GEM: Drawing = [
  shape(SKY, "M20 4l11 14-11 17L9 18z"),
  patch("#d9f6ff", "M20 5.5L10.3 18H17z"),
  line("M9 18h22M20 4l-3.5 14L20 35l3.5-17z", INK, 0.8),
];
const CHEST: Drawing = [
  shape(GOLD, "M9 28V17q0-6 6-6h10q6 0 6 6v11z"),
  patch(WOOD, "M13 11.7h14v15.7H13z"),
  line("M9 19h22"),
  shape(WHITE, "M17.5 17h5v6h-5z"),
];

/** What lies on the floor, the editor's tools, and the counters. */
export const PIECES: Record<string, Drawing> = {
  hidden: [
    ...CHIP,
    line(oval(20, 19.5, 12), "#ee8b62", 1),
    line("M12 17q8 9 16 0M14.5 20l-2 3M20 21.5V25M25.5 20l2 3", BONE, 1.8),
  ],
  core: [...CHIP, patch(WHITE, oval(20, 19.5, 12)), ...GEM],
  chest: [...CHIP, ...CHEST],
  trap: [
    ...CHIP,
    patch(INK, oval(20, 19.5, 11.5)),
    patch(
      WHITE,
      "M10.5 14q9.5-9 19 0l-3 5-3.2-5-3.3 5-3.3-5-3.2 5zM12 27l4.7-6 3.3 5 3.3-5 4.7 6q-8 5-16 0z",
    ),
  ],
  block: [
    shape("#565c70", "M2 6h36v30q0 2-2 2H4q-2 0-2-2z"),
    shape(STONE, "M4 1.5h32q2 0 2 2V29H2V3.5q0-2 2-2z"),
    line("M2.5 11h35M2.5 20h35M15 2v9M26 11v9M12 20v9M22 29v8.5", "#565c70"),
    line("M5 4.5h7M18 4.5h12M5 14h14M15 23h12", STEEL, 1),
  ],
  portal: [
    patch("#dcc6f7", oval(20, 20, 16)),
    line(oval(20, 20, 16), VIOLET, 1.8),
    line("M20 20q3-3 4 1t-5 5-6-7 8-7 9 9-9 10", VIOLET, 2),
  ],
  entrance: [
    shape(BONE, "M3 38V18a17 16 0 0 1 34 0v20z"),
    shape(SKY, "M8 38V19a12 12 0 0 1 24 0v19z"),
    shape(WHITE, "M8 38v-5h3v-5h3v-5h12v5h3v5h3v5z"),
    line("M11 33h18M14 28h12", INK, 0.8),
  ],
  gem: GEM,
  shards: [shape(STONE, "M5 34l4-11 7 11zM18 34l3-17 8 17zM31 34l4-7 2 7z")],
  gold: [shape(GOLD, oval(20, 20, 15)), line(oval(20, 20, 10.5), WOOD), shape(WOOD, "M17 17h6v6h-6z")],
  mana: [shape(VIOLET, "M20 3q13 15 13 22a13 12 0 0 1-26 0q0-7 13-22z"), patch(WHITE, sparkle(20, 24, 7))],
  hp: [shape(RED, heart(20, 21, 13))],
  atk: [shape(STEEL, "M12 24L28 6l7-1-1 7-18 16z"), ...rod(GOLD, "M9 21l10 10M13 27l-7 7", 3)],
  armour: [shape(STEEL, "M20 4l14 5q0 20-14 27Q6 29 6 9z"), patch(STONE, "M20 5l13 4.5q0 19-13 25.5z")],
  hand: [
    shape(DUSK, "M5 11l17-5 7 25-17 5z"),
    shape(WINE, "M17 5l18 3-4 27-18-3z"),
    patch(GOLD, sparkle(24, 20, 6)),
  ],
  bag: [shape(CLAY, "M15 12l-4-7h18l-4 7q11 8 10 17-1 7-15 7T5 29q-1-9 10-17z"), ...rod(RED, "M14 12.5h12")],
  shop: [
    shape(CLAY, "M7 17h26v18H7z"),
    shape(WHITE, "M8 6h24l5 12q-4 5-8.5 0-4 5-8.5 0-4 5-8.5 0Q7 23 3 18z"),
    both(shape(RED, "M8 6h6l-2.5 12Q7 23 3 18z")),
    shape(GOLD, oval(20, 28, 4)),
  ],
  recipes: [
    shape(GREEN, oval(20, 14, 12, 4) + oval(24, 5, 2.5)),
    shape(DUSK, "M6 15h28l-2 4q6 17-12 17T8 19z"),
  ],
  orders: [
    shape(BONE, "M8 4h24v32H8z"),
    line("M13 11h14M13 17h14M13 23h6", CLAY),
    shape(RED, oval(26, 29, 4)),
  ],
  sheet: [shape(BONE, "M5 5h30v30H5z"), line("M15 5v30M25 5v30M5 15h30M5 25h30", CLAY)],
  move: rod(WHITE, "M20 5v30M5 20h30M15 10l5-5 5 5M15 30l5 5 5-5M10 15l-5 5 5 5M30 15l5 5-5 5"),
  swap: rod(WHITE, "M7 13h26l-6-6M33 27H7l6 6", 2.5),
  erase: [shape(PINK, "M4 26L22 6l14 12-15 16h-8z"), shape(WHITE, "M4 26l7-8 14 12-4 4h-8z")],
  zoom: [...rod(WOOD, "M26 26l10 10", 4), shape(SKY, oval(17, 17, 13)), line("M17 11v12M11 17h12", INK, 3)],
  orthogonal: rod(WHITE, "M20 5v30M5 20h30", 3),
  diagonal: rod(WHITE, "M8 8l24 24M32 8L8 32", 3),
  all: rod(WHITE, "M20 4v32M4 20h32M8 8l24 24M32 8L8 32", 2.5),
};

/** Each has an outline of its own, so that it reads at ten pixels and without its colour. */
export const STATUSES: Record<string, Drawing> = {
  poisoned: [
    shape(GREEN, "M11 28Q4 25 4 17a16 14.5 0 0 1 32 0q0 8-7 11v9H11z"),
    both(patch(INK, oval(13, 18, 4.5))),
  ],
  held: [
    ...rod(STEEL, "M12 18v-6a8 8 0 0 1 16 0v6", 4),
    shape(STEEL, "M5 17h30v21H5z"),
    line("M20 24v7", INK, 5),
  ],
  paralysed: [shape(GOLD, "M17 1h15l-8 14h11L11 39l5-17H5z")],
  drunk: [shape(PINK, "M5 3h30q1 18-12 21v8l8 5H9l8-5v-8Q4 21 5 3z"), line("M9 11h22", WINE, 3)],
  guarded: [shape(SKY, "M20 2l16 5q0 23-16 31Q4 30 4 7z"), line("M20 10v19M12 17h16", WHITE, 4)],
  enraged: [shape(RED, "M20 38Q0 36 6 12l7 7L20 1l7 18 7-7q6 24-14 26z"), patch(GOLD, oval(20, 29, 5, 6))],
};

export const SHAPES: Record<string, Drawing> = {
  rock: [
    shape(SKIN, "M8 16q0-5 6-4 3-4 6-1 4-3 6 1 6-1 6 5v7q0 10-12 10T8 24z"),
    line("M14 12v7M20 11v8M26 12v8"),
    shape(SKIN, "M7 22q0-3 4-3h8q4 3 0 5.5h-6"),
  ],
  paper: [
    ...rod(SKIN, "M13 28l-8-8M14 22L11.5 8M19.5 22V5M24 22l3-15M27 25l6-11", 4.4),
    patch(SKIN, "M11.5 20h18q1 15-9 15-8 0-10-9z"),
    line("M11 29q3 6.5 9.5 6.5T29.5 25"),
  ],
  scissors: [
    ...rod(SKIN, "M16 22L11 6M21 22l4-17", 4.6),
    shape(SKIN, "M10 21q5-3 11-2 3-4 6 0 4-1 4 4 0 12-11 12-10 0-10-14z"),
    line("M21 19v5M26.5 19v5M10.5 24h8q3 3-2 4.5"),
  ],
};

/** The places, of nine, that each face's pips take. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const dieArt = (face: number): Drawing => [
  shape(WHITE, "M9 2h22q7 0 7 7v22q0 7-7 7H9q-7 0-7-7V9q0-7 7-7z"),
  ...(PIPS[face - 1] ?? []).map((pip) =>
    patch(face > 1 ? INK : RED, oval(11 + 9 * (pip % 3), 11 + 9 * Math.floor(pip / 3), face > 1 ? 3.5 : 6)),
  ),
];
