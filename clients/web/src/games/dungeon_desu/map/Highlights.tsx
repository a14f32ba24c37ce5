import { Sprite } from "../art/Art";
import { pieceArt, unitArt } from "../art/catalogue";
import { endsOfRange, signed } from "../forecast";
import { isHinted, liftedSquare, type Mark, type Marks } from "../marks";
import type { Trail } from "../playback/beats";
import { CELL, cornerOf, floorOf, middleOf, onSquare, sheetOf, sheetSquares, tiles } from "../squares";
import { useTable } from "../table";
import { type Square, unitAt } from "../view";
import { piecesOf } from "./Floor";
import { Foresight } from "./Foresight";

const CORNERS = "M-19-9v-10h10M9-19h10v10M19 9v10h-10M-9 19h-10v-10";
const CHIPS = ["trap", "chest", "core"];

/** Under the pieces: areas, trails, the selection, and the squares that can be reached. */
export function Underlay({ marks, trails }: { marks: Marks; trails: Trail[] }) {
  const { shown, intent, prompt } = useTable();
  const { draft, dungeon } = shown;
  const size = dungeon?.sheet_size ?? 0;
  const lifted = liftedSquare(intent);
  const held = lifted ?? (marks.size ? shown.units[intent.unit ?? ""]?.at : undefined);
  const inHand = intent.aim && (prompt?.choices[intent.aim.name]?.do.piece ?? shown.chips[lifted ?? ""]);
  const barred =
    draft && dungeon && CHIPS.includes(String(inHand))
      ? floorOf(dungeon).filter((at) => !draft.chip_area.includes(at))
      : [];
  const reach = draft ? [] : [...marks].filter(([, { look }]) => look === "step" || look === "place");
  const sheet = intent.grip && dungeon?.sheets[sheetOf(dungeon, intent.grip) - 1];
  const landings = [...marks.values()].flatMap(({ action }) =>
    action?.corner ? sheetSquares(String(action.corner), size) : [],
  );
  return (
    <g>
      <path class="dd-start" d={tiles(shown.start_area ?? draft?.start_area ?? [], 2)} />
      <path
        class="dd-barred"
        d={barred.map((at) => `M${middleOf(at)}m-17 17l34-34m-34 17l17-17m0 34l17-17`).join("")}
      />
      <path class="dd-landing" d={tiles([...new Set(landings)], 1.5)} />
      <path class="dd-reach" d={tiles(sheet ? sheetSquares(sheet, size) : reach.map(([at]) => at), 1.5)} />
      {trails.map(({ side, path }, index) => (
        <g key={index} class={`dd-trail dd-${side}`}>
          <polyline points={path.map(middleOf).join(" ")} />
          <circle r="4" transform={onSquare(path[0] ?? "")} />
        </g>
      ))}
      <path
        class="dd-threat"
        d={tiles(
          [...marks].flatMap(([at, { look }]) => (look === "strike" ? at : [])),
          -1,
        )}
      />
      {held && <path class="dd-held" d={tiles([held], -2.5)} />}
    </g>
  );
}

/** The change of a target's HP. It is gold when the target is sure to fall. */
function Toll({ mark: { result }, unit = "" }: { mark: Mark; unit: string | undefined }) {
  const range = result?.hp?.[unit];
  if (!range) return null;
  const [least = 0, most] = endsOfRange(range);
  const words =
    most === undefined
      ? signed(least)
      : `${signed(least)}~${least * most > 0 ? Math.abs(most) : signed(most)}`;
  const width = 8.4 * words.length + 6;
  const look = result.falls?.includes(unit) ? " dd-fatal" : (most ?? least) > 0 ? " dd-healing" : "";
  return (
    <g class={`dd-toll${look}`}>
      <rect x={-width / 2} y="-22" width={width} height="14" rx="7" />
      <text y="-15">{words}</text>
    </g>
  );
}

/** A crown where the match would be won, and a warning where it would be lost. */
function Fate({ ends }: { ends: "win" | "loss" }) {
  return (
    <g class={`dd-fate dd-${ends}`} transform="translate(-12 4)">
      <circle r="8.5" />
      <path d={ends === "win" ? "M-4 3l-1-6 3 3 2-4 2 4 3-3-1 6z" : "M0-4.5v5m0 4v.1"} />
    </g>
  );
}

/** Over the pieces: targets, faults, the hint, and what a click here would put down. */
export function Overlay({ marks }: { marks: Marks }) {
  const { shown, intent, hint } = useTable();
  const pieces = piecesOf(shown);
  const faults = Object.values(shown.draft?.problems ?? {}).flat();
  const sprung = shown.pending?.flatMap((question) => (question.kind === "trap" ? question.at : [])) ?? [];
  // Nearly every square would do in the editor, so it marks only what is rare.
  const editing = !!shown.draft && !intent.grip;
  const shapeOf = (at: Square, mark: Mark) => {
    if (mark.look === "strike") return <path class="dd-strike" d={CORNERS} />;
    if (mark.look === "remove") return <path class="dd-cross" d="M9-17l8 8m0-8l-8 8" />;
    if (mark.look === "target" || (mark.look === "lift" && !editing))
      return <path class="dd-corners" d={CORNERS} />;
    if (editing || (mark.look !== "step" && mark.look !== "place")) return null;
    if (unitAt(shown, at) && !intent.grip) return <path class="dd-ring" d={CORNERS} />;
    return pieces.has(at) && !intent.grip ? (
      <circle class={mark.threats?.length ? "dd-ring dd-exposed" : "dd-ring"} r="17.5" />
    ) : mark.threats?.length ? (
      <path class="dd-dot dd-exposed" d="M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z" />
    ) : (
      <circle class="dd-dot" r={intent.grip ? 7 : 4} />
    );
  };
  return (
    <g>
      <path class="dd-fault" d={tiles([...faults, ...sprung], 1)} />
      <Foresight marks={marks} />
      {[...marks].map(([at, mark]) => (
        <g key={at} transform={onSquare(at)}>
          {shapeOf(at, mark)}
          {at === intent.preview?.at && (
            <rect class="dd-chosen" x="-19" y="-19" width="38" height="38" rx="5" />
          )}
          <Toll mark={mark} unit={mark.result?.hp && unitAt(shown, at)} />
          {mark.result?.ends && <Fate ends={mark.result.ends} />}
          {isHinted(mark, hint) && <rect class="dd-hint" x="-19" y="-19" width="38" height="38" rx="5" />}
        </g>
      ))}
      <Preview marks={marks} />
    </g>
  );
}

function Preview({ marks }: { marks: Marks }) {
  const { shown, cards, over, intent } = useTable();
  const at = over.value ?? intent.preview?.at ?? "";
  const mark = marks.get(at);
  const action = mark?.action;
  if (!action || (mark.look !== "step" && mark.look !== "place")) return null;
  if (action.corner) {
    const side = (shown.dungeon?.sheet_size ?? 0) * CELL;
    return <rect class="dd-chosen" {...cornerOf(String(action.corner))} width={side} height={side} />;
  }
  const kind = action.monster ?? (mark.look === "step" && shown.units[String(action.unit)]?.kind);
  const carried = action.kind === "move_piece" && (piecesOf(shown).get(String(action.from)) ?? "master");
  const piece = action.piece ?? { place_block: "block", lay_chip: "trap" }[String(action.kind)] ?? carried;
  return (
    <g opacity="0.6">
      <Sprite of={kind ? unitArt(String(kind), cards) : pieceArt(String(piece))} {...cornerOf(at)} />
    </g>
  );
}
