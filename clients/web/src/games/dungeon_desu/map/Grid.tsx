import { useEffect, useLayoutEffect, useRef, useState } from "#tools";
import { readyUnits } from "../intent";
import { isHinted, leadOf, liftedSquare, type Marks } from "../marks";
import { type Bounds, floorOf, placeOf, squareAt } from "../squares";
import { useTable } from "../table";
import type { Square } from "../view";
import { describeSquare } from "./describe";
import { canLift, useDragging } from "./dragging";
import { piecesOf } from "./Floor";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  bounds: Bounds;
  marks: Marks;
  /** Rises each time that a control elsewhere sends the focus here. */
  calls: number;
  /** The focus comes here when it has nowhere else to be. */
  home: boolean;
  /** `tapped` says that a finger chose it, which cannot point at a square first as a mouse does. */
  onChoose: (at: Square, tapped?: boolean) => void;
}

const squareIn = (target: EventTarget | null) => (target as HTMLElement | null)?.dataset?.square;

/** Off the screen, out of the map's frame, or under the banner. */
function isOutOfSight(cell: HTMLElement): boolean {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return [0.1, 0.9].some((part) => document.elementFromPoint(x + width * part, y + height * part) !== cell);
}

/** The clear layer over the drawing, for pointers, keys and screen readers. */
export function Grid({ bounds: { columns, rows }, marks, calls, home, onChoose }: Props) {
  const table = useTable();
  const { shown, game, prompt, intent, intendOnMap, texts, point, hint, over } = table;
  const onOver = (at: Square | undefined) => {
    over.value = at;
  };
  const grid = useRef<HTMLDivElement>(null);
  const byFinger = useRef(false);
  const [visited, setVisited] = useState<Square>();
  const squares = rows.flatMap((y) => columns.map((x) => squareAt(x, y)));
  const floor = new Set(shown.dungeon && floorOf(shown.dungeon));
  const pieces = piecesOf(shown);
  const held = liftedSquare(intent) ?? game.units[intent.unit ?? ""]?.at;
  const stops = squares.filter((at) => marks.has(at) && marks.get(at)?.look !== "unit");
  const cursor = [visited, held, shown.dungeon?.entrance].find((at) => at && squares.includes(at));

  const cellAt = (at: Square | undefined) =>
    grid.current?.querySelector<HTMLElement>(`[data-square="${at}"]`);
  const focus = (at: Square | undefined) => {
    const cell = cellAt(at);
    cell?.focus({ preventScroll: true });
    if (cell && isOutOfSight(cell)) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  };

  // The cursor goes along when the next unit takes over.
  useLayoutEffect(() => {
    if (grid.current?.querySelector(":focus-visible")) focus(held);
    else setVisited(undefined);
  }, [intent.unit]);

  useEffect(() => {
    const hinted = [...marks].find(([, mark]) => isHinted(mark, hint))?.[0];
    if (!calls) return;
    const inSight = (at: Square) => {
      const cell = cellAt(at);
      return cell && !isOutOfSight(cell);
    };
    focus(hinted ?? (game.draft || intent.aim ? [...stops, ...squares].find(inSight) : held) ?? cursor);
    if (intent.aim && !game.draft && !hinted && !stops.some(inSight)) focus(stops[0]);
  }, [calls]);

  const onKeyDown = (event: KeyboardEvent) => {
    const at = squareIn(event.target);
    if (!at || event.ctrlKey || event.metaKey || event.altKey) return;
    const [[x, y], arrow, letter] = [placeOf(at), ARROWS[event.key], event.key.toLowerCase()];
    const after = <Item,>(items: Item[], present: Item | undefined) => {
      const index = items.indexOf(present as Item);
      return event.shiftKey ? items.at(Math.max(index, 0) - 1) : items[(index + 1) % items.length];
    };
    if (arrow) focus(squareAt(x + arrow[0], y + arrow[1]));
    else if (letter === "enter" || letter === " ") onChoose(at);
    else if (letter === "n")
      focus(
        after(
          squares.filter((each) => each === at || stops.includes(each)),
          at,
        ),
      );
    else if (letter === "u") intendOnMap({ unit: after(readyUnits(game, prompt), intent.unit) });
    else if (letter === "p" && floor.has(at)) point?.(at);
    else return;
    event.preventDefault();
  };

  const drag = useDragging(marks, held, onChoose);
  // Every square would lift a sheet, which would leave a finger none to scroll by. It taps the sheet first.
  const catchesFinger = (at: Square) => canLift(marks, at) && (intent.tool !== "sheets" || at === held);

  return (
    // biome-ignore lint/a11y/useSemanticElements: a table's cells cannot be laid exactly over the drawing
    <div
      ref={grid}
      class="dd-grid"
      role="grid"
      aria-label={texts.say("board.map")}
      aria-description={texts.say("board.map.keys")}
      onKeyDown={onKeyDown}
      {...drag}
      onPointerDown={(event) => {
        byFinger.current = event.pointerType === "touch";
        drag.onPointerDown(event);
      }}
      onPointerOver={({ pointerType, target }) => pointerType !== "touch" && onOver(squareIn(target))}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && onOver(undefined)}
      onClick={({ target }) => {
        const at = squareIn(target);
        if (at) onChoose(at, byFinger.current);
      }}
      onFocusIn={({ target }) => {
        setVisited(squareIn(target));
        if ((target as HTMLElement).matches(":focus-visible")) onOver(squareIn(target));
      }}
      onFocusOut={() => onOver(undefined)}
      onContextMenu={(event) => {
        const at = squareIn(event.target);
        if (!point || !at || !floor.has(at)) return;
        event.preventDefault();
        point(at);
      }}
    >
      {rows.map((y) => (
        // biome-ignore lint/a11y: as above; the cells take the focus
        <div key={y} role="row">
          {columns.map((x) => {
            const at = squareAt(x, y);
            const mark = marks.get(at);
            return (
              // biome-ignore lint/a11y/useSemanticElements: as above
              <div
                key={x}
                role="gridcell"
                tabIndex={at === cursor ? 0 : -1}
                aria-label={describeSquare(at, floor.has(at) ? pieces.get(at) : "rock", mark, table)}
                aria-selected={at === held}
                data-square={at}
                data-leads={mark && JSON.stringify(leadOf(mark, prompt, intent))}
                data-mark={mark?.look}
                data-act={mark ? "" : undefined}
                data-ends={mark?.result?.ends}
                data-draggable={catchesFinger(at) || undefined}
                data-previewed={at === intent.preview?.at || undefined}
                data-hinted={(mark && isHinted(mark, hint)) || undefined}
                data-autofocus={(home && at === cursor) || undefined}
              />
            );
          })}
        </div>
      ))}
    </div>
  );
}
