import { useState } from "preact/hooks";
import { Rules } from "../board/Rules";
import { noteOfSeat } from "../device/seats";
import { t } from "../device/settings";
import { NoticeSwitch } from "../notices/NoticeSwitch";
import { seatAddress } from "../protocol/addresses";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Copyable, QrCode } from "../ui/Share";
import type { InRoom } from "./in-room";
import { Invitation, Openness } from "./lobby/Invitation";
import { PaceNote } from "./lobby/TimeFields";
import { Resign } from "./match/Resign";
import { People, PeopleTitle } from "./talk/People";

/** The rules, the people or the room's facts, carrying the seat elsewhere, and resigning. */
export function RoomTools(props: InRoom) {
  const { live, view, texts, file } = props;
  const { room } = view;
  const [open, setOpen] = useState<"rules" | "people" | "room" | "carry" | "resign">();
  const close = () => setOpen(undefined);
  const { token } = live.identity;
  const { seat } = live;
  const playing = room.phase === "playing" && seat && !room.members[seat]?.resigned && !view.finished;
  const carry = () => {
    noteOfSeat(room.code, { shared: true });
    setOpen("carry");
  };
  return (
    <div class="row room-tools">
      <Button class="small" icon="book" onClick={() => setOpen("rules")}>
        {t("web.rules")}
      </Button>
      {room.phase === "lobby" ? (
        <Button class="small" data-people onClick={() => setOpen("people")}>
          <PeopleTitle {...props} />
        </Button>
      ) : (
        !room.practice && (
          <Button class="small" icon="info" label={t("web.room")} onClick={() => setOpen("room")} />
        )
      )}
      {seat && !view.lesson && room.phase !== "lobby" && room.seats.length > 1 && (
        <Button class="small" icon="play" label={t("web.recap")} onClick={() => live.askRecap()} />
      )}
      {token && <Button class="small" icon="device" label={t("web.carry")} onClick={carry} />}
      {playing && !view.lesson && (
        <Button class="small danger" icon="flag" label={t("web.resign")} onClick={() => setOpen("resign")} />
      )}
      {open === "rules" && <Rules file={file} texts={texts} onClose={close} />}
      {open === "people" && (
        <Dialog title={t("web.people")} onClose={close}>
          <People {...props} />
        </Dialog>
      )}
      {open === "room" && (
        <Dialog title={t("web.room")} onClose={close}>
          <PaceNote pace={room.pace} />
          <Invitation code={room.code} />
          {live.seat && live.seat === room.host && (
            <div>
              <Openness {...props} />
            </div>
          )}
          {playing && room.pace && <NoticeSwitch />}
          <p class="muted small">{t("web.room.commitment")}</p>
          <Copyable label={t("web.check.commitment")} text={room.commitment} />
        </Dialog>
      )}
      {open === "carry" && token && (
        <Dialog title={t("web.carry")} onClose={close}>
          <p>{t("web.carry.about")}</p>
          <QrCode text={seatAddress(room.code, token)} />
          <Copyable label={t("web.carry.link")} text={seatAddress(room.code, token)} />
        </Dialog>
      )}
      {open === "resign" && playing && <Resign {...props} seat={seat} onClose={close} />}
    </div>
  );
}
