import { Picture, Portrait } from "./Art";
import type { PictureName } from "./pictures";

const HAND: Array<PictureName | "maiden"> = ["pan", "key", "maiden", "wand", "dragon"];

export function Cover() {
  return (
    <svg viewBox="0 0 400 180" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <rect width="400" height="180" fill="#47346b" />
      <circle cx="200" cy="420" r="350" fill="#6b4580" />
      <circle cx="200" cy="420" r="305" fill="#9a5a86" />
      <circle cx="322" cy="58" r="38" fill="#f6e3ae" />
      <path
        d="M28 32h.1M74 54h.1M112 24h.1M204 20h.1M248 40h.1M384 28h.1M378 92h.1M18 84h.1"
        stroke="#f6e3ae"
        stroke-width="3"
        stroke-linecap="round"
      />
      <path d="M0 180v-26q90-26 190-4t210-12v42z" fill="#2c2450" />
      <path
        d="M298 180l8-104-7-8V54h6l21-44 21 44h6v14l-7 8 8 104zM352 124h14l-3-34 12-22 12 22-3 90h-32z"
        fill="#1f1a3d"
      />
      <path
        d="M321 76v-9a5 5 0 0 1 10 0v9zM323 112v-7a3 3 0 0 1 6 0v7zM323 146v-7a3 3 0 0 1 6 0v7z"
        fill="#f3c55c"
      />
      {[0, 4, 1, 3, 2].map((place) => {
        const picture = HAND[place] ?? "pan";
        return (
          <g
            key={place}
            transform={`rotate(${(place - 2) * 14} 158 290) translate(124 ${place === 2 ? 38 : 50})`}
          >
            <rect width="68" height="96" rx="7" fill="#fbf6ea" stroke="#2a2438" />
            <rect x="4" y="4" width="60" height="88" rx="4" fill="none" stroke="#e2b659" stroke-width="1.5" />
            <path d="M18 78h32M24 84h20" stroke="#b9ad92" stroke-width="2.5" stroke-linecap="round" />
            {picture === "maiden" ? (
              <g transform="translate(5 12) scale(2.4)">
                <Portrait maiden="brannoch" />
              </g>
            ) : (
              <g transform={`translate(${place < 2 ? 8 : 22} 16) scale(1.6)`}>
                <Picture name={picture} />
              </g>
            )}
          </g>
        );
      })}
    </svg>
  );
}
