import { Cover } from "../../board/Cover";
import { holdNewSeat } from "../../device/seats";
import { commonTexts, t, translated } from "../../device/settings";
import { replayAddress, watchAddress } from "../../protocol/addresses";
import type { GameFacts, RoomFacts } from "../../protocol/types";
import { Button } from "../../ui/Button";
import { respectComposition } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { NameField } from "../../ui/NameField";
import { useTitle } from "../../ui/title";
import { PaceNote } from "./TimeFields";

/** What an invitation shows. Opening a link takes no seat until the visitor says so. */
export function JoinRoom({ room, game }: { room: RoomFacts; game: GameFacts | undefined }) {
  const name = translated(game?.name) ?? room.game;
  const free = room.phase === "lobby" && room.free > 0;
  useTitle(name);
  const submit = (event: Event) => {
    event.preventDefault();
    if (free) holdNewSeat(room.code);
  };
  return (
    <div class="page door">
      <form class="panel game-card" onSubmit={submit} onKeyDown={respectComposition}>
        <Cover game={game} />
        <h1>{name}</h1>
        <p class="muted">{translated(game?.blurb)}</p>
        <div class="stack">
          <p>
            <span class="badge indigo">{t(`phase.${room.phase}`)}</span>{" "}
            {room.rated && (
              <>
                <span class="badge gold">{t("rated.mark")}</span>{" "}
              </>
            )}
            {room.names.length > 0 &&
              t("web.door.seated", { names: room.names.map((each) => commonTexts.value.name(each)) })}
          </p>
          <PaceNote pace={room.pace} />
          {room.phase !== "over" && (free || room.spectators) && <NameField />}
          {free && (
            <Button submit class="primary" icon="play" data-door="play">
              {t("web.door.sit")}
            </Button>
          )}
          {!free && room.phase !== "over" && <p>{t("error.room_full")}</p>}
          {room.phase === "over" ? (
            <Link class="button primary" to={replayAddress(room.code)}>
              <Icon name="play" />
              {t("web.replay.watch")}
            </Link>
          ) : (
            room.spectators && (
              <Link class="button" to={watchAddress(room.code)}>
                <Icon name="eye" />
                {t("web.watch")}
              </Link>
            )
          )}
        </div>
      </form>
    </div>
  );
}
