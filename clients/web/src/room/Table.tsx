import "./table.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { BoardArea } from "../board/BoardArea";
import { boardOf } from "../board/boards";
import { t } from "../device/settings";
import { choicesOf } from "../protocol/choices";
import type { Action } from "../protocol/types";
import { Choices } from "../ui/Choices";
import { Banner, Offline } from "./Banner";
import { Ending } from "./Ending";
import { useFocusRescue, useOneAnswerPerPress } from "./input-guards";
import type { InRoom } from "./Room";
import { RoomTools } from "./RoomTools";
import { Seats } from "./Seats";
import { Talk } from "./Talk";

/** A match under way, or over. */
export function Table(props: InRoom) {
  const { live, view, texts, file } = props;
  const { room, prompt, outcome } = view;
  const area = useRef<HTMLDivElement>(null);
  const [listing, setListing] = useState(false);
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);
  useOneAnswerPerPress(area, live);
  useFocusRescue(area, prompt);
  const act = (action: Action) => live.act(prompt?.id, action);
  const hint = live.hint.value?.prompt === prompt?.id ? live.hint.value?.action : undefined;
  const choices = <Choices choices={choicesOf(prompt)} texts={texts} act={act} hint={hint} />;
  const hasBoard = boardOf(room.game) !== undefined;
  return (
    <div class="table">
      <div class="play stack" ref={area}>
        <h1 class="visually-hidden">{texts.say("game.name")}</h1>
        {outcome ? (
          <>
            <Offline live={live} />
            <Ending {...props} outcome={outcome} />
          </>
        ) : (
          <Banner {...props} />
        )}
        {!hasBoard && prompt && <div class="panel">{choices}</div>}
        <BoardArea
          view={view}
          game={view.game}
          pack={file.pack}
          cards={file.cards}
          texts={texts}
          seat={live.seat}
          prompt={prompt}
          busy={live.busy.value}
          act={act}
          hint={hint}
          feed={live.feed}
          point={view.can?.team ? (at) => live.send({ t: "point", at }) : undefined}
          saveDraft={() => live.send({ t: "save_draft" })}
          loadDraft={() => live.loadDraft()}
          replay={false}
        />
        {hasBoard && live.seat && !outcome && (
          <details class="all-choices" onToggle={(event) => setListing(event.currentTarget.open)}>
            <summary class="muted small">{t("web.all_choices")}</summary>
            {listing && choices}
          </details>
        )}
      </div>
      <aside class="beside" aria-label={t("web.room")}>
        <div class="panel">
          <Seats {...props} />
          <RoomTools {...props} />
          <p class="link-state muted" data-online={live.online.value}>
            {room.code} · {t(live.online.value ? "web.online" : "web.offline")}
          </p>
        </div>
        <Talk {...props} />
      </aside>
    </div>
  );
}
