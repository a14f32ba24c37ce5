import { useState } from "preact/hooks";
import { profileKey } from "../device/identity";
import { RoomRow } from "../home/RoomRow";
import { joins } from "../profile/keys";
import { eventAddress } from "../protocol/addresses";
import { call } from "../protocol/api";
import type { GameFacts, ProfileTournaments, TournamentSummary } from "../protocol/types";
import { Button } from "../ui/Button";
import { Link } from "../ui/Link";
import { goToTable, usePolling } from "./following";
import { NewEvent } from "./NewEvent";
import { phaseWords, say } from "./words";

const AT_FIRST = 3;
const RENEW_MS = 60_000;

function EventRow({ event, games }: { event: TournamentSummary; games: GameFacts[] }) {
  const { you, players } = event;
  const facts = [phaseWords(event), say("players", { count: players }), you.organiser && say("organiser")];
  return (
    <RoomRow room={event} games={games} title={event.name} facts={facts}>
      {you.room && (
        <Button class="small primary" icon="play" label={say("sit")} onClick={() => goToTable(you)} />
      )}
      <Link class="button small" to={eventAddress(event.code)}>
        {say("open")}
      </Link>
    </RoomRow>
  );
}

export function YourEvents({ games }: { games: GameFacts[] }) {
  const [events, setEvents] = useState<TournamentSummary[]>([]);
  const [making, setMaking] = useState(false);
  const [all, setAll] = useState(false);
  const renew = async () => {
    // "Your games" already says so if the server is away.
    await call<ProfileTournaments>("profile/events", { key: profileKey.peek() }).then(
      (answer) => setEvents(answer.events),
      () => undefined,
    );
    return true;
  };
  usePolling(renew, RENEW_MS, profileKey.value, joins.value);
  return (
    <section class="panel stack your-events">
      <div class="row">
        <h2 class="grow">{say("title")}</h2>
        <Button class="small" icon="plus" onClick={() => setMaking(true)}>
          {say("make")}
        </Button>
      </div>
      {events.length === 0 ? (
        <p class="muted">{say("about")}</p>
      ) : (
        <ul>
          {events.slice(0, all ? undefined : AT_FIRST).map((event) => (
            <EventRow key={event.code} event={event} games={games} />
          ))}
        </ul>
      )}
      {!all && events.length > AT_FIRST && (
        <Button class="quiet small" onClick={() => setAll(true)}>
          {say("more", { count: events.length })}
        </Button>
      )}
      {making && <NewEvent games={games} onClose={() => setMaking(false)} />}
    </section>
  );
}
