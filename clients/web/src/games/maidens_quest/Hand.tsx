/** Keeps the table within the screen. Only the cards scroll, between the stakes above and the decisions below. */
import { type ComponentChildren, reducedMotion, useLayoutEffect, useRef, useState } from "#tools";
import { useLookup } from "./lookup";

/** Calls `measure` after each drawing, and whenever the window or the watched element changes its size. */
function useMeasuring(measure: () => void, watched: () => Element | null) {
  const latest = useRef(measure);
  latest.current = measure;
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    let frame = 0;
    // A size that is changed from within the observer's own call is reported as an error.
    const soon = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => latest.current());
    };
    const observer = new ResizeObserver(soon);
    observer.observe(watched() ?? document.body);
    addEventListener("resize", soon);
    return () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
      removeEventListener("resize", soon);
    };
  }, []);
}

/** Tells an element's styles, as `--above`, how much of the page lies above it. */
export function useRoomAbove() {
  const ref = useRef<HTMLDivElement>(null);
  useMeasuring(
    () => {
      const element = ref.current;
      element?.style.setProperty("--above", `${Math.round(element.getBoundingClientRect().top + scrollY)}px`);
    },
    () => document.body,
  );
  useLayoutEffect(() => {
    // The table ends with the screen, so focusing a button at its foot must not scroll the page.
    const { style } = document.documentElement;
    style.scrollPaddingBottom = "0";
    return () => {
      style.scrollPaddingBottom = "";
    };
  }, []);
  return ref;
}

/** What must not be missed: every choice, and every card of a fan that can still be used. */
const NEEDED = ".mq-offer, .mq-fan.open > li";

function signpostFor(frame: HTMLElement, cards: HTMLElement) {
  const { top, bottom } = cards.getBoundingClientRect();
  const edges = (selector: string) =>
    [...cards.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const needed = edges(NEEDED);
  // The frame includes the signpost, so showing one never changes whether one is needed.
  const overflows = needed.some((each) => each.bottom - top + cards.scrollTop > frame.clientHeight + 1);
  if (!overflows && !needed.some((each) => each.top < top - 1)) return undefined;
  const down = needed.some((each) => each.bottom > bottom + 1);
  const count = edges(".mq-offer").filter((each) =>
    down ? each.bottom > bottom + 1 : each.top < top - 1,
  ).length;
  return { down, count };
}

interface Props {
  /** When this changes, the cards are shown from the first again. */
  topic: string;
  hint: unknown;
  children: ComponentChildren;
}

export function Hand({ topic, hint, children }: Props) {
  const lookup = useLookup();
  const frame = useRef<HTMLDivElement>(null);
  const cards = useRef<HTMLDivElement>(null);
  const [signpost, setSignpost] = useState<ReturnType<typeof signpostFor>>();
  const measure = () => {
    const now = frame.current && cards.current ? signpostFor(frame.current, cards.current) : undefined;
    if (now?.down !== signpost?.down || now?.count !== signpost?.count) setSignpost(now);
  };
  useLayoutEffect(() => {
    cards.current?.scrollTo(0, 0);
  }, [topic]);
  useLayoutEffect(() => {
    cards.current?.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
  }, [hint]);
  useMeasuring(measure, () => frame.current);
  const follow = () => {
    const list = cards.current;
    list?.scrollTo({
      top: signpost?.down ? list.scrollTop + list.clientHeight * 0.75 : 0,
      behavior: reducedMotion.value ? "instant" : "smooth",
    });
  };
  return (
    <div class="mq-hand" ref={frame}>
      <div class="mq-cards" ref={cards} onScroll={measure}>
        {children}
      </div>
      {signpost && (
        <button type="button" class="mq-signpost" data-signpost data-down={signpost.down} onClick={follow}>
          {lookup.say(signpost.down ? "below" : "above", {
            count: signpost.count,
            variant: signpost.count > 0 ? "choices" : undefined,
          })}
        </button>
      )}
    </div>
  );
}
