import { useState } from "preact/hooks";
import { t } from "../device/settings";
import type { MemberView } from "../protocol/types";
import { Button } from "../ui/Button";
import { CardBack } from "../ui/CardBack";
import { Confirm } from "../ui/Confirm";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import type { InRoom } from "./in-room";
import { Clock } from "./match/Clock";
import { momentWords } from "./match/Deadline";

type Props = InRoom & { seat: string; member: MemberView };

/** A removed person cannot come back, so the host is asked first. */
function Remove({ seat, member: { bot, connected }, live, texts }: Props) {
  const name = texts.names[seat];
  const [asking, setAsking] = useState(false);
  const label = t("web.seat.remove", { name });
  // A bot that keeps a person's seat counts as away.
  const person = !bot || !connected;
  const remove = () => {
    live.send({ t: "remove", seat });
    setAsking(false);
  };
  return (
    <>
      <Button
        class="quiet small"
        icon="close"
        label={label}
        onClick={person ? () => setAsking(true) : remove}
      />
      {asking && (
        <Confirm
          title={label}
          no={t("web.cancel")}
          yes={t("web.seat.remove.yes")}
          onNo={() => setAsking(false)}
          onYes={remove}
        >
          <p>{t("web.seat.remove.effect", { name })}</p>
          {!connected && <p class="muted small">{t("web.seat.remove.instead")}</p>}
        </Confirm>
      )}
    </>
  );
}

function Seat(props: Props) {
  const { seat, member, live, view, texts } = props;
  const { room, outcome } = view;
  const lobby = room.phase === "lobby";
  const asked = room.phase === "playing" && room.asked?.includes(seat);
  const hosted = lobby && live.seat === room.host && seat !== live.seat;
  const [deadline, missed] = [room.deadlines?.[seat], room.missed?.[seat]];
  const notes = [
    seat === live.seat && t("web.seat.you"),
    member.side && texts.say(`side.${member.side}`, {}, member.side),
    member.bot && t("web.seat.bot", { level: props.file.random_bots ? "random" : member.bot }),
    lobby && seat === room.host && t("web.seat.host"),
    member.resigned && t("web.seat.resigned"),
  ];
  return (
    <li class={asked ? "seat asked" : "seat"} data-seat={seat}>
      <span class="avatar" aria-hidden="true">
        {member.bot ? <Icon name="bot" /> : [...member.name][0]}
      </span>
      <div class="grow">
        <strong>
          <Name>{texts.names[seat]}</Name>
        </strong>
        <p class="muted small">{notes.filter(Boolean).join(" · ")}</p>
        {deadline && <p class="small">{t("web.deadline", { when: momentWords(deadline) })}</p>}
        {missed && <p class="problem small">{t("web.deadline.missed", { count: missed })}</p>}
        {hosted && !member.connected && (
          <Button class="small" onClick={() => live.send({ t: "free_seat", seat })}>
            {t("web.seat.vacate")}
          </Button>
        )}
      </div>
      <div class="seat-state">
        {!member.connected && !member.bot && !outcome && (
          <span class={room.pace ? "badge" : "badge bad"}>{t("web.seat.away")}</span>
        )}
        {lobby && member.ready && (
          <span class="badge good">
            <Icon name="check" />
            {t("web.seat.ready")}
          </span>
        )}
        {asked && <span class="badge indigo">{t("web.seat.asked")}</span>}
        {outcome?.winners.includes(seat) && (
          <span class="badge gold">
            <Icon name="crown" />
            {t("web.seat.winner")}
          </span>
        )}
        <Clock live={live} room={room} seat={seat} />
      </div>
      {hosted && <Remove {...props} />}
    </li>
  );
}

export function Seats(props: InRoom) {
  const { seats, members } = props.view.room;
  return (
    <ul class="seats" aria-label={t("web.seats")}>
      {seats.map((seat) => {
        const member = members[seat];
        return member ? (
          <Seat key={seat} {...props} seat={seat} member={member} />
        ) : (
          <li key={seat} class="seat muted">
            <span class="avatar empty">
              <CardBack />
            </span>
            {t("web.seat.free")}
          </li>
        );
      })}
    </ul>
  );
}
