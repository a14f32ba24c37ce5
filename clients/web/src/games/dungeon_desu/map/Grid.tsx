import { useEffect, useLayoutEffect, useRef, useState } from "#tools";
import { readyUnits } from "../intent";
import { isHinted, liftedSquare, type Marks } from "../marks";
import { type Bounds, floorOf, placeOf, squareAt } from "../squares";
import { useTable } from "../table";
import type { Square } from "../view";
import { describeSquare } from "./describe";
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
  onChoose: (at: Square) => void;

  style: { inset: string };
}

const squareIn = (target: EventTarget | null) => (target as HTMLElement | null)?.dataset?.square;

/** Off the screen, or under the banner or the command bar. */
function isOutOfSight(cell: HTMLElement): boolean {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return [0.1, 0.9].some((part) => document.elementFromPoint(x + width * part, y + height * part) !== cell);
}

/** The clear layer over the drawing, for pointers, keys and screen readers. */
export function Grid({ bounds: { columns, rows }, marks, calls, home, onChoose, style }: Props) {
  const table = useTable();
  const { shown, game, prompt, intent, intendOnMap, texts, point, hint, over } = table;
  const onOver = (at: Square | undefined) => {
    over.value = at;
  };
  const grid = useRef<HTMLDivElement>(null);
  const pressed = useRef<Square | undefined>(undefined);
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
    const corners = [squares[0], squares.at(-1)].map(cellAt);
    if (corners.some((cell) => cell && isOutOfSight(cell)))
      grid.current?.closest(".dd-stage")?.scrollIntoView({ block: "nearest" });
    focus(hinted ?? (intent.aim && !game.draft ? stops[0] : held) ?? cursor);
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

  // A mouse drags by taking up the piece as it leaves the square, and putting it down on release.
  const onPointerOver = (event: PointerEvent) => {
    if (event.pointerType === "touch") return;
    const from = pressed.current;
    const look = from && marks.get(from)?.look;
    if (event.buttons === 1 && from && (look === "unit" || look === "lift") && from !== held) onChoose(from);
    onOver(squareIn(event.target));
  };
  const onPointerUp = (event: PointerEvent) => {
    const [from, to] = [pressed.current, squareIn(event.target)];
    pressed.current = undefined;
    if (to && from === held && from && to !== from && marks.get(to)?.action) onChoose(to);
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: a table's cells cannot be laid exactly over the drawing
    <div
      ref={grid}
      class="dd-grid"
      role="grid"
      aria-label={texts.say("board.map")}
      aria-description={texts.say("board.map.keys")}
      style={style}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        pressed.current = event.button === 0 ? squareIn(event.target) : undefined;
      }}
      onPointerOver={onPointerOver}
      onPointerUp={onPointerUp}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && onOver(undefined)}
      onClick={({ target }) => {
        const at = squareIn(target);
        if (at) onChoose(at);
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
                data-mark={mark?.look}
                data-act={mark ? "" : undefined}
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
