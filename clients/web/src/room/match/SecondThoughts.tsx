import { t } from "../../device/settings";
import { Confirm } from "../../ui/Confirm";
import type { InRoom } from "../in-room";

/** Asks before a choice that loses the game or throws something away, whichever board offered it. */
export function SecondThoughts({ live, texts }: InRoom) {
  const risk = live.risk.value;
  if (!risk) return null;
  const { choice, action } = risk;
  const warning = choice.about?.warning;
  return (
    <Confirm
      title={t("web.sure")}
      no={t("web.sure.no")}
      yes={t("web.sure.yes")}
      onNo={() => live.settleRisk(false)}
      onYes={() => live.settleRisk(true)}
    >
      <p class="muted">{texts.choice(choice)}</p>
      {choice.ends === "loss" && <p class="problem">{t("ends.loss")}</p>}
      {warning ? <p>{texts.say(`warning.${warning}`, { ...action, ...choice.about })}</p> : null}
    </Confirm>
  );
}
