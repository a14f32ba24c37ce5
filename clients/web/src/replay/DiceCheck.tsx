import { seatIn } from "../device/seats";
import { t } from "../device/settings";
import { Icon } from "../ui/Icon";
import { Copyable } from "../ui/Share";
import { checkDice, resultWasChanged } from "./dice";
import type { Replay } from "./file";
import { replayFileName } from "./SaveReplay";

const CHECKS = ["seed", "commitment", "entropy"] as const;

/** Checks the revealed seed against what this device saw and sent in room `code`. */
export function DiceCheck({ replay, code }: { replay: Replay; code: string }) {
  const held = seatIn(code);
  const findings = checkDice(replay, held);
  const results = Object.values(findings);
  const altered = resultWasChanged(replay, held);
  const verdict = results.includes(false)
    ? "fails"
    : altered
      ? "altered"
      : results.includes(undefined)
        ? "partly"
        : "holds";
  const bad = verdict === "fails" || verdict === "altered";
  const command = [
    `fusefuda verify ${replayFileName(replay)}`,
    held?.commitment && `--commitment ${held.commitment.replace(/\W/g, "")}`,
    findings.entropy !== undefined && `--entropy=${held?.entropy}`,
  ];
  return (
    <details class={`dice-check ${verdict}`} open={bad}>
      <summary>
        <Icon name={bad ? "warning" : "shield"} /> {t(`web.check.${verdict}`)}
        {!bad && <small class="muted">{t("web.check.limit")}</small>}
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
        {held?.shared && held.entropy && !findings.entropy && <p>{t("web.check.shared")}</p>}
        {altered && (
          <p>
            <span class="badge bad">{t("web.check.no")}</span> {t("web.check.about_result")}
          </p>
        )}
        <p class="muted">{t("web.check.more")}</p>
        <Copyable label={t("web.check.command")} text={command.filter(Boolean).join(" ")} />
      </div>
    </details>
  );
}
