import { useEffect, useLayoutEffect, useRef } from "#tools";

/** A ref for the board. It sets `--above` to the height of the page over it, so that it can fill the rest. */
export function useFit() {
  const board = useRef<HTMLDivElement>(null);
  const measure = () => {
    const top = board.current?.getBoundingClientRect().top ?? 0;
    board.current?.style.setProperty("--above", `${Math.round(top + scrollY)}px`);
  };
  useLayoutEffect(measure);
  useEffect(() => {
    // A frame later, since an observer may not resize what it observes.
    const watcher = new ResizeObserver(() => requestAnimationFrame(measure));
    watcher.observe(document.body);
    // The dock ends at the screen's edge, where a button that takes the focus must not scroll the map away.
    const page = document.documentElement.style;
    page.scrollPaddingBottom = "0";
    return () => {
      watcher.disconnect();
      page.scrollPaddingBottom = "";
    };
  }, []);
  return board;
}
