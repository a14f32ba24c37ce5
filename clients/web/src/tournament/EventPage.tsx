import "./tournament.css";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { nameAtTable } from "../device/identity";
import { translated } from "../device/settings";
import { NoticeSwitch } from "../notices/NoticeSwitch";
import { address, eventAddress, isLocalOnly } from "../protocol/addresses";
import { api } from "../protocol/api";
import type { TournamentView } from "../protocol/types";
import { clockWords, paceWords } from "../room/lobby/TimeFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { complain, useLoaded, Waiting } from "../ui/loading";
import { Name } from "../ui/Name";
import { NameField } from "../ui/NameField";
import { Copyable, QrCode } from "../ui/Share";
import { useTitle } from "../ui/title";
import { type Followed, goToTable, useAwaiting, useFollowing, useSummons } from "./following";
import { type Asking, Finish, Removal, removable, Start, Withdrawal } from "./questions";
import { Standings } from "./Standings";
import { Tables } from "./Tables";
import { mayJoin, phaseWords, say, statusWords } from "./words";

function EventLink({ code }: TournamentView) {
  return (
    <>
      <div class="invitation">
        <p class="muted small">{say(isLocalOnly ? "share.local" : "share.how")}</p>
        <QrCode text={eventAddress(code)} />
      </div>
      <Copyable label={say("link")} text={eventAddress(code)} />
    </>
  );
}

const Sharing = ({ view, onClose }: Asking) => (
  <Dialog title={say("share")} onClose={onClose}>
    <EventLink {...view} />
  </Dialog>
);

function Facts(view: TournamentView) {
  const game = useLoaded("games", api.games).value?.find(({ id }) => id === view.game);
  const facts = [
    translated(game?.name),
    say(`system.${view.system}`),
    view.pace ? paceWords(view.pace) : view.clock && clockWords(view.clock),
    view.rated && say("rated"),
    say("players", { count: view.standings.length }),
  ];
  return (
    <p class="muted small">
      <span class="badge gold">{phaseWords(view)}</span> {facts.filter(Boolean).join(" · ")}
    </p>
  );
}

function Joining({ view, you, send }: Followed) {
  const join = (event: Event) => {
    event.preventDefault();
    send("join", { name: nameAtTable() }).catch(complain);
  };
  return (
    <form class="stack" onSubmit={join}>
      <NameField />
      {view.rated && <p class="muted small">{say("rated.note")}</p>}
      <Button submit class={you.organiser ? "" : "primary"} icon="plus">
        {say(you.status ? "rejoin" : "join")}
      </Button>
    </form>
  );
}

/** What this person should know and can do. */
function Desk({ stale, ...at }: Followed & { stale: boolean }) {
  const { view, you } = at;
  const [open, setOpen] = useState<{ Question: ComponentType<Asking> }>();
  const running = you.organiser && view.phase !== "over";
  const few = view.standings.filter(({ status }) => status === "in").length < 2;
  const lesser = [
    [view.phase !== "open", "share", Sharing],
    [running && removable(at).length > 0, "remove", Removal],
    [running && view.round > 0 && view.round < view.rounds, "finish", Finish],
    [you.status === "in" && view.phase !== "over", "withdraw", Withdrawal],
  ] as const;
  return (
    <section class="panel stack event-desk">
      <p class="event-status" role="status">
        {statusWords(view, you)}
      </p>
      {stale && <p class="problem small">{say("stale")}</p>}
      {you.room && (
        <Button class="primary" icon="play" onClick={() => goToTable(you)}>
          {say("sit")}
        </Button>
      )}
      {running && view.phase !== "playing" && (
        <Button
          class="primary"
          icon="play"
          off={few && say("start.few")}
          onClick={() => setOpen({ Question: Start })}
        >
          {say("start", { round: view.round + 1 })}
        </Button>
      )}
      {mayJoin(view, you) && <Joining {...at} />}
      {you.status === "in" && view.pace && view.phase !== "over" && <NoticeSwitch />}
      <div class="row">
        {lesser.map(
          ([offered, key, Question]) =>
            offered && (
              <Button key={key} class="small" onClick={() => setOpen({ Question })}>
                {say(key)}
              </Button>
            ),
        )}
      </div>
      {open && <open.Question {...at} onClose={() => setOpen(undefined)} />}
    </section>
  );
}

export function EventPage({ code }: { code: string }) {
  const { followed, error } = useFollowing(code);
  useSummons(followed?.you);
  useAwaiting(followed);
  useTitle(followed?.view.name);
  if (!followed) return <Waiting error={error} />;
  const { view } = followed;
  return (
    <div class="page event" data-phase={view.phase} data-round={view.round}>
      <header>
        <h1>
          <Name>{view.name}</Name>
        </h1>
        <Facts {...view} />
      </header>
      <Desk {...followed} stale={Boolean(error)} />
      {view.phase === "open" && (
        <section class="panel stack">
          <h2>{say("share")}</h2>
          <EventLink {...view} />
        </section>
      )}
      <section class="panel stack event-ranking">
        <div class="row">
          <h2 class="grow">{say("standings")}</h2>
          {view.round > 0 && (
            <a class="button small" href={address(`api/events/${code}/standings.csv`)} download>
              <Icon name="download" />
              {say("csv")}
            </a>
          )}
        </div>
        <Standings {...followed} />
      </section>
      {view.phase !== "open" && (
        <section class="panel stack">
          <h2>{say("tables")}</h2>
          <Tables {...followed} />
        </section>
      )}
    </div>
  );
}
