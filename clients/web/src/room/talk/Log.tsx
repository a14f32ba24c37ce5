import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Feed, useHappenings } from "../../board/feed";
import { logFilter } from "../../board/log-filter";
import { chatMuted, t } from "../../device/settings";
import type { Texts } from "../../protocol/texts";
import type { GameEvent } from "../../protocol/types";
import { Button } from "../../ui/Button";
import type { Line } from "./log-lines";

const NEAR_END_PX = 40;
const MOST_SPOKEN = 12;

interface Props {
  label: string;
  lines: readonly Line[];
  texts: Texts;
  empty: string;
  /** The number of the last event before the reader was away. */
  mark?: number | undefined;
  /** The log opens at the mark until a line later than this one comes. */
  missedUntil?: number;
  /** Asks for the lines before these. Absent if there are none. */
  onEarlier?: (() => void) | undefined;
}

/** Follows the newest line, unless the reader has scrolled back. Lines of the latest batch stand out. */
export function Log({ label, lines, texts, empty, mark = Infinity, missedUntil = 0, onEarlier }: Props) {
  const box = useRef<HTMLElement>(null);
  const following = useRef(true);
  const fromEnd = useRef(0);
  const placedAt = useRef(0);
  const shown = lines.flatMap(({ id, event }) => {
    const text = logFilter.value?.(event) !== false && texts.event(event);
    return text ? [{ id, event, text }] : [];
  });
  const [oldest, newest] = [lines[0]?.id, lines.at(-1)?.id ?? 0];
  const firstMissed = shown.find(({ id }) => id > mark)?.id;
  const seen = useRef({ newest, before: newest });
  if (seen.current.newest !== newest) seen.current = { newest, before: seen.current.newest };

  const measure = () => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
    fromEnd.current = scrollHeight - scrollTop;
    // Only the reader's own scrolling stops the following.
    if (scrollTop !== placedAt.current) following.current = fromEnd.current - clientHeight < NEAR_END_PX;
    placedAt.current = scrollTop;
  };
  const place = (top: (element: HTMLElement) => number) => {
    if (!box.current) return;
    box.current.scrollTop = top(box.current);
    placedAt.current = box.current.scrollTop;
    measure();
  };
  useLayoutEffect(() => place(({ scrollHeight }) => scrollHeight - fromEnd.current), [oldest]);
  useLayoutEffect(() => place((log) => (following.current ? log.scrollHeight : log.scrollTop)), [newest]);
  useLayoutEffect(() => {
    const rule = box.current?.querySelector(".left-off")?.getBoundingClientRect();
    if (rule && following.current && newest <= missedUntil)
      place((log) => log.scrollTop + rule.top - log.getBoundingClientRect().top - NEAR_END_PX);
  }, [firstMissed]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={box} class="log" aria-label={label} tabIndex={0} onScroll={measure}>
      {onEarlier && (
        <Button class="quiet small" onClick={onEarlier}>
          {t("web.log.earlier")}
        </Button>
      )}
      {lines.length === 0 && !onEarlier && <p class="muted">{empty}</p>}
      {shown.map(({ id, event, text }) => (
        <Fragment key={id}>
          {id === firstMissed && <div class="left-off">{t("web.log.left_off")}</div>}
          <p
            class={id > seen.current.before ? "fresh" : ""}
            data-event={event.kind}
            data-variant={event.variant}
          >
            {text}
          </p>
        </Fragment>
      ))}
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
  useHappenings(feed, ({ events, jumped }) => {
    if (jumped) setSpoken([]);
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
