import { useState } from "preact/hooks";
import { nameAtTable, profileKey } from "../device/identity";
import { t, translated } from "../device/settings";
import { api } from "../protocol/api";
import { MAX_NAME } from "../protocol/limits";
import type { GameFacts, GameResults, LeaderboardRow, Results } from "../protocol/types";
import { Button } from "../ui/Button";
import { ignoreSecondClick } from "../ui/Confirm";
import { respectComposition } from "../ui/fields";
import { complain, explain, useLoaded } from "../ui/loading";
import { Name } from "../ui/Name";
import { marked } from "./Rated";

interface Props {
  game: GameFacts;
  own: GameResults | undefined;
  onChange: (results: Results) => void;
}

function Rows({ rows }: { rows: LeaderboardRow[] }) {
  if (rows.length === 0) return <p class="muted">{t("results.board.empty")}</p>;
  return (
    <>
      <table class="figures">
        <thead>
          <tr>
            <th>{t("results.board.rank")}</th>
            <th class="words">{t("results.board.player")}</th>
            <th>{t("results.rating")}</th>
            <th>{t("results.board.matches")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              <td>{row.rank}</td>
              <td class="words">
                <Name>{row.name}</Name>
              </td>
              <td>{marked(row.rating, row.provisional)}</td>
              <td>{row.matches}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.some((row) => row.provisional) && <p class="muted small">{t("results.provisional")}</p>}
    </>
  );
}

function Membership({ game, own, onChange }: Props) {
  const [name, setName] = useState(nameAtTable);
  const listed = own?.listed_as;
  if (!listed && own?.rating == null) return <p class="muted small">{t("results.board.first")}</p>;
  const submit = (event?: Event) => {
    event?.preventDefault();
    api
      .chooseLeaderboard(profileKey.peek(), game.id, listed ? undefined : name.trim() || nameAtTable())
      .then(onChange, complain);
  };
  // Leaving takes the place of joining, where a double click would hit it.
  return (
    <form class="stack" onSubmit={submit} onKeyDown={respectComposition} onClickCapture={ignoreSecondClick}>
      <p class="small" role="status">
        {listed ? t("results.board.listed", { name: listed }) : t("results.board.choice")}
      </p>
      {!listed && (
        <label class="field">
          <span>{t("results.board.name")}</span>
          <input maxLength={MAX_NAME} value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
      )}
      <Button class={listed ? "" : "primary"} onClick={submit}>
        {t(listed ? "results.board.leave" : "results.board.join")}
      </Button>
    </form>
  );
}

export function Leaderboard(props: Props) {
  const { game, own } = props;
  const { value, error } = useLoaded(own?.listed_as ?? "", () => api.leaderboard(game.id));
  return (
    <section class="panel stack" data-game={game.id}>
      <h2>{translated(game.name)}</h2>
      {value ? <Rows rows={value.rows} /> : <p class="muted">{error ? explain(error) : t("web.loading")}</p>}
      <Membership {...props} />
    </section>
  );
}
