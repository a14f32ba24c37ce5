import { useState } from "preact/hooks";
import { watchAddress } from "../protocol/addresses";
import { call } from "../protocol/api";
import type { TournamentAnswer, TournamentTable } from "../protocol/types";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { Link } from "../ui/Link";
import { explain, useLoaded } from "../ui/loading";
import { Name } from "../ui/Name";
import { type Followed, goToTable } from "./following";
import { Correction } from "./questions";
import { nameOf, resultWords, say } from "./words";

function TableRow({ table, onCorrect, ...at }: Followed & { table: TournamentTable; onCorrect: () => void }) {
  const { view, you } = at;
  const result = resultWords(view, table, table.result);
  const own = you.player === table.first || you.player === table.second;
  return (
    <li class={own ? "own" : undefined} data-table={table.table}>
      <div class="grow">
        <p class="muted small">{say("table", { table: table.table })}</p>
        {[table.first, table.second].map((player) => (
          <p key={player}>
            <Name>{nameOf(view, player)}</Name>
          </p>
        ))}
        <p class={table.result ? "result small" : "muted small"}>
          {table.corrected ? say("corrected", { result }) : result}
        </p>
      </div>
      <div class="stack">
        {table.code &&
          (table.code === you.room ? (
            <Button class="small primary" onClick={() => goToTable(you)}>
              {say("look")}
            </Button>
          ) : (
            <Link class="button small" to={watchAddress(table.code)}>
              {say(table.result ? "look" : "watch")}
            </Link>
          ))}
        {you.organiser && (
          <Button class="small quiet" onClick={onCorrect}>
            {say("correct.short")}
          </Button>
        )}
      </div>
    </li>
  );
}

/** The latest round's tables, or an earlier round's. */
export function Tables(at: Followed) {
  const { view, version } = at;
  const [earlier, setEarlier] = useState<number>();
  const [correcting, setCorrecting] = useState<{ round: number; table: TournamentTable }>();
  const { value: fetched, error } = useLoaded(earlier && `${earlier} ${version}`, async () =>
    earlier ? call<TournamentAnswer>(`events/${view.code}`, { round: earlier }) : undefined,
  );
  if (!view.shown) return <p class="muted">{say("tables.none")}</p>;
  const shown = earlier ? fetched?.event?.shown : view.shown;
  const rounds = Array.from({ length: view.round }, (_, index) => index + 1);
  return (
    <>
      {view.round > 1 && (
        <Select
          label={say("round.which")}
          options={rounds.map((round) => [round, say("round", { round })] as const)}
          value={earlier ?? view.round}
          onChange={(round) => setEarlier(round === view.round ? undefined : round)}
        />
      )}
      {Boolean(error) && <p class="problem">{explain(error)}</p>}
      <ul class="event-tables">
        {shown?.tables.map((table) => (
          <TableRow
            key={table.table}
            {...at}
            table={table}
            onCorrect={() => setCorrecting({ round: shown.number, table })}
          />
        ))}
      </ul>
      {shown && shown.byes.length > 0 && (
        <p>{say("byes", { names: shown.byes.map((player) => nameOf(view, player)) })}</p>
      )}
      {correcting && <Correction {...at} {...correcting} onClose={() => setCorrecting(undefined)} />}
    </>
  );
}
