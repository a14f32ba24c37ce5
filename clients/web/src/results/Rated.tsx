/** What a room says about ratings. */
import { t } from "../device/settings";
import { resultsAddress } from "../protocol/addresses";
import type { Texts } from "../protocol/texts";
import type { RoomView } from "../protocol/types";
import { Link } from "../ui/Link";

export const isRated = (room: RoomView) => Boolean(room.rated && !room.unrated);

export const marked = (rating: number, provisional?: boolean) => `${rating}${provisional ? "?" : ""}`;

export const signed = (change: number) => `${change < 0 ? "" : "+"}${change}`;

/** In the lobby: what getting ready agrees to, or why the match cannot be rated. */
export function RatedNote({ room }: { room: RoomView }) {
  if (!room.rated && !room.unrated) return null;
  return (
    <p class={room.unrated ? "problem" : "tip"} role="status" data-rated={isRated(room)}>
      {room.unrated ? t("rated.not_yet", { why: room.unrated }) : t("rated.terms")}
    </p>
  );
}

export function RatedMark({ room }: { room: RoomView }) {
  if (room.unrated) return <p class="muted small">{t("rated.not", { why: room.unrated })}</p>;
  return room.rated ? <span class="badge gold">{t("rated.mark")}</span> : null;
}

export function RatingChanges({ room, texts }: { room: RoomView; texts: Texts }) {
  const ratings = Object.entries(room.ratings ?? {});
  if (ratings.length === 0) return null;
  return (
    <div class="rating-changes" role="status">
      {ratings.map(([seat, { rating, change, provisional }]) => (
        <p key={seat}>
          <strong>
            {t("rated.change", {
              name: texts.names[seat],
              rating: marked(rating, provisional),
              change: signed(change),
            })}
          </strong>
        </p>
      ))}
      <p class="muted small">
        {ratings.some(([, each]) => each.provisional) && t("results.provisional")}{" "}
        <Link to={resultsAddress}>{t("results.link")}</Link>
      </p>
    </div>
  );
}
