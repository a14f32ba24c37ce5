import {
  BLUE,
  BONE,
  both,
  CLAY,
  colourOf,
  type Drawing,
  DUSK,
  GOLD,
  GREEN,
  heart,
  INK,
  line,
  ORANGE,
  oval,
  PINK,
  patch,
  RED,
  rod,
  SKY,
  STEEL,
  STONE,
  shape,
  sparkle,
  TEAL,
  VIOLET,
  WHITE,
  WINE,
  WOOD,
} from "./pen";

const flask = (colour: string): Drawing => [
  shape(WHITE, "M16 7h8v8a11.5 11.5 0 1 1-8 0z"),
  patch(colour, "M10 22.5h20a10.5 10.5 0 1 1-20 0z"),
  shape(CLAY, "M15 3h10v5H15z"),
];
const vial = (colour: string): Drawing => [
  shape(colour, "M14 9h12v21a6 6 0 0 1-12 0z"),
  shape(CLAY, "M12 4h16v6H12z"),
];
const drop = (colour: string): Drawing => [
  shape(colour, "M20 4q13 14 13 21a13 11.5 0 0 1-26 0q0-7 13-21z"),
  line("M12 25q0-3 3-7", WHITE, 2),
];
const blade = (colour: string, hilt: string): Drawing => [
  shape(colour, "M11 23L27 5l9-1-1 9-18 16z"),
  ...rod(hilt, "M8 20l12 12M13 27l-7 7", 3),
];
const arrow = (tip: string): Drawing => [
  ...rod(WOOD, "M7 33L27 13M5 29h6v6"),
  shape(tip, "M20 10l16-6-6 16z"),
];
const bomb = (colour: string, size: number): Drawing => [
  ...rod(CLAY, "M22 16q2-10 9-8"),
  shape(colour, oval(18, 37 - size, size)),
  line("M11 24q1-4 5-5", WHITE, 2),
  shape(GOLD, sparkle(32, 8, 7)),
];
const scale = (colour: string): Drawing => [
  shape(colour, "M20 3q20 12 0 34Q0 15 20 3z"),
  line("M20 10v20", GOLD, 2),
];
const scarf = (colour: string): Drawing => [shape(colour, "M5 8q15 7 30 0v9l-5 2 3 17h-9l-2-15Q12 21 5 17z")];
const ribbon = (colour: string): Drawing => [
  both(shape(colour, "M20 18L4 8q-3 10 0 18l12-5-5 14 6-2z")),
  shape(colour, oval(20, 18, 4)),
];
const meat = (colour: string): Drawing => [
  ...rod(BONE, "M5 35L35 5", 4),
  shape(colour, oval(20, 20, 12, 11)),
];
const LIQUOR = [
  shape(WINE, "M17 3h6v9q6 3 6 8v17H11V20q0-5 6-8z"),
  shape(BONE, "M11 22h18v10H11z"),
  patch(PINK, heart(20, 27, 3)),
];
const STRAP = rod(DUSK, "M3 11l34 13");

export const CARDS: Record<string, Drawing> = {
  fur_armour: [
    shape(CLAY, "M13 6h14l10 6-3 8-5-2v17H11V18l-5 2-3-8z"),
    shape(WHITE, "M12 5l8 5 8-5 1 7-5 1-4 5-4-5-5-1z"),
  ],
  poison_guard: [shape(GREEN, "M20 4l14 5q0 20-14 27Q6 29 6 9z"), shape(VIOLET, oval(20, 18, 6))],
  scarf_of_reason: [...scarf(RED), shape(WHITE, sparkle(12, 27, 8))],
  heart_eyepatch: [...STRAP, shape(PINK, heart(20, 22, 10))],
  magical_rod: [...rod(WHITE, "M6 35l17-18", 3), shape(PINK, heart(26, 14, 9))],
  demon_sword: blade(VIOLET, RED),
  legendary_sword: [...blade(SKY, GOLD), shape(WHITE, sparkle(11, 9, 7))],
  potion: flask(RED),
  hi_potion: [...flask(BLUE), patch(WHITE, sparkle(20, 28, 6))],
  sages_drop: [...drop(WHITE), shape(GOLD, sparkle(20, 25, 8))],
  sober_up: [line("M14 12q-3-4 0-8M22 12q-3-4 0-8", STONE, 2), shape(TEAL, "M5 16h28q0 19-14 19T5 16z")],
  liquor_bottle: LIQUOR,
  elixir: [...flask(GOLD), patch(RED, heart(20, 29, 4))],
  antidote: [...vial(GREEN), line("M20 17v10M16 22h8", WHITE, 2.5)],
  smelling_salts: [...vial(GOLD), line("M22 14l-4 8h4l-4 8")],
  golden_dice: [
    shape(GOLD, "M6 6h28v28H6z"),
    patch(INK, oval(13, 13, 3) + oval(20, 20, 3) + oval(27, 27, 3)),
  ],
  homing_ribbon: ribbon(SKY),
  orc_roast: meat(WOOD),
  bone_broth: [...rod(BONE, "M20 22L31 6", 4), shape(RED, "M4 19h32q-2 16-16 16T4 19z")],
  poison_arrow: arrow(GREEN),
  pitfall: [
    shape(CLAY, oval(20, 22, 18, 12)),
    patch(INK, oval(20, 23, 14, 8)),
    patch(STEEL, "M10 28l3-8 3 8 4-10 4 10 3-8 3 8q-10 5-20 0z"),
  ],
  bear_trap: [both(shape(STEEL, "M19 35Q0 32 4 5l7 5-3 3 7 4-4 3 7 5-3 2z")), shape(RED, oval(20, 33, 6, 3))],
  boulder: [
    shape(STONE, oval(23, 21, 14)),
    line("M20 8l3 8-5 5M35 25l-8 1-3 7"),
    line("M2 14h5M1 21h5M2 28h5", STONE, 2),
  ],
  paralysis_arrow: [...arrow(GOLD), shape(GOLD, "M10 2h7l-4 6h4L6 19l2-8H5z")],
  devils_liquor: LIQUOR,
  bomb: bomb(DUSK, 11),
  big_bomb: bomb(RED, 15),
  tailwind: rod(SKY, "M4 14h19a5 5 0 1 0-5-6M4 21h27a5 5 0 1 1-5 7M7 28h10"),
  iron_charm: [
    ...rod(RED, oval(20, 8, 4), 1.5),
    shape(STEEL, "M10 16l5-6h10l5 6v21H10z"),
    line("M20 17v14", WINE, 4),
  ],
  dark_tonic: flask(DUSK),
  toll_notice: [shape(WHITE, "M9 4h22v32H9z"), line("M13 11h14M13 17h14"), shape(GOLD, oval(23, 28, 5))],
  goblin_whistle: [shape(GREEN, "M3 13h22a11 11 0 1 1-11 9L3 20z"), patch(INK, oval(25, 24, 3.5))],
  war_drum: [
    shape(RED, "M6 13q-4 10 0 19 14 8 28 0 4-9 0-19z"),
    shape(BONE, oval(20, 13, 14, 6)),
    line("M6 21l7 11 7-9 7 9 7-11", GOLD, 1.5),
  ],
  escape_mirror: [
    ...rod(GOLD, "M20 28v8", 3),
    shape(GOLD, oval(20, 16, 12, 14)),
    shape(SKY, oval(20, 16, 8, 10)),
  ],
};

