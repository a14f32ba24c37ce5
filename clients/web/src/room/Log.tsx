import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Feed, useHappenings } from "../board/feed";
import { logFilter } from "../board/log-filter";
import { chatMuted } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { GameEvent } from "../protocol/types";
import type { Line } from "./log-lines";

const NEAR_END_PX = 40;
const MOST_SPOKEN = 12;

interface Props {
  label: string;
  lines: readonly Line[];
  texts: Texts;
  empty: string;
}

/** Follows the newest line, unless the reader has scrolled back. Lines of the latest batch stand out. */
export function Log({ label, lines, texts, empty }: Props) {
  const box = useRef<HTMLElement>(null);
  const following = useRef(true);
  const newest = lines.at(-1)?.id ?? 0;
  const seen = useRef({ newest, before: newest });
  if (seen.current.newest !== newest) seen.current = { newest, before: seen.current.newest };
  useLayoutEffect(() => {
    if (following.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [newest]);
  const scrolled = () => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
    following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={box} class="log" aria-label={label} tabIndex={0} onScroll={scrolled}>
      {lines.length === 0 && <p class="muted">{empty}</p>}
      {lines.map(({ id, event }) => {
        if (logFilter.value?.(event) === false) return null;
        const text = texts.event(event);
        return (
          text && (
            <p
              key={id}
              class={id > seen.current.before ? "fresh" : ""}
              data-event={event.kind}
              data-variant={event.variant}
            >
              {text}
            </p>
          )
        );
      })}
    </section>
  );
}

/** Reads out what happens, whichever tab is open. */
export function Announcer({
  feed,
  texts,
  includes,
}: {
  feed: Feed;
  texts: Texts;
  includes?: (event: GameEvent) => boolean;
}) {
  const [spoken, setSpoken] = useState<ReadonlyArray<{ words: string }>>([]);
  useHappenings(feed, ({ events }) => {
    const heard = events.filter((event) =>
      event.kind === "chat" ? !chatMuted.peek() : (includes?.(event) ?? true),
    );
    const words = heard
      .map((event) => texts.event(event))
      .join(" ")
      .trim();
    if (words) setSpoken((earlier) => [...earlier.slice(-MOST_SPOKEN), { words }]);
  });
  return (
    <div class="visually-hidden" role="log">
      {spoken.map((each) => (
        <p key={each}>{each.words}</p>
      ))}
    </div>
  );
}
