import { seatIn } from "../device/seats";
import { t } from "../device/settings";
import { Icon } from "../ui/Icon";
import { Copyable } from "../ui/Share";
import { checkDice } from "./dice";
import type { Replay } from "./file";
import { replayFileName } from "./SaveReplay";

const CHECKS = ["seed", "commitment", "entropy"] as const;

/** Checks the revealed seed against what this device saw and sent in room `code`. */
export function DiceCheck({ replay, code }: { replay: Replay; code: string }) {
  const held = seatIn(code);
  const findings = checkDice(replay, held);
  const results = Object.values(findings);
  const verdict = results.includes(false) ? "fails" : results.includes(undefined) ? "partly" : "holds";
  const command = [
    `fusefuda verify ${replayFileName(replay)}`,
    held?.commitment && `--commitment ${held.commitment.replace(/\W/g, "")}`,
    held?.entropy && `--entropy=${held.entropy}`,
  ];
  return (
    <details class={`dice-check ${verdict}`} open={verdict === "fails"}>
      <summary>
        <Icon name={verdict === "fails" ? "warning" : "shield"} /> {t(`web.check.${verdict}`)}
      </summary>
      <div class="stack small">
        {CHECKS.map((check) => {
          const found = findings[check];
          const [look, word] = found
            ? (["good", "yes"] as const)
            : found === false
              ? (["bad", "no"] as const)
              : (["", "unknown"] as const);
          return (
            <p key={check}>
              <span class={`badge ${look}`}>{t(`web.check.${word}`)}</span> {t(`web.check.about_${check}`)}
            </p>
          );
        })}
        <p class="muted">{t("web.check.more")}</p>
        <Copyable label={t("web.check.command")} text={command.filter(Boolean).join(" ")} />
      </div>
    </details>
  );
}