const EMBLEMS: Record<string, Drawing> = {
  harm: [shape(RED, "M13 29l3-9-3-1 8-9 6 1-5 7 4 2z")],
  heal: [shape(GREEN, "M17.5 12h5v5.5H28v5h-5.5V28h-5v-5.5H12v-5h5.5z")],
  passive: [shape(GOLD, oval(20, 20, 6))],
};

/** A skill card, or any card of a user's pack: a scroll whose emblem tells what it does. */
export const scroll = (id: string, effect = "passive"): Drawing => [
  shape(BONE, "M8 6h24v28H8z"),
  ...rod(colourOf(id), "M6 6h28M6 34h28", 3),
  ...(EMBLEMS[effect] ?? [shape(VIOLET, sparkle(20, 20, 10))]),
];

export const MATERIALS: Record<string, Drawing> = {
  sticky_fluid: drop(SKY),
  poison_fluid: [...drop(VIOLET), line("M17 22l7 7m0-7l-7 7", INK, 2)],
  golden_fluid: [...drop(GOLD), patch(WHITE, sparkle(22, 26, 7))],
  goblin_ear: [shape(GREEN, "M33 17L4 7q3 27 29 25z"), line("M13 16q6 10 14 9")],
  edgy_eyepatch: [...STRAP, shape(DUSK, oval(20, 21, 10))],
  broken_staff: [...rod(WOOD, "M7 35l9-10M21 22l5-10", 3), shape(ORANGE, oval(28, 9, 6))],
  pixie_wing: [shape("#d5f6ff", "M7 35Q4 6 35 4 36 30 7 35z"), line("M7 35l20-22")],
  pixie_ribbon: ribbon(RED),
  golem_rock: [shape(CLAY, "M5 30l3-16 13-8 13 9 1 15-14 5z"), line("M8 14l13 6 13-5M21 20v15")],
  golem_eye: [shape(STEEL, oval(20, 20, 15)), shape(WHITE, oval(20, 20, 10)), patch(RED, oval(20, 20, 6))],
  kobold_fur: [shape(CLAY, "M6 5l10 4 4-5 4 5 10-4-4 14 5 15-11-3-4 6-4-6-11 3 5-15z")],
  red_muffler: scarf(RED),
  orc_meat: meat(PINK),
  fine_oil: vial(ORANGE),
  thick_bone: rod(BONE, "M11 29L29 11M6 28l6 6M28 6l6 6", 6),
  broken_sword: [shape(STEEL, "M11 23l11-12 1 6 6 0-12 12z"), ...rod(GOLD, "M8 20l12 12M13 27l-7 7", 3)],
  dragon_scale: scale(RED),
  dragon_egg: [
    shape(WHITE, "M20 4q11 2 13 21a13 12 0 0 1-26 0Q9 6 20 4z"),
    patch(TEAL, oval(16, 17, 3) + oval(24, 27, 4)),
  ],
  reverse_scale: [shape(DUSK, "M20 37Q0 25 20 3q20 22 0 34z"), patch(GOLD, sparkle(20, 23, 7))],
};

export const unknownMaterial = (id: string) => drop(colourOf(id));
