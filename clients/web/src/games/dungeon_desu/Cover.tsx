import { Sprite } from "./art/Art";
import { pieceArt } from "./art/catalogue";
import { span } from "./squares";

/** Each is a drawing's name, its place and its size, from the back of the scene to the front. */
const CAST: [string, number, number, number][] = [
  ["entrance", 8, 36, 64],
  ["master", 300, 14, 88],
  ["dragon", 232, 30, 72],
  ["priest", 62, 48, 56],
  ["warrior", 112, 50, 58],
  ["hidden", 182, 84, 34],
  ["mage", 40, 102, 62],
  ["hero", 106, 100, 68],
  ["core", 184, 128, 40],
  ["slime", 232, 116, 52],
  ["goblin", 284, 106, 56],
  ["skeleton", 340, 110, 54],
];

export function Cover() {
  return (
    <svg viewBox="0 0 400 180" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path d="M0 0h400v180H0z" fill="#4a4468" />
      <path
        d={span(0, 4)
          .map(
            (row) =>
              `M0 ${row * 21}h400${span(0, 9)
                .map((brick) => `M${brick * 48 + (row % 2) * 24} ${row * 21}v21`)
                .join("")}`,
          )
          .join("")}
        stroke="#383252"
        stroke-width="2"
      />
      <path d="M0 84h400v96H0z" fill="#e6d6b0" />
      <path
        d={`M0 108h400M0 140h400${span(-5, 11)
          .map((line) => `M${200 + line * 44} 84L${200 + line * 62} 180`)
          .join("")}`}
        stroke="#c3ae82"
        stroke-width="2"
      />
      {CAST.map(([name, x, y, size]) => (
        <g key={name}>
          <ellipse cx={x + size / 2} cy={y + size * 0.92} rx={size * 0.34} ry={size * 0.08} fill="#0003" />
          <Sprite of={pieceArt(name)} x={x} y={y} size={size} />
        </g>
      ))}
    </svg>
  );
}
