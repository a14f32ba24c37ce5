import "./match.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { BoardArea } from "../../board/BoardArea";
import { useBoard } from "../../board/loader";
import { t } from "../../device/settings";
import type { Action, OutcomeView, View } from "../../protocol/types";
import { RatedMark } from "../../results/Rated";
import { EventTable } from "../../tournament/parts";
import { PromptId } from "../../ui/Choices";
import { onDemand } from "../../ui/on-demand";
import { ServerNotice } from "../../ui/ServerNotice";
import { UpgradeNotice } from "../../ui/UpgradeNotice";
import { Ending } from "../ending/Ending";
import type { InRoom } from "../in-room";
import { RoomTools } from "../RoomTools";
import { Seats } from "../Seats";
import { LogAndChat } from "../talk/LogAndChat";
import { Banner, Offline } from "./Banner";
import { useFocusRescue, useOneAnswerPerPress } from "./input-guards";
import { RecapOffer } from "./Recap";
import { SecondThoughts } from "./SecondThoughts";
import { useTableLayout } from "./table-layout";

const Coach = onDemand(async () => (await import("../../lesson/Coach")).Coach);

const LONGEST_LAST_MOVE_MS = 15_000;

/** The outcome, once the board has shown the last move or has taken too long over it. */
function useOutcomeOnceShown({ outcome }: View, animating: boolean): OutcomeView | undefined {
  const [shown, setShown] = useState(false);
  useEffect(() => {
    if (!outcome) return;
    if (!animating) return setShown(true);
    const timer = setTimeout(setShown, LONGEST_LAST_MOVE_MS, true);
    return () => clearTimeout(timer);
  }, [outcome, animating]);
  return shown || !animating ? outcome : undefined;
}

/** Whether the player is asked, but the board still shows what the others did while she waited. */
function useCatchingUp({ prompt }: View, animating: boolean): boolean {
  const last = useRef({ id: prompt?.id, afterWait: false });
  if (prompt?.id !== last.current.id)
    last.current = { id: prompt?.id, afterWait: last.current.id === undefined };
  if (!animating) last.current.afterWait = false;
  return last.current.afterWait;
}

/** A match under way, or over. */
export function Match(props: InRoom) {
  const { live, view, texts, file } = props;
  const { room, prompt } = view;
  const area = useRef<HTMLDivElement>(null);
  const [animating, setAnimating] = useState(false);
  const outcome = useOutcomeOnceShown(view, animating);
  const catchingUp = useCatchingUp(view, animating);
  useTableLayout();
  useOneAnswerPerPress(area, live);
  useFocusRescue(area, prompt);
  const { ends } = useBoard(file.board);
  const act = (action: Action) => live.act(prompt?.id, action, ends);
  const hint = live.hint.value?.prompt === prompt?.id ? live.hint.value?.action : undefined;
  const { lesson } = view;
  const coach = lesson && <Coach {...props} lesson={lesson} animating={animating && !outcome} />;
  const graduated = lesson?.done && !animating;
  return (
    <div class={lesson ? "table in-lesson" : "table"}>
      <div class="play stack" ref={area}>
        <h1 class="visually-hidden">{texts.say("game.name")}</h1>
        {outcome || graduated ? (
          <>
            <Offline live={live} />
            {coach}
            {room.event && <EventTable {...props} />}
            {outcome && !lesson?.done && <Ending {...props} outcome={outcome} />}
          </>
        ) : (
          <Banner {...props} catchingUp={catchingUp} above={coach} />
        )}
        <RecapOffer {...props} />
        <PromptId.Provider value={view.prompt?.id}>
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
            animating={setAnimating}
            busyBoard={animating}
          />
        </PromptId.Provider>
        <SecondThoughts {...props} />
      </div>
      <aside class="beside" aria-label={t("web.room")}>
        <UpgradeNotice />
        <ServerNotice />
        <div class="panel">
          <RatedMark room={room} />
          <Seats {...props} view={{ ...view, outcome }} />
          <RoomTools {...props} />
          <p class="link-state muted" data-online={live.online.value}>
            {room.code} · {t(live.online.value ? "web.online" : "web.offline")}
          </p>
        </div>
        {room.event && !outcome && <EventTable {...props} />}
        <LogAndChat {...props} />
      </aside>
    </div>
  );
}
