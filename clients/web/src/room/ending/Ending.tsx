import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../device/settings";
import { ROOT, replayAddress, reviewAddress } from "../../protocol/addresses";
import { api } from "../../protocol/api";
import type { OutcomeView } from "../../protocol/types";
import { loadReplay } from "../../replay/load";
import { SaveReplay } from "../../replay/SaveReplay";
import { RatingChanges } from "../../results/Rated";
import { ignoreSecondClick } from "../../ui/Confirm";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { explain, useLoaded } from "../../ui/loading";
import { onDemand } from "../../ui/on-demand";
import type { InRoom } from "../in-room";
import { Reasons } from "../match/Reasons";
import { resultOf } from "./ending-lines";
import { RematchButtons, RematchNews } from "./Rematch";

const DiceCheck = onDemand(async () => (await import("../../replay/DiceCheck")).DiceCheck);

/** Who won and why, whether the dice were honest, and what to do next. */
export function Ending(props: InRoom & { outcome: OutcomeView }) {
  const { live, view, texts, outcome, file } = props;
  const { code, practice } = view.room;
  const heading = useRef<HTMLHeadingElement>(null);
  const { value: replay, error } = useLoaded(code, async () =>
    practice ? undefined : loadReplay(await api.replay(code)),
  );
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input")) heading.current?.focus();
  }, []);
  const result = !live.seat ? "over" : outcome.winners.includes(live.seat) ? "won" : "lost";
  return (
    <section class={`panel ending ${result}`}>
      <span class="ending-seal">
        <Icon name={result === "lost" ? "flag" : "crown"} />
      </span>
      <div class="verdict">
        <h2 ref={heading} tabIndex={-1}>
          {t(`web.end.${resultOf(outcome, live.seat, view.room.seats.length === 1)}`)}
        </h2>
        <Reasons
          outcome={outcome}
          ending={view.ending ?? [{ kind: outcome.reason }]}
          winners={view.room.seats.length > 1 ? outcome.winners : []}
          texts={texts}
          seat={live.seat}
        />
        <RatingChanges room={view.room} texts={texts} />
      </div>
      {/* Withdrawing takes the place of asking, where a double click would hit it. */}
      <div class="row" onClickCapture={ignoreSecondClick}>
        {!practice && (
          <>
            {!view.room.event && <RematchButtons {...props} />}
            {file.reviewable !== false && (
              <Link class="button" to={reviewAddress(code, live.seat)}>
                <Icon name="hint" />
                {t("web.review")}
              </Link>
            )}
            <Link class="button" to={replayAddress(code)}>
              <Icon name="play" />
              {t("web.replay.watch")}
            </Link>
          </>
        )}
        {replay && <SaveReplay replay={replay} />}
        <Link class="button quiet" to={ROOT.href}>
          {t("web.home")}
        </Link>
      </div>
      {practice
        ? !view.lesson && <p class="muted small">{t("web.review.practice")}</p>
        : !view.room.event && <RematchNews {...props} />}
      {replay ? (
        <DiceCheck replay={replay} code={code} />
      ) : (
        !practice && <p class="dice-check muted small">{error ? explain(error) : t("web.check.running")}</p>
      )}
    </section>
  );
}
