import { t } from "../../device/settings";
import type { RoomView } from "../../protocol/types";
import { Confirm } from "../../ui/Confirm";
import type { InRoom } from "../in-room";

/** Which variant of the game's text `resign.effect` fits the seat: see docs/forecasts.md. */
function standing({ seats, members }: RoomView, seat: string): string | undefined {
  if (seats.length === 1) return "solo";
  const side = members[seat]?.side;
  if (!side) return undefined;
  const isTeammate = (other: string) =>
    other !== seat && members[other]?.side === side && !members[other].resigned;
  return seats.some(isTeammate) ? "team" : "side";
}

export function Resign({ live, view, texts, seat, onClose }: InRoom & { seat: string; onClose: () => void }) {
  const { room } = view;
  const company = Object.entries(room.members).some(([other, { bot }]) => other !== seat && !bot);
  const resign = () => {
    live.send({ t: "resign" });
    onClose();
  };
  return (
    <Confirm
      title={t("web.resign")}
      no={t("web.resign.no")}
      yes={t("web.resign.yes")}
      onNo={onClose}
      onYes={resign}
    >
      <p class="resign-effect">{texts.say("resign.effect", { variant: standing(room, seat) })}</p>
      <p class="muted small">
        {t(room.pace ? "web.resign.slow" : company ? "web.resign.away" : "web.resign.break")}
      </p>
    </Confirm>
  );
}
