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

/** Under the pieces: areas, trails, and the squares that can be reached. */
export function Underlay({ marks, trails }: { marks: Marks; trails: Trail[] }) {
  const { shown, intent, prompt } = useTable();
  const { draft, dungeon } = shown;
  const lifted = liftedSquare(intent);
  const inHand = intent.aim && (prompt?.choices[intent.aim.name]?.do.piece ?? shown.chips[lifted ?? ""]);
  const barred =
    draft && dungeon && CHIPS.includes(String(inHand))
      ? floorOf(dungeon).filter((at) => !draft.chip_area.includes(at))
      : [];
  const washed = [...marks].filter(([, { look }]) => look === "step" || (look === "place" && !draft));
  return (
    <g>
      <path class="dd-start" d={tiles(shown.start_area ?? draft?.start_area ?? [], 2)} />
      <path
        class="dd-barred"
        d={barred.map((at) => `M${middleOf(at)}m-17 17l34-34m-34 17l17-17m0 34l17-17`).join("")}
      />
      <path
        class="dd-reach"
        d={tiles(
          washed.map(([at]) => at),
          2,
        )}
      />
      {trails.map(({ side, path }, index) => (
        <g key={index} class={`dd-trail dd-${side}`}>
          <polyline points={path.map(middleOf).join(" ")} />
          <circle r="4" transform={onSquare(path[0] ?? "")} />
        </g>
      ))}
    </g>
  );
}

function MarkShape({ mark, covered }: { mark: Mark; covered: boolean }) {
  const { look, damage } = mark;
  if (look === "step" || look === "place")
    return <circle class={covered ? "dd-ring" : "dd-dot"} r={covered ? 17.5 : 4} />;
  if (look === "remove") return <path class="dd-cross" d="M9-17l8 8m0-8l-8 8" />;
  if (look === "target") return <path class="dd-corners" d={CORNERS} />;
  if (look !== "strike") return null;
  return (
    <g class="dd-strike">
      <path d={CORNERS} />
      {damage !== undefined && (
        <>
          <rect x="-14" y="-26" width="28" height="13" rx="6" />
          <text y="-19.5">−{damage}</text>
        </>
      )}
    </g>
  );
}

/** Over the pieces: targets, the selection, faults, the hint, and what a click here would put down. */
export function Overlay({ marks, over }: { marks: Marks; over: Square | undefined }) {
  const { shown, game, intent, hint } = useTable();
  const pieces = piecesOf(shown);
  const chosen = liftedSquare(intent) ?? (marks.size ? shown.units[intent.unit ?? ""]?.at : undefined);
  const asked = game.pending?.[0]?.at;
  const sheet = intent.grip && shown.dungeon?.sheets[sheetOf(shown.dungeon, intent.grip) - 1];
  return (
    <g>
      <path class="dd-fault" d={tiles(Object.values(shown.draft?.problems ?? {}).flat(), 2)} />
      {sheet && <path class="dd-reach" d={tiles(sheetSquares(sheet, shown.dungeon?.sheet_size ?? 0), 2)} />}
      {chosen && <path class="dd-chosen" d={tiles([chosen], 0.5)} />}
      {asked && <path class="dd-fault" d={tiles([asked])} />}
      {[...marks].map(([at, mark]) => (
        <g key={at} transform={onSquare(at)}>
          {mark.look === "lift" && !shown.draft && <path class="dd-corners" d={CORNERS} />}
          {!(shown.draft && mark.look === "place" && pieces.has(at) && !intent.grip) && (
            <MarkShape mark={mark} covered={pieces.has(at) || !!unitAt(shown, at)} />
          )}
          {isHinted(mark, hint) && <rect class="dd-hint" x="-19" y="-19" width="38" height="38" rx="5" />}
        </g>
      ))}
      {over && <Preview at={over} mark={marks.get(over)} />}
    </g>
  );
}

function Preview({ at, mark }: { at: Square; mark: Mark | undefined }) {
  const { shown, pack } = useTable();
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
      <Sprite of={kind ? unitArt(String(kind), pack) : pieceArt(String(piece))} {...cornerOf(at)} />
    </g>
  );
}
