/** Drawings are lists of layers on a 40 × 40 box, painted first to last. */
export interface Layer {
  d: string;
  fill: string;
  stroke: string;
  width?: number;
  /** Painted again, flipped about the middle. */
  mirrored?: boolean;
  /** The URL of a pack's own picture, which fills the box in place of a path. */
  picture?: string;
}

export type Drawing = readonly Layer[];

export const INK = "#2a2135";
export const WHITE = "#fffdf6";
export const BONE = "#f1e8d2";
export const SKIN = "#ffdcb8";
export const GOLD = "#f6c643";
export const RED = "#dc4430";
export const WINE = "#9c2342";
export const PINK = "#ff8fb8";
export const ORANGE = "#ee9440";
export const GREEN = "#7cc24e";
export const TEAL = "#35b5a0";
export const SKY = "#6cc8f5";
export const BLUE = "#3c6fd6";
export const VIOLET = "#9a62d8";
export const DUSK = "#463a63";
export const STEEL = "#c3ccd9";
export const STONE = "#8d94a3";
export const WOOD = "#a06a3a";
export const CLAY = "#cf9f6a";

export const shape = (fill: string, d: string): Layer => ({ d, fill, stroke: INK });
export const patch = (fill: string, d: string): Layer => ({ d, fill, stroke: "none" });
export const line = (d: string, stroke = INK, width = 1.2): Layer => ({ d, fill: "none", stroke, width });
export const both = (layer: Layer): Layer => ({ ...layer, mirrored: true });

export const oval = (x: number, y: number, rx: number, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

/** A thick line with an outline: a staff, a bone, a strap. */
export const rod = (colour: string, d: string, width = 2): Drawing => [
  line(d, INK, width + 2.2),
  line(d, colour, width),
];

export const eyes = (y: number, gap = 4, colour = INK): Drawing => [
  both(patch(colour, oval(20 - gap, y, 1.5, 2))),
  both(patch(WHITE, oval(20 - gap, y - 0.8, 0.55))),
];

export const cheeks = (y: number, gap = 7) => both(patch("#ff6f7d80", oval(20 - gap, y, 1.9, 1.1)));
export const smile = (y: number) => line(`M18.3 ${y}q1.7 1.7 3.4 0`, INK, 1);

export const heart = (x: number, y: number, r: number) =>
  `M${x} ${y + r}c${-2.2 * r} ${-1.3 * r} ${-0.7 * r} ${-2.7 * r} 0 ${-1.4 * r}` +
  `c${0.7 * r} ${-1.3 * r} ${2.2 * r} ${0.1 * r} 0 ${1.4 * r}z`;

export const sparkle = (x: number, y: number, r: number) =>
  `M${x} ${y - r}Q${x} ${y} ${x + r} ${y}Q${x} ${y} ${x} ${y + r}` +
  `Q${x} ${y} ${x - r} ${y}Q${x} ${y} ${x} ${y - r}z`;

/** A steady colour for a thing that only a user's pack knows. */
export function colourOf(id: string): string {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  return `hsl(${hue} 60% 68%)`;
}
