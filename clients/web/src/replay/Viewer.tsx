import { useMemo, useState } from "preact/hooks";
import { BoardArea, LOOK_ONLY } from "../board/BoardArea";
import { Feed } from "../board/feed";
import { useBoard } from "../board/loader";
import { Rules } from "../board/Rules";
import { t } from "../device/settings";
import { useReloadHold } from "../device/upgrade";
import { replayAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { isolated } from "../protocol/texts";
import type { PackFile } from "../protocol/types";
import { useTexts } from "../room/in-room";
import { Reasons } from "../room/match/Reasons";
import { useTableLayout } from "../room/match/table-layout";
import { Announcer, Log } from "../room/talk/Log";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { explain, useLoaded, Waiting } from "../ui/loading";
import { Copyable } from "../ui/Share";
import { useTitle } from "../ui/title";
import { UpgradeNotice } from "../ui/UpgradeNotice";
import { Controls } from "./Controls";
import { DiceCheck } from "./DiceCheck";
import { endingOf, type Moment, momentsOf, type Replay } from "./file";
import { SaveReplay } from "./SaveReplay";

const STEPS_IN_LOG = 80;

interface Props {
  replay: Replay;
  /** Whether it came by a link, which can be passed on. */
  linked: boolean;
}

/** Asks the server for the replay's cards and board. Without them the replay is shown on the default table. */
export function Viewer(props: Props) {
  const { game, pack, texts } = props.replay;
  const { value: served, error } = useLoaded(pack, () => api.resolvePack(pack));
  const { loading } = useBoard(served?.board);
  // Only the server ever names a script. Its texts add the labels that the board has gained since the match.
  const file = useMemo(
    () => ({ game, pack, ...served, texts: { ...served?.texts, ...texts } }),
    [game, pack, texts, served],
  );
  if (loading || !(served || error)) return <Waiting />;
  return <Playback {...props} file={file} error={error} />;
}

function Playback({ replay, linked, file, error }: Props & { file: PackFile; error: unknown }) {
  const [perspective, setPerspective] = useState(replay.perspectives.at(-1) ?? "revealed");
  // The place is a step of the file, so that it stays put when the perspective changes.
  const [step, setStep] = useState(0);
  const [reading, setReading] = useState(false);
  const [animating, setAnimating] = useState(false);
  const feed = useMemo(() => new Feed(), [perspective]);
  const moments = useMemo(() => momentsOf(replay, perspective), [replay, perspective]);
  const index = Math.max(
    0,
    moments.findLastIndex((moment) => moment.step <= step),
  );
  const { view } = moments[index] as Moment;
  const { members } = (moments.at(-1) as Moment).view.room;
  const texts = useTexts(file.texts, members);
  useTableLayout();
  // A reload would lose the place, and a file from disk too.
  useReloadHold(() => true);
  useTitle(t("web.replay"), texts.say("game.name", {}, replay.game));

  const goTo = (wanted: number) => {
    const next = moments[wanted];
    if (!next || wanted === index) return;
    const jumped = wanted !== index + 1;
    feed.tell({ events: jumped ? [] : next.events, before: view.game, after: next.view.game, jumped });
    setStep(next.step);
  };
  const nameOf = (each: string) => {
    const member = members[each];
    if (!member) return t(each === "spectator" ? "web.replay.spectator" : "web.replay.revealed");
    const name = texts.name(member.name);
    return member.side ? `${isolated(name)} · ${texts.say(`side.${member.side}`, {}, member.side)}` : name;
  };
  const lines = moments
    .slice(Math.max(0, index - STEPS_IN_LOG), index + 1)
    .flatMap((moment) =>
      moment.events.map((event, place) => ({ id: moment.step + place / moment.events.length, event })),
    );
  const seat = perspective in members ? perspective : undefined;
  const ending = useMemo(() => endingOf(replay), [replay]);
  const winners = replay.seats.length > 1 ? replay.outcome.winners : [];
  const reasons = (
    <Reasons outcome={replay.outcome} ending={ending} winners={winners} texts={texts} seat={seat} />
  );
  const atEnd = index === moments.length - 1 && !animating;
  return (
    <div class="table replay">
      <div class="play stack">
        <Controls index={index} last={moments.length - 1} goTo={goTo} waiting={animating} />
        {atEnd && <div class="notice">{reasons}</div>}
        {Boolean(error) && (
          <p class="problem" role="alert">
            {t("web.replay.no_board", { message: explain(error) })}
          </p>
        )}
        <BoardArea
          key={perspective}
          view={view}
          file={file}
          texts={texts}
          seat={seat}
          feed={feed}
          {...LOOK_ONLY}
          animating={setAnimating}
          busyBoard={animating}
        />
      </div>
      <aside class="beside" aria-label={t("web.replay")}>
        <UpgradeNotice manual />
        <div class="panel stack replay-facts">
          <h1>{texts.say("game.name", {}, replay.game)}</h1>
          {!atEnd && <div class="small">{reasons}</div>}
          <Select
            label={t("web.replay.as")}
            options={replay.perspectives.map((each) => [each, nameOf(each)] as const)}
            value={perspective}
            onChange={(chosen) => {
              setAnimating(false);
              setPerspective(chosen);
            }}
          />
          {linked && <Copyable label={t("web.replay.link")} text={replayAddress(replay.code)} />}
          <div class="row">
            <Button icon="book" onClick={() => setReading(true)}>
              {t("web.rules")}
            </Button>
            <SaveReplay replay={replay} />
          </div>
          <DiceCheck replay={replay} code={replay.code} />
        </div>
        <div class="panel talk">
          <Log label={t("web.log")} lines={lines} texts={texts} empty={t("web.log.empty")} />
        </div>
      </aside>
      <Announcer feed={feed} texts={texts} />
      {reading && <Rules file={file} texts={texts} onClose={() => setReading(false)} />}
    </div>
  );
}
