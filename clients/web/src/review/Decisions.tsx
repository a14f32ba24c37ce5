import { t } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { ReviewMistake } from "../protocol/types";
import { Button } from "../ui/Button";
import { actionWords, percent } from "./series";

export function Verdict({ mistake, texts }: { mistake: ReviewMistake; texts: Texts }) {
  return (
    <>
      <p>{t("web.review.played", { action: actionWords(mistake.played, texts) })}</p>
      <p class="review-better">{t("web.review.better", { action: actionWords(mistake.better, texts) })}</p>
    </>
  );
}

interface Props {
  mistakes: readonly ReviewMistake[];
  texts: Texts;
  show: (mistake: ReviewMistake) => void;
}

export function Decisions({ mistakes, texts, show }: Props) {
  if (mistakes.length === 0) return <p class="review-none">{t("web.review.none")}</p>;
  return (
    <ol class="review-decisions">
      {mistakes.map((mistake, place) => (
        <li key={mistake.step}>
          <span class="review-mark mistake" aria-hidden="true">
            {place + 1}
          </span>
          <div class="grow small">
            <b>
              {t("web.review.cost", {
                step: mistake.step - 1,
                cost: percent(mistake.cost),
                noise: percent(mistake.noise),
              })}
            </b>
            <p class="muted">{texts.prompt(mistake.prompt)}</p>
            <Verdict mistake={mistake} texts={texts} />
          </div>
          <Button class="small" icon="eye" label={t("web.review.show")} onClick={() => show(mistake)} />
        </li>
      ))}
    </ol>
  );
}
