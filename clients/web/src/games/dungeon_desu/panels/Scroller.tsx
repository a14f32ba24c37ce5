import { Button, type ComponentChildren, Icon, useLayoutEffect, useRef, useState } from "#tools";
import { useTable } from "../table";

/** The part of its height by which a press scrolls. The rest stays in sight, under any heading that sticks. */
const PAGE = 0.7;

/** Scrolls what does not fit, with a button underneath that says so. */
export function Scroller({ class: look, children }: { class: string; children: ComponentChildren }) {
  const { texts } = useTable();
  const frame = useRef<HTMLDivElement>(null);
  const [way, setWay] = useState<"down" | "up">();
  const survey = () => {
    if (!frame.current) return;
    const { scrollHeight, scrollTop, clientHeight, parentElement } = frame.current;
    const fits = scrollHeight <= (parentElement?.clientHeight ?? 0) + 1;
    setWay(fits ? undefined : scrollHeight - scrollTop - clientHeight > 2 ? "down" : "up");
  };
  // A dialog has no size until it has opened, just after this.
  useLayoutEffect(() => queueMicrotask(survey));
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(survey);
    for (const part of frame.current ? [frame.current, ...frame.current.children] : []) watcher.observe(part);
    return () => watcher.disconnect();
  }, []);
  const turn = () => {
    const { scrollTop = 0, clientHeight = 0 } = frame.current ?? {};
    frame.current?.scrollTo(0, way === "up" ? 0 : scrollTop + PAGE * clientHeight);
  };
  return (
    <div class="dd-scroller">
      <div ref={frame} tabIndex={way && 0} onScroll={survey}>
        <div class={look}>{children}</div>
      </div>
      {way && (
        <Button class={`dd-more dd-${way}`} data-signpost onClick={turn}>
          <Icon name="forward" />
          {texts.say(way === "up" ? "board.more.up" : "board.more.down")}
        </Button>
      )}
    </div>
  );
}
