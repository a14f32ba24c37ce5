import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../device/settings";
import { LEVELS } from "../../home/NewMatch";
import { sitDown } from "../../home/new-room";
import { NoticeSwitch } from "../../notices/NoticeSwitch";
import { OfferToSave } from "../../profile/SaveKey";
import { choicesOf } from "../../protocol/choices";
import { isRated, RatedNote } from "../../results/Rated";
import { EventTable } from "../../tournament/parts";
import { Button } from "../../ui/Button";
import { Check, commitTyping, Select } from "../../ui/fields";
import { useLasting } from "../../ui/lasting";
import { NameField } from "../../ui/NameField";
import type { InRoom } from "../in-room";
import { Offline } from "../match/Banner";
import { useIntroduction } from "../match/introduction";
import { waitWords } from "../match/waits";
import { RoomTools } from "../RoomTools";
import { Seats } from "../Seats";
import { Chat } from "../talk/Chat";
import { Invitation, Openness } from "./Invitation";
import { OptionFields } from "./OptionFields";
import { PaceNote, TimeFields } from "./TimeFields";

/** A player whose seat has moved connects again, and should not notice. */
const RECONNECT_MS = 2000;

/** Who is away, and what will come of it or can be done about it. */
function absenceWords({ live: { seat }, view: { room } }: InRoom): string {
  const away = Object.entries(room.members).filter(([, { connected, bot }]) => !connected && !bot);
  if (away.length === 0) return "";
  const facts = { names: away.map(([, { name }]) => name), wait: waitWords(room.waits?.away) };
  if (!seat || room.event) return t("web.lobby.away", facts);
  if (room.pace) return t("web.lobby.away.slow", facts);
  if (room.quick) return t("web.lobby.away.stranger", facts);
  if (seat === room.host) return t("web.lobby.away.yours", facts);
  return t(away.some(([each]) => each === room.host) ? "web.lobby.away.host" : "web.lobby.away.guest", facts);
}

/** What the start of the match waits for. */
function startWords({ live, view: { room }, texts }: InRoom, free: number): string {
  const names = room.seats.filter((seat) => !room.members[seat]?.ready).map((seat) => texts.names[seat]);
  const someReady = names.length > 0 && names.length < room.seats.length;
  return texts.sentences([
    !live.seat && t("web.lobby.watching"),
    free > 0 ? t("web.lobby.free", { count: free }) : t("web.lobby.full"),
    free === 0 && someReady && t("web.lobby.unready", { names }),
    room.pace !== undefined && room.members[live.seat ?? ""]?.ready && t("web.slow.free_to_go"),
  ]);
}

function AddBot({ live, file, texts }: InRoom) {
  const [level, setLevel] = useState<(typeof LEVELS)[number]>("normal");
  return (
    <div class="add-bot">
      {file.random_bots ? (
        <p class="muted small">{t("level_help.random")}</p>
      ) : (
        <Select
          label={t("web.bot.level")}
          options={LEVELS.map((each) => [each, t(`level.${each}`)] as const)}
          value={level}
          help={texts.say(`level_help.${level}`)}
          onChange={setLevel}
        />
      )}
      <Button icon="bot" onClick={() => live.send({ t: "add_bot", level })}>
        {t("web.lobby.add_bot")}
      </Button>
    </div>
  );
}

export function Lobby(props: InRoom) {
  const { live, view, texts, game } = props;
  const { room, prompt } = view;
  const host = live.seat !== undefined && live.seat === room.host;
  const free = room.seats.filter((seat) => !(seat in room.members)).length;
  const [ready] = choicesOf(prompt, { kind: "ready" });
  useIntroduction(live);
  useLayoutEffect(() => {
    document.body.classList.add("in-lobby");
    return () => document.body.classList.remove("in-lobby");
  }, []);
  const offline = useLasting(!live.online.value, RECONNECT_MS);
  const sayReady = () => {
    commitTyping();
    void live.ready();
  };
  return (
    <div class="page lobby">
      <div class="row">
        <h1 class="grow">{texts.say("game.name")}</h1>
        <RoomTools {...props} />
      </div>
      {offline && <Offline live={live} />}
      {room.event && <EventTable {...props} />}
      <RatedNote room={room} />
      <PaceNote pace={room.pace} />
      <div class="columns">
        {!room.event && (
          <section class="panel stack">
            <h2>{t("web.invite")}</h2>
            <Invitation code={room.code} />
          </section>
        )}
        <section class={free === 0 ? "panel stack full-table" : "panel stack"}>
          <h2>{t("web.seats")}</h2>
          <Seats {...props} />
          {live.seat && !room.event && <NameField />}
          {host && free > 0 && !room.rated && <AddBot {...props} />}
          {live.seat && room.pace && <NoticeSwitch />}
          {live.identity.token && live.identity.profile && room.pace && <OfferToSave />}
        </section>
        <section class="panel stack">
          <h2>{t("web.options")}</h2>
          {!host && !room.event && <p class="muted small">{t("web.lobby.host_only")}</p>}
          {game && (
            <fieldset key={live.errors.value} class="stack" disabled={!host} aria-label={t("web.options")}>
              <OptionFields
                game={game}
                texts={texts}
                alone={room.seats.length === 1}
                values={{ ...room.options, players: room.seats.length }}
                onChange={(field, value) => live.lobby.configure({ options: { [field]: value } })}
              >
                <TimeFields
                  pace={room.pace}
                  clock={room.clock}
                  onChange={(timing) => live.lobby.configure(timing)}
                />
              </OptionFields>
              <div>
                {(room.seats.length > 1 || room.rated) && (
                  <Check
                    label={t("rated.choose")}
                    checked={Boolean(room.rated)}
                    onChange={(rated) => live.lobby.configure({ rated })}
                  />
                )}
                <Openness {...props} />
              </div>
            </fieldset>
          )}
        </section>
        <section class="panel talk">
          <h2>{t("web.chat")}</h2>
          <Chat {...props} />
        </section>
      </div>
      {!room.event?.called_off && (
        <div class={ready ? "banner yours lobby-bar" : "banner lobby-bar"}>
          <p class="absent small" aria-live="polite">
            {absenceWords(props) || null}
          </p>
          <p class="question" role="status">
            {startWords(props, free)}
          </p>
          {!live.seat && free > 0 && !room.requeue && !room.event && (
            <div class="row">
              <Button class="primary grow" icon="play" onClick={() => sitDown(room.code)}>
                {t("web.door.sit")}
              </Button>
            </div>
          )}
          {live.seat && (
            <div class="row">
              <Button
                class="primary grow"
                icon="check"
                off={!ready && t("web.lobby.you_are_ready")}
                data-act
                data-kind="ready"
                onClick={sayReady}
              >
                {t(!ready ? "web.lobby.waiting" : isRated(room) ? "rated.ready" : "choice.ready")}
              </Button>
              {!room.event && (
                <Button onClick={() => live.leave()}>
                  {t(room.pace ? "web.lobby.give_up" : "web.lobby.leave")}
                </Button>
              )}
            </div>
          )}
        </div>
      )}
    </div>
  );
}
