import { t } from "../../device/settings";
import { isLocalOnly, roomAddress } from "../../protocol/addresses";
import { Check } from "../../ui/fields";
import { Copyable, QrCode } from "../../ui/Share";
import type { InRoom } from "../in-room";

export function Invitation({ code }: { code: string }) {
  return (
    <>
      <div class="invitation">
        <div>
          <p class="muted small">{t("web.lobby.code")}</p>
          <p class="room-code">
            <span class="visually-hidden">{code}</span>
            {[...code].map((character, place) => (
              <b key={place} aria-hidden="true">
                {character}
              </b>
            ))}
          </p>
          <p class="muted small">{t(isLocalOnly ? "web.lobby.local" : "web.lobby.share")}</p>
        </div>
        <QrCode text={roomAddress(code)} />
      </div>
      <Copyable label={t("web.lobby.link")} text={roomAddress(code)} />
    </>
  );
}

/** Who may find and watch the room. The host can change this at any time. */
export function Openness({ live, view: { room } }: InRoom) {
  return (
    <>
      <Check
        label={t("web.lobby.listed")}
        checked={room.listed}
        onChange={(listed) => live.send({ t: "configure", listed })}
      />
      <Check
        label={t("web.lobby.spectators")}
        checked={room.spectators}
        onChange={(spectators) => live.send({ t: "configure", spectators })}
      />
    </>
  );
}
