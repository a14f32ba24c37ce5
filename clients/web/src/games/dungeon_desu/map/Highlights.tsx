import { Sprite } from "../art/Art";
import { pieceArt, unitArt } from "../art/catalogue";
import { isHinted, liftedSquare, type Mark, type Marks } from "../marks";
import type { Trail } from "../playback/beats";
import { CELL, cornerOf, floorOf, middleOf, onSquare, sheetOf, sheetSquares, tiles } from "../squares";
import { useTable } from "../table";
import { type Square, unitAt } from "../view";
import { piecesOf } from "./Floor";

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

function Strike({ damage }: Mark) {
  return (
    <g class="dd-strike">
      <path d={CORNERS} />
      {damage !== undefined && (
        <>
          <rect x="-18" y="-23" width="36" height="14" rx="7" />
          <text y="-16">−{damage}</text>
        </>
      )}
    </g>
  );
}

/** Over the pieces: targets, faults, the hint, and what a click here would put down. */
export function Overlay({ marks }: { marks: Marks }) {
  const { shown, intent, hint, foreseen } = useTable();
  const pieces = piecesOf(shown);
  const faults = Object.values(shown.draft?.problems ?? {}).flat();
  const sprung = shown.pending?.flatMap((question) => (question.kind === "trap" ? question.at : [])) ?? [];
  // Nearly every square would do in the editor, so it marks only what is rare.
  const editing = !!shown.draft && !intent.grip;
  const shapeOf = (at: Square, mark: Mark) => {
    if (mark.look === "strike") return <Strike {...mark} />;
    if (mark.look === "remove") return <path class="dd-cross" d="M9-17l8 8m0-8l-8 8" />;
    if (mark.look === "target" || (mark.look === "lift" && !editing))
      return <path class="dd-corners" d={CORNERS} />;
    if (editing || (mark.look !== "step" && mark.look !== "place")) return null;
    if (unitAt(shown, at) && !intent.grip) return <path class="dd-ring" d={CORNERS} />;
    return pieces.has(at) && !intent.grip ? (
      <circle class="dd-ring" r="17.5" />
    ) : (
      <circle class="dd-dot" r={intent.grip ? 7 : 4} />
    );
  };
  return (
    <g>
      <path class="dd-fault" d={tiles([...faults, ...sprung], 1)} />
      {[...marks].map(([at, mark]) => (
        <g key={at} transform={onSquare(at)}>
          {shapeOf(at, mark)}
          {isHinted(mark, hint) && <rect class="dd-hint" x="-19" y="-19" width="38" height="38" rx="5" />}
        </g>
      ))}
      {foreseen.value.map((id) => {
        const at = shown.units[id]?.at;
        return at && <circle key={id} class="dd-foreseen" r="22" transform={onSquare(at)} />;
      })}
      <Preview marks={marks} />
    </g>
  );
}

function Preview({ marks }: { marks: Marks }) {
  const { shown, cards, over } = useTable();
  const at = over.value ?? "";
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
