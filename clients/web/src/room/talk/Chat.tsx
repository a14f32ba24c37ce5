import { useEffect } from "preact/hooks";
import { chatMuted, t } from "../../device/settings";
import { keepUnsent, unsentAt } from "../../device/unsent";
import { MAX_CHAT } from "../../protocol/limits";
import { Button } from "../../ui/Button";
import { Check, respectComposition } from "../../ui/fields";
import type { InRoom } from "../in-room";
import { Log } from "./Log";

export function Chat({ live, view, texts }: InRoom) {
  const { typed = "", toTeam = false, messages = [] } = unsentAt(live.place);
  const setTyped = (text: string) => keepUnsent(live.place, { typed: text });
  const setToTeam = (on: boolean) => keepUnsent(live.place, { toTeam: on });
  const lobby = view.room.phase === "lobby";
  const muted = chatMuted.value;
  const { scrollback } = live;
  // The lobby has no log of its own.
  const parts = [...(muted ? [] : (["chat"] as const)), ...(lobby ? (["log"] as const) : [])];
  const heard = parts.flatMap((part) => scrollback[part].value.lines);
  const lines = heard.filter(({ event }) => !live.mutes.hides(event)).sort((one, other) => one.id - other.id);
  const longer = parts.filter((part) => scrollback[part].value.before !== undefined);
  const askEarlier = () => {
    for (const part of longer) scrollback.askEarlier(part);
  };
  const newest = scrollback.chat.value.lines.at(-1)?.id ?? 0;
  useEffect(() => {
    scrollback.chatRead.value = Math.max(newest, 0);
  }, [newest]);
  const unheard = !live.seat && view.room.phase === "playing";
  const prompt = t(toTeam ? "web.chat.say_team" : unheard ? "web.chat.say_spectators" : "web.chat.say");
  const submit = (event: Event) => {
    event.preventDefault();
    if (muted) return;
    if (typed.trim()) live.chat(typed, toTeam);
    setTyped("");
  };
  return (
    <>
      <Log
        label={t("web.chat")}
        lines={lines}
        texts={texts}
        empty={t(muted ? "web.chat.muted" : heard.length > 0 ? "web.chat.hidden" : "web.chat.empty")}
        mark={scrollback.markIn(...parts)}
        missedUntil={scrollback.missedUntil}
        onEarlier={longer.length > 0 ? askEarlier : undefined}
      />
      <form class="chat-form" onSubmit={submit}>
        {messages.map(
          (message) =>
            message.t === "chat" && (
              <p key={message.id} class="unsent muted small">
                {t("web.chat.unsent", { text: message.text, variant: message.to })}
              </p>
            ),
        )}
        {(view.can?.team || toTeam) && (
          <Check label={t("web.chat.team")} checked={toTeam} onChange={setToTeam} />
        )}
        <div class="row unbroken">
          <input
            class="grow"
            name="chat"
            aria-label={prompt}
            placeholder={muted ? t("web.chat.muted") : prompt}
            autocomplete="off"
            enterKeyHint="send"
            maxLength={MAX_CHAT}
            disabled={muted}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={respectComposition}
          />
          <Button submit icon="send" label={t("web.chat.send")} off={muted && t("web.chat.muted")} />
          <Button
            icon="mute"
            label={t("web.chat.mute")}
            pressed={muted}
            onClick={() => {
              chatMuted.value = !muted;
            }}
          />
        </div>
      </form>
    </>
  );
}
