import "./review.css";
import { useEffect, useState } from "preact/hooks";
import { useBoard } from "../board/loader";
import { t } from "../device/settings";
import { api } from "../protocol/api";
import { normaliseCode } from "../protocol/codes";
import { Refused } from "../protocol/refused";
import { RETRYABLE } from "../protocol/session";
import type { ReviewAnswer } from "../protocol/types";
import { readReplay } from "../replay/file";
import { explain, Shuffling, useLoaded, Waiting } from "../ui/loading";
import { useTitle } from "../ui/title";
import { Reviewed } from "./Reviewed";

const POLL_MS = 1000;

const passes = (error: unknown) => error instanceof Refused && RETRYABLE.has(error.code);

/** Asks until the review is done, or refused for good. */
function useReview(code: string) {
  const [state, setState] = useState<{ answer?: ReviewAnswer; error?: unknown }>({});
  useEffect(() => {
    if (state.answer?.review || (state.error && !passes(state.error))) return;
    const ask = () =>
      api.review(code).then(
        (answer) => setState({ answer }),
        (error) => setState({ ...state, error }),
      );
    const timer = setTimeout(ask, state.answer || state.error ? POLL_MS : 0);
    return () => clearTimeout(timer);
  }, [state]);
  return state;
}

function ByCode({ code, seat }: { code: string; seat: string | null }) {
  const { answer, error } = useReview(code);
  const { value: match, error: missing } = useLoaded(code, async () => {
    const replay = readReplay(await api.replay(code));
    return { replay, file: await api.resolvePack(replay.pack) };
  });
  const { loading } = useBoard(match?.file.board);
  const trouble = error ?? missing;
  if (trouble && !passes(trouble)) return <Waiting error={trouble} />;
  if (answer?.review && match && !loading) return <Reviewed {...match} review={answer.review} seat={seat} />;
  return (
    <div class="waiting stopped">
      <Shuffling />
      <h1>{t("web.review")}</h1>
      <progress class="review-progress" aria-label={t("web.review")} value={answer?.progress ?? 0} />
      <p role="status">
        {trouble
          ? explain(trouble)
          : t(answer?.state === "waiting" ? "web.review.waiting" : "web.review.working")}
      </p>
    </div>
  );
}

/** `seat` is whose decisions are shown first. */
export function ReviewPage({ typed, seat }: { typed: string; seat: string | null }) {
  useTitle(t("web.review"));
  const code = normaliseCode(typed);
  return code ? <ByCode code={code} seat={seat} /> : <Waiting error={new Refused("bad_code")} />;
}
