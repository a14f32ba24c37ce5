import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { BoardArea, LOOK_ONLY } from "../board/BoardArea";
import { Feed } from "../board/feed";
import { t } from "../device/settings";
import { useReloadHold } from "../device/upgrade";
import { sitDown } from "../home/new-room";
import { ROOT } from "../protocol/addresses";
import { api } from "../protocol/api";
import type { PackFile, Review, ReviewMistake } from "../protocol/types";
import { Controls } from "../replay/Controls";
import { endingOf, type Moment, momentsOf, type Replay } from "../replay/file";
import { useTexts } from "../room/in-room";
import { Reasons } from "../room/match/Reasons";
import { useTableLayout } from "../room/match/table-layout";
import { Button } from "../ui/Button";
import { Check, Select } from "../ui/fields";
import { Link } from "../ui/Link";
import { complain } from "../ui/loading";
import { Decisions, Verdict } from "./Decisions";
import { Graph, type Mark } from "./Graph";
import { percent, type Series, seriesOf } from "./series";

interface Props {
  replay: Replay;
  file: PackFile;
  review: Review;
  seat: string | null;
}

export function Reviewed({ replay, file, review, seat: wanted }: Props) {
  const last = replay.steps.length - 1;
  // Going back from practice returns to the position that it began at.
  const left: { step: number; seat: string; asKnown: boolean } | undefined = history.state?.review;
  const [seat, setSeat] = useState(
    left?.seat ?? replay.seats.find((each) => each === wanted) ?? replay.seats[0] ?? "",
  );
  const [step, setStep] = useState(left?.step ?? last);
  const [asKnown, setAsKnown] = useState(left?.asKnown ?? false);
  const [starting, setStarting] = useState(false);
  const [animating, setAnimating] = useState(false);
  const perspective = asKnown ? seat : "revealed";
  const feed = useMemo(() => new Feed(), [perspective]);
  const moments = useMemo(() => momentsOf(replay, perspective), [replay, perspective]);
  const momentAt = (at: number) => (moments.findLast((each) => each.step <= at) ?? moments[0]) as Moment;
  const { view } = momentAt(step);
  const texts = useTexts(file.texts, momentAt(last).view.room.members);
  const series = useMemo(() => seriesOf(review, texts), [review, texts]);
  const ending = useMemo(() => endingOf(replay), [replay]);
  const here = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState(0);
  // After drawing, because a new board changes the page's height.
  useEffect(() => {
    if (shown) here.current?.scrollIntoView();
  }, [shown]);
  useTableLayout();
  useReloadHold(() => true);

  const goTo = (at: number) => {
    if (at < 0 || at > last || at === step) return;
    const next = momentAt(at);
    const jumped = at !== step + 1;
    const events = jumped || next.step !== at ? [] : next.events;
    feed.tell({ events, before: view.game, after: next.view.game, jumped });
    setStep(at);
  };
  const look = (known: boolean) => {
    setAnimating(false);
    setAsKnown(known);
  };
  const show = (mistake: ReviewMistake) => {
    goTo(mistake.step - 1);
    look(true);
    setShown(shown + 1);
  };
  const playOn = async () => {
    setStarting(true);
    history.replaceState({ ...history.state, review: { step, seat, asKnown } }, "");
    await api.playOn(replay.code, { step, seat }).then(sitDown, complain);
    setStarting(false);
  };

  const mistakes = review.mistakes[seat] ?? [];
  const marks: Mark[] = [
    ...review.swings.map((swing) => ({ step: swing.step, kind: swing.cause })),
    ...mistakes.map((each, place): Mark => ({ step: each.step - 1, kind: "mistake", number: place + 1 })),
  ];
  const own = series.find((each) => each.seats.includes(seat)) as Series;
  const swingWords = (swing: Review["swings"][number]) => {
    const [from, to] = [own.chances[swing.step - 1], own.chances[swing.step]].map(percent);
    return texts.say(`web.review.swing.${swing.cause}`, { ...swing, side: own.label, from, to });
  };
  const swing = review.swings.find((each) => each.step === step);
  const mistake = mistakes.find((each) => each.step === step + 1);
  return (
    <div class="table replay review">
      <div class="play stack">
        <section class="panel stack review-chances">
          <h2>{t("web.review.chances")}</h2>
          <Graph series={series} own={own} marks={marks} step={step} goTo={goTo} />
          <div ref={here} class="small review-here" aria-live="polite">
            {swing && <p>{swingWords(swing)}</p>}
            {mistake && <Verdict mistake={mistake} texts={texts} />}
            {!swing && !mistake && <p class="muted">{t("web.review.tap")}</p>}
          </div>
          <div class="row">
            <Button
              class="small primary"
              icon="bot"
              off={step === last && t("web.review.play_on.over")}
              disabled={starting}
              onClick={playOn}
            >
              {t("web.review.play_on")}
            </Button>
            <Check label={texts.say("web.review.as_known", { seat })} checked={asKnown} onChange={look} />
          </div>
        </section>
        <Controls index={step} last={last} goTo={goTo} waiting={animating} />
        <BoardArea
          key={perspective}
          view={view}
          file={file}
          texts={texts}
          seat={asKnown ? seat : undefined}
          feed={feed}
          {...LOOK_ONLY}
          animating={setAnimating}
          busyBoard={animating}
        />
      </div>
      <div class="beside">
        <section class="panel stack review-summary">
          <div class="row">
            <h1 class="grow">{t("web.review")}</h1>
            <Link class="button quiet small" to={ROOT.href}>
              {t("web.home")}
            </Link>
          </div>
          <div class="small">
            <Reasons
              outcome={replay.outcome}
              ending={ending}
              winners={replay.seats.length > 1 ? replay.outcome.winners : []}
              texts={texts}
              seat={wanted ?? undefined}
            />
          </div>
          {replay.seats.length > 1 ? (
            <Select
              label={t("web.review.decisions.of")}
              options={replay.seats.map((each) => [each, texts.names[each] ?? each] as const)}
              value={seat}
              onChange={setSeat}
            />
          ) : (
            <h2>{t("web.review.decisions")}</h2>
          )}
          <Decisions mistakes={mistakes} texts={texts} show={show} />
        </section>
        <section class="panel stack review-account small">
          {review.account.length > 0 && <h2>{t("web.review.account")}</h2>}
          {review.account.map((facts) => (
            <p key={JSON.stringify(facts)}>{texts.say(`account.${facts.kind}`, facts)}</p>
          ))}
          {review.swings.length > 0 && (
            <details>
              <summary>{t("web.review.swings")}</summary>
              {review.swings.map((each) => (
                <Button key={each.step} class="quiet small" onClick={() => goTo(each.step)}>
                  {swingWords(each)}
                </Button>
              ))}
            </details>
          )}
          <p class="muted">{t("web.review.method")}</p>
        </section>
      </div>
    </div>
  );
}
