import { Button, useLayoutEffect, useRef, useState } from "#tools";
import type { Marks } from "../marks";
import { useTable } from "../table";
import type { Square } from "../view";
import { cellIn, isInFrame, lookAt } from "./camera";

interface Props {
  frame: { current: HTMLElement | null };
  marks: Marks;
}

/** Points to a marked square that is out of the frame. Pressed again and again, it visits them all. */
export function Signpost({ frame, marks }: Props) {
  const { texts } = useTable();
  const [next, setNext] = useState<{ at: Square; angle: number }>();
  const visited = useRef(new Set<Square>());
  useLayoutEffect(() => {
    const cave = frame.current;
    if (!cave) return;
    const survey = () => {
      const view = cave.getBoundingClientRect();
      const hidden = [...marks.keys()].flatMap((at) => {
        const cell = cellIn(cave, at);
        if (!cell || isInFrame(cave, cell)) {
          visited.current.add(at);
          return [];
        }
        const { x, y, width } = cell.getBoundingClientRect();
        const [east, south] = [x - view.x + (width - view.width) / 2, y - view.y + (width - view.height) / 2];
        return {
          at,
          angle: Math.round((Math.atan2(south, east) * 4) / Math.PI) * 45,
          far: Math.hypot(east, south),
        };
      });
      if (hidden.every(({ at }) => visited.current.has(at))) visited.current.clear();
      const unseen = hidden.filter(({ at }) => !visited.current.has(at));
      setNext(unseen.sort((one, other) => other.far - one.far)[0]);
    };
    visited.current.clear();
    survey();
    const watcher = new ResizeObserver(survey);
    for (const part of [cave, ...cave.children]) watcher.observe(part);
    cave.addEventListener("scroll", survey);
    return () => {
      watcher.disconnect();
      cave.removeEventListener("scroll", survey);
    };
  }, [marks]);
  if (!next) return null;
  return (
    <Button
      class="dd-signpost"
      label={texts.say("board.more.map")}
      data-signpost
      onClick={() => lookAt(frame.current, [next.at])}
    >
      <svg viewBox="-8 -8 16 16" aria-hidden="true">
        <path d="M-6 0h12m-5-5l5 5-5 5" transform={`rotate(${next.angle})`} />
      </svg>
      {texts.say("board.more")}
    </Button>
  );
}
