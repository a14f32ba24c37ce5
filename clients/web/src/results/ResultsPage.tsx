import "./results.css";
import { useState } from "preact/hooks";
import { profileKey } from "../device/identity";
import { language, t, translated } from "../device/settings";
import { api } from "../protocol/api";
import { Texts } from "../protocol/texts";
import type { GameFacts, GameResults, Results } from "../protocol/types";
import { useLoaded, Waiting } from "../ui/loading";
import { Tabs } from "../ui/Tabs";
import { useTitle } from "../ui/title";
import { History } from "./History";
import { Leaderboard } from "./Leaderboard";
import { marked } from "./Rated";

async function load(key: string) {
  const [games, results, profile] = await Promise.all([api.games(), api.results(key), api.profile(key)]);
  // A side's name is among its game's texts.
  const packs = await Promise.all(games.map(({ packs }) => packs[0] && api.pack(packs[0].hash)));
  return { games, results, packs, kept: new Set(profile.matches?.map(({ code }) => code)) };
}

function Standing({ own, game, side }: { own: GameResults; game?: GameFacts; side: (id: string) => string }) {
  return (
    <section class="panel stack" data-game={own.game}>
      <h2>{translated(game?.name) ?? own.game}</h2>
      {own.rating == null ? (
        <p class="muted">{t("results.rating.none")}</p>
      ) : (
        <div>
          <p class="rating">
            {t("results.rating.is", {
              rating: marked(own.rating, own.provisional),
              count: own.rated_matches,
            })}
          </p>
          {own.provisional && <p class="muted small">{t("results.provisional")}</p>}
        </div>
      )}
      <table class="figures">
        <thead>
          <tr>
            <th class="words">{t("results.side")}</th>
            <th>{t("results.wins")}</th>
            <th>{t("results.draws")}</th>
            <th>{t("results.losses")}</th>
          </tr>
        </thead>
        <tbody>
          {own.sides.map((tally) => (
            <tr key={tally.side ?? ""}>
              <td class="words">{tally.side ? side(tally.side) : t("results.all")}</td>
              <td>{tally.wins}</td>
              <td>{tally.draws}</td>
              <td>{tally.losses}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** A player's ratings, wins and history, and each game's leaderboard. */
export function ResultsPage() {
  const key = profileKey.value;
  const { value, error } = useLoaded(key, () => load(key));
  const [changed, setChanged] = useState<{ key: string; results: Results }>();
  const [tab, setTab] = useState<"yours" | "board">("yours");
  useTitle(t("results.title"));
  if (!value) return <Waiting error={error} />;
  const { games, packs, kept } = value;
  const { results } = changed?.key === key ? changed : value;
  const texts = new Map(games.map(({ id }, place) => [id, new Texts(language.value, packs[place]?.texts)]));
  const sideName = (game: string, side: string) => texts.get(game)?.say(`side.${side}`, {}, side) ?? side;
  const tabs = [
    ["yours", t("results.yours")],
    ["board", t("results.board")],
  ] as const;
  return (
    <div class="page results">
      <h1>{t("results.title")}</h1>
      <Tabs label={t("results.title")} tabs={tabs} current={tab} onSelect={setTab}>
        {tab === "board" ? (
          <div class="columns">
            {games.map((game) => (
              <Leaderboard
                key={game.id}
                game={game}
                own={results.games.find((each) => each.game === game.id)}
                onChange={(results) => setChanged({ key, results })}
              />
            ))}
          </div>
        ) : results.games.length === 0 ? (
          <p class="panel muted">{t("results.none")}</p>
        ) : (
          <div class="stack">
            <div class="columns">
              {results.games.map((own) => (
                <Standing
                  key={own.game}
                  own={own}
                  game={games.find(({ id }) => id === own.game)}
                  side={(id) => sideName(own.game, id)}
                />
              ))}
            </div>
            <History matches={results.matches} games={games} kept={kept} sideName={sideName} />
          </div>
        )}
      </Tabs>
    </div>
  );
}
