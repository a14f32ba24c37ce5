import "./match.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { BoardArea } from "../board/BoardArea";
import { t } from "../device/settings";
import type { Action } from "../protocol/types";
import { Banner, Offline } from "./Banner";
import { Ending } from "./Ending";
import type { InRoom } from "./in-room";
import { useFocusRescue, useOneAnswerPerPress } from "./input-guards";
import { LogAndChat } from "./LogAndChat";
import { RoomTools } from "./RoomTools";
import { Seats } from "./Seats";
import { SecondThoughts } from "./SecondThoughts";

/** A match under way, or over. */
export function Match(props: InRoom) {
  const { live, view, texts, file } = props;
  const { room, prompt, outcome } = view;
  const area = useRef<HTMLDivElement>(null);
  const [animating, setAnimating] = useState(false);
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);
  useOneAnswerPerPress(area, live);
  useFocusRescue(area, prompt);
  const act = (action: Action) => live.act(prompt?.id, action);
  const hint = live.hint.value?.prompt === prompt?.id ? live.hint.value?.action : undefined;
  return (
    <div class="table">
      <div class="play stack" ref={area}>
        <h1 class="visually-hidden">{texts.say("game.name")}</h1>
        {outcome && !animating ? (
          <>
            <Offline live={live} />
            <Ending {...props} outcome={outcome} />
          </>
        ) : (
          <Banner {...props} />
        )}
        <BoardArea
          view={view}
          file={file}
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
          onAnimating={setAnimating}
        />
        <SecondThoughts {...props} />
      </div>
      <aside class="beside" aria-label={t("web.room")}>
        <div class="panel">
          <Seats {...props} />
          <RoomTools {...props} />
          <p class="link-state muted" data-online={live.online.value}>
            {room.code} · {t(live.online.value ? "web.online" : "web.offline")}
          </p>
        </div>
        <LogAndChat {...props} />
      </aside>
    </div>
  );
}
