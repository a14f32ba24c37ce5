import { useLookup } from "../lookup";
import { pictureOf } from "./illustrations";
import { PICTURES, type PictureName } from "./pictures";

const LONG = "M5 11c0-11 14-11 14 0l2 10H3z";
const BOB = "M5 11c0-11 14-11 14 0l1 5H4z";
const BUN = "M5.5 12c-1-7 2-8 4-8.5-1-4 6-4 5 0 2 .5 5 1.5 4 8.5z";
const PLAITS = "M5 11c0-11 14-11 14 0l3 7-3 1-2-6H7l-2 6-3-1z";

/** Hair, its colour, skin, dress, and something worn with its colour. */
const LOOKS: Record<string, readonly [string, string, string, string, string, string]> = {
  brannoch: [PLAITS, "#c4532f", "#f0c39c", "#8a5f3c", "M6 6.5q6-3 12 0l.5 2q-6.5-3-13 0z", "#5f7391"],
  ysolt: [
    LONG,
    "#d8dcf0",
    "#f8dcc4",
    "#39478f",
    "M16 2l.8 2.2L19 5l-2.2.8L16 8l-.8-2.2L13 5l2.2-.8z",
    "#f3d37a",
  ],
  pim: [BOB, "#6b4630", "#e8b88c", "#4f8560", "M5 7c1-7 13-6 13-1l3 1.5z", "#4f8560"],
  oriel: [LONG, "#3d4566", "#c68e63", "#f4ead0", "M6 9c0-6 12-6 12 0-4-2-8-2-12 0z", "#fff"],
  marisol: [LONG, "#33252e", "#d9a070", "#c23a4e", "M17 3.5a2.3 2.3 0 1 0 .1 0z", "#ec6a80"],
  tamsin: [BUN, "#46302a", "#9c6a48", "#d69a38", "M9.5 4a2 2 0 1 0 .1 0zM14.5 4a2 2 0 1 0 .1 0z", "#a9dfea"],
  kestrel: [PLAITS, "#e2b659", "#f6d2b0", "#56733f", "M15 7q0-6 6-6 0 5-6 6z", "#d9684a"],
  nonna: [BOB, "#e4e1dc", "#eec5a4", "#7a5aa0", "M2 8l5-2 6-6 4 6 5 2z", "#5b4485"],
};

function Portrait({ maiden }: { maiden: string }) {
  const [hair, tint, skin, dress, worn, trim] = LOOKS[maiden] ?? [
    LONG,
    "#8a5f3c",
    "#f0c39c",
    "#c879a8",
    "",
    "",
  ];
  return (
    <g stroke="#2a2438" stroke-width="0.6" stroke-linejoin="round" stroke-linecap="round">
      <path d={hair} fill={tint} />
      <path d="M4.5 23.5c0-9 15-9 15 0z" fill={dress} />
      <path d="M10.5 15v2.2q1.5 2 3 0V15z" fill={skin} />
      <circle cx="12" cy="11" r="5.3" fill={skin} />
      <path d="M6.4 11C5.5 3 18.5 3 17.6 11q-3-1-4.1-3.5Q11.5 10 6.4 11z" fill={tint} />
      <path d="M9.8 11.7v.6M14.2 11.7v.6" stroke-width="1.1" />
      <path d="M11 14.2q1 .8 2 0" fill="none" />
      <path d={worn} fill={trim} />
    </g>
  );
}

function Picture({ name }: { name: PictureName }) {
  const [colour, outline, lines] = PICTURES[name];
  return (
    <g stroke="#2a2438" stroke-linejoin="round" stroke-linecap="round">
      <path d={outline} fill={colour} />
      <path d={lines} fill="none" />
    </g>
  );
}

export function Art({ card, face }: { card: string; face?: string }) {
  const lookup = useLookup();
  const section = lookup.card(card).section;
  // These two faces show a door and a chest, whichever card they belong to.
  const own = face !== "exit" && face !== "closed" && lookup.pictures.get(card);
  const picture = face === "exit" ? "door" : face === "closed" ? "chest" : pictureOf(card, section);
  return (
    <svg class="mq-art" viewBox="0 0 24 24" aria-hidden="true">
      {own ? (
        <image href={own} width="24" height="24" />
      ) : section === "maidens" ? (
        <Portrait maiden={card} />
      ) : (
        <Picture name={picture} />
      )}
    </svg>
  );
}
