import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { BoardArea, LOOK_ONLY } from "../../board/BoardArea";
import { Feed } from "../../board/feed";
import { t } from "../../device/settings";
import { applyPatch } from "../../protocol/merge-patch";
import type { GameEvent, Recap as RecapMessage } from "../../protocol/types";
import { Controls } from "../../replay/Controls";
import { Button } from "../../ui/Button";
import type { InRoom } from "../in-room";
import { Announcer, Log } from "../talk/Log";
import { numbered } from "../talk/log-lines";
import { Clock } from "./Clock";
import { useTableLayout } from "./table-layout";

/** Offered to someone who has just opened a slow match, until she watches or moves. */
export function RecapOffer({ live, view }: InRoom) {
  if (!view.room.pace || view.room.seats.length < 2 || !live.seat || !live.returning.value) return null;
  return (
    <Button class="small" icon="play" onClick={() => live.askRecap()}>
      {t("web.recap.watch")}
    </Button>
  );
}

/** Plays what has happened since the player's last move, in place of the match. */
export function Recap({ live, view, texts, file, recap }: InRoom & { recap: RecapMessage }) {
  const [index, setIndex] = useState(0);
  const [animating, setAnimating] = useState(false);
  const feed = useMemo(() => new Feed(), []);
  const games = useMemo(() => {
    const all = [recap.game];
    for (const [at, { patch }] of recap.steps.entries()) all.push(applyPatch(all[at] ?? {}, patch));
    return all;
  }, [recap]);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  useTableLayout();

  const eventsIn = (from: number, to: number) =>
    recap.steps.slice(from, to).flatMap((step) => step.events as GameEvent[]);
  const goTo = (wanted: number) => {
    const after = games[wanted];
    if (!after || wanted === index) return;
    const jumped = wanted !== index + 1;
    feed.tell({ events: jumped ? [] : eventsIn(index, wanted), before: games[index], after, jumped });
    setIndex(wanted);
  };
  const last = recap.steps.length;
  return (
    <div class="table replay recap">
      <div class="play stack">
        <Controls index={index} last={last} goTo={goTo} waiting={animating} recap>
          <div class="row recap-heading">
            <h1 class="question" ref={heading} tabIndex={-1}>
              {t(recap.skipped ? "web.recap.latest" : "web.recap")}
            </h1>
            {live.seat && <Clock live={live} room={view.room} seat={live.seat} />}
            <Button class={index === last ? "small primary" : "small"} onClick={() => live.closeRecap()}>
              {t("web.recap.close")}
            </Button>
          </div>
        </Controls>
        <BoardArea
          view={{ room: view.room, game: games[index] ?? {} }}
          file={file}
          texts={texts}
          seat={live.seat}
          feed={feed}
          {...LOOK_ONLY}
          recap
          animating={setAnimating}
          busyBoard={animating}
        />
      </div>
      <aside class="beside" aria-label={t("web.log")}>
        <div class="panel talk">
          <Log
            label={t("web.recap")}
            lines={numbered(eventsIn(0, index), 1)}
            texts={texts}
            empty={t("web.log.empty")}
          />
        </div>
      </aside>
      <Announcer feed={feed} texts={texts} />
    </div>
  );
}
