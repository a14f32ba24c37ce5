import { useState } from "preact/hooks";
import { useHappenings } from "../../board/feed";
import { chatMuted, t } from "../../device/settings";
import { isTalking } from "../../device/unsent";
import type { GameEvent } from "../../protocol/types";
import { Tabs } from "../../ui/Tabs";
import { toast } from "../../ui/Toasts";
import type { InRoom } from "../in-room";
import { Chat } from "./Chat";
import { Log } from "./Log";
import { belongsInLog } from "./log-lines";
import { People, PeopleTitle } from "./People";

const BELOW_THE_BOARD = "(width < 1000px)";

/** The log, the chat and the people. A message that arrives out of sight is counted, and shown briefly. */
export function LogAndChat(props: InRoom) {
  const { live, texts } = props;
  const [tab, setTab] = useState<"log" | "chat" | "people">(() =>
    live.leftTalking || isTalking(live.place) ? "chat" : "log",
  );
  const { scrollback, mutes } = live;
  const isOwn = ({ seat, name }: GameEvent) =>
    seat === live.seat && (!!seat || name === live.name.given.value);
  const calls = (event: GameEvent) =>
    event.kind === "chat" && !chatMuted.value && !isOwn(event) && !mutes.hides(event);
  useHappenings(live.feed, ({ events }) => {
    if (tab === "chat" && !matchMedia(BELOW_THE_BOARD).matches) return;
    for (const event of events.filter(calls)) toast(texts.event(event));
  });
  const read = tab === "chat" ? Infinity : scrollback.chatRead.value;
  const unread = scrollback.chat.value.lines.filter(({ id, event }) => id > read && calls(event)).length;
  const chatTitle = (
    <>
      {t("web.chat")} {unread > 0 && <span class="badge bad">{unread}</span>}
    </>
  );
  const belongs = belongsInLog(props.file, live.seat);
  const { lines, before } = scrollback.log.value;
  const happened = lines.filter(({ event }) => belongs(event) && !mutes.hides(event));
  return (
    <div class="panel talk">
      <Tabs
        label={t("web.talk")}
        tabs={[
          ["log", t("web.log")],
          ["chat", chatTitle],
          ["people", <PeopleTitle key="people" {...props} />],
        ]}
        current={tab}
        onSelect={setTab}
      >
        {tab === "chat" && <Chat {...props} />}
        {tab === "people" && <People {...props} />}
        {tab === "log" && (
          <Log
            label={t("web.log")}
            lines={happened}
            texts={texts}
            empty={t("web.log.empty")}
            mark={scrollback.markIn("log")}
            missedUntil={scrollback.missedUntil}
            onEarlier={before === undefined ? undefined : () => scrollback.askEarlier("log")}
          />
        )}
      </Tabs>
    </div>
  );
}
