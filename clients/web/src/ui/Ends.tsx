import { t } from "../device/settings";
import type { ChoiceView } from "../protocol/types";
import { Icon } from "./Icon";

/** Marks a choice that is sure to win or lose. It draws nothing for any other. */
export function Ends({ choice }: { choice: Pick<ChoiceView, "ends"> | undefined }) {
  const ends = choice?.ends;
  if (!ends) return null;
  return (
    <span class={`badge ends ${ends === "win" ? "good" : "bad"}`} data-ends={ends} title={t(`ends.${ends}`)}>
      <Icon name={ends === "win" ? "crown" : "warning"} />
      {t(`web.ends.${ends}`)}
    </span>
  );
}
