/** What is asked before an event is changed. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { TournamentTable } from "../protocol/types";
import { Confirm } from "../ui/Confirm";
import { Select } from "../ui/fields";
import { complain } from "../ui/loading";
import type { Followed } from "./following";
import { resultWords, say, type TableResult } from "./words";

export type Asking = Followed & { onClose: () => void };

const RESULTS: TableResult[] = [
  "first",
  "second",
  "draw",
  "first_by_forfeit",
  "second_by_forfeit",
  "neither",
];

interface Props extends Asking {
  title: string;
  yes?: string;
  route: string;
  body?: object;
  children: ComponentChildren;
}

function Question({ title, yes = title, route, body, send, onClose, children }: Props) {
  const goAhead = () => {
    onClose();
    send(route, body).catch(complain);
  };
  return (
    <Confirm title={title} no={say("no")} yes={yes} onNo={onClose} onYes={goAhead}>
      {children}
    </Confirm>
  );
}

export function Start(at: Asking) {
  // If another of her devices starts this round meanwhile, the question must not pass to the next.
  const [round] = useState(at.view.round + 1);
  const count = at.view.standings.filter(({ status }) => status === "in").length;
  return (
    <Question {...at} title={say("start", { round })} route="start" body={{ round }}>
      <p>{say("start.sure", { round, count })}</p>
    </Question>
  );
}

export function Finish(at: Asking) {
  return (
    <Question {...at} title={say("finish")} route="finish">
      <p>{say("finish.sure", { round: at.view.round })}</p>
    </Question>
  );
}

export function Withdrawal(at: Asking) {
  return (
    <Question {...at} title={say("withdraw")} route="withdraw">
      <p>{say(at.you.room ? "withdraw.sure.playing" : "withdraw.sure")}</p>
    </Question>
  );
}

export const removable = ({ view, you }: Followed) =>
  view.standings
    .filter(({ player, status }) => status !== "removed" && player !== you.player)
    .map(({ player, name }) => [player, name] as const)
    .sort(([, one], [, other]) => one.localeCompare(other));

export function Removal(at: Asking) {
  const [players] = useState(() => removable(at));
  const [player, setPlayer] = useState(players[0]?.[0]);
  return (
    <Question {...at} title={say("remove")} yes={say("remove.yes")} route="remove" body={{ player }}>
      <Select label={say("remove.who")} options={players} value={player} onChange={setPlayer} />
      <p>{say("remove.sure", { name: players.find(([each]) => each === player)?.[1] })}</p>
    </Question>
  );
}

export function Correction({ round, table, ...at }: Asking & { round: number; table: TournamentTable }) {
  const [result, setResult] = useState(table.result ?? "first");
  const body = { round, table: table.table, result };
  return (
    <Question {...at} title={say("correct")} yes={say("correct.yes")} route="correct" body={body}>
      <Select
        label={say("result")}
        options={RESULTS.map((each) => [each, resultWords(at.view, table, each)] as const)}
        value={result}
        onChange={setResult}
      />
      <p>{say("correct.sure", { ...body, result: resultWords(at.view, table, result) })}</p>
    </Question>
  );
}
