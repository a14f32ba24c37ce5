import { useState } from "preact/hooks";
import { useHappenings } from "../board/feed";
import { chatMuted, t } from "../device/settings";
import { unsentAt } from "../device/unsent";
import { Tabs } from "../ui/Tabs";
import { toast } from "../ui/Toasts";
import { Chat } from "./Chat";
import type { InRoom } from "./in-room";
import { Log } from "./Log";
import { belongsInLog } from "./log-lines";

const BELOW_THE_BOARD = "(width < 1000px)";

/** The log and the chat. A message that arrives out of sight is counted, and shown briefly. */
export function LogAndChat(props: InRoom) {
  const { live, texts } = props;
  const [tab, setTab] = useState<"log" | "chat">(() => {
    const { typed, messages } = unsentAt(live.place);
    return typed || messages?.some((message) => message.t === "chat") ? "chat" : "log";
  });
  const [unread, setUnread] = useState(0);
  useHappenings(live.feed, ({ events }) => {
    for (const event of events) {
      if (event.kind !== "chat" || chatMuted.peek() || event.seat === live.seat) continue;
      if (tab !== "chat") setUnread((count) => count + 1);
      if (tab !== "chat" || matchMedia(BELOW_THE_BOARD).matches) toast(texts.event(event));
    }
  });
  const chatTitle = (
    <>
      {t("web.chat")} {unread > 0 && <span class="badge bad">{unread}</span>}
    </>
  );
  const select = (chosen: typeof tab) => {
    setTab(chosen);
    setUnread(0);
  };
  const belongs = belongsInLog(props.file, live.seat);
  const happened = live.lines.value.filter(({ event }) => event.kind !== "chat" && belongs(event));
  return (
    <div class="panel talk">
      <Tabs
        label={t("web.talk")}
        tabs={[
          ["log", t("web.log")],
          ["chat", chatTitle],
        ]}
        current={tab}
        onSelect={select}
      >
        {tab === "chat" ? (
          <Chat {...props} />
        ) : (
          <Log label={t("web.log")} lines={happened} texts={texts} empty={t("web.log.empty")} />
        )}
      </Tabs>
    </div>
  );
}
