import "./home.css";
import { t } from "../device/settings";
import { isNewcomer, Learn } from "../lesson/Learn";
import { resultsAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { openReplayFile } from "../replay/from-disk";
import { YourEvents } from "../tournament/parts";
import { Button } from "../ui/Button";
import { CardBack } from "../ui/CardBack";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { useLoaded, Waiting } from "../ui/loading";
import { NameField } from "../ui/NameField";
import { GameCard } from "./GameCard";
import { JoinByCode } from "./JoinByCode";
import { ListedRooms } from "./ListedRooms";
import { QuickMatchAgain } from "./QuickMatch";
import { ShutOutNotice, YourGames } from "./YourGames";

export function Home() {
  const { value: games, error } = useLoaded("games", api.games);
  if (!games) return <Waiting error={error} />;
  return (
    <>
      <section class="hero">
        <div class="hero-words">
          <h1>{t("web.tagline")}</h1>
          <p>{t("web.pitch")}</p>
        </div>
        <div class="hero-fan">
          {[1, 2, 3, 4, 5].map((card) => (
            <CardBack key={card} />
          ))}
        </div>
      </section>
      <div class="page">
        <ShutOutNotice />
        <YourGames games={games} />
        {isNewcomer(games) && <Learn games={games} />}
        <div class="columns">
          {games.map((game) => (
            <GameCard key={game.id} game={game} />
          ))}
        </div>
        <Link class="button" to={resultsAddress}>
          <Icon name="crown" />
          {t("results.link")}
        </Link>
        {!isNewcomer(games) && <Learn games={games} />}
        <div class="columns">
          <section class="panel stack">
            <h2>{t("web.join")}</h2>
            <JoinByCode />
            <NameField />
          </section>
          <ListedRooms games={games} />
        </div>
        <YourEvents games={games} />
        <footer class="row">
          <p class="muted small grow">{t("web.fairness")}</p>
          <Button class="small" icon="upload" onClick={openReplayFile}>
            {t("web.replay.open")}
          </Button>
        </footer>
      </div>
      <QuickMatchAgain games={games} />
    </>
  );
}
