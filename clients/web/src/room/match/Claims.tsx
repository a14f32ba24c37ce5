import { useState } from "preact/hooks";
import { t } from "../../device/settings";
import { Button } from "../../ui/Button";
import { Confirm } from "../../ui/Confirm";
import { useLasting } from "../../ui/lasting";
import type { InRoom } from "../in-room";
import { waitWords } from "./waits";

/** A notice moves the board down, so none comes for a player who only reloads her page. */
const RELOAD_MS = 2000;

type Props = InRoom & { seat: string };

function Forfeit({ live, view: { can }, texts, seat }: Props) {
  const [asking, setAsking] = useState(false);
  const effect = can?.claim_effect?.[seat];
  if (!effect) return null;
  const name = texts.names[seat];
  const label = t(`web.claim.${effect}`);
  const claim = () => {
    live.send({ t: "claim", seat, how: "win" });
    setAsking(false);
  };
  return (
    <>
      <Button class="small" icon={effect === "win" ? "crown" : "flag"} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <Confirm
          title={label}
          no={t("web.claim.no")}
          yes={t("web.claim.yes")}
          onNo={() => setAsking(false)}
          onYes={claim}
        >
          <p>{t(`web.claim.${effect}.effect`, { name })}</p>
        </Confirm>
      )}
    </>
  );
}

function Absentee(props: Props) {
  const { live, view, texts, seat } = props;
  const ways = view.can?.claim?.[seat];
  const lasting = useLasting(true, RELOAD_MS);
  if (!ways && !lasting) return null;
  const facts = { name: texts.names[seat], wait: waitWords(view.room.waits?.claim) };
  return (
    <div class="notice absentee">
      <p class="grow" role="alert">
        {t(ways ? "web.claim.about" : "web.claim.soon", facts)}
      </p>
      <Forfeit {...props} />
      {ways?.includes("bot") && (
        <Button class="small" icon="bot" onClick={() => live.send({ t: "claim", seat, how: "bot" })}>
          {t("web.claim.bot")}
        </Button>
      )}
    </div>
  );
}

/** For each player of a live room who is away and owes a move: when something can be done about it, and then what. */
export function Claims(props: InRoom) {
  const { asked = [], members, pace } = props.view.room;
  const { seat: mine } = props.live;
  if (pace || !mine || members[mine]?.resigned) return null;
  return asked
    .filter((seat) => seat !== mine && !members[seat]?.connected && !members[seat]?.bot)
    .map((seat) => <Absentee key={seat} {...props} seat={seat} />);
}
