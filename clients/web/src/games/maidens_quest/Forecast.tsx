/** What the server says that a choice will do. Nothing is worked out here. */
import { Token } from "./art/Token";
import { useLookup } from "./lookup";
import type { Price, Span } from "./wire";

export const exactly = (count: number): Span => ({ least: count, most: count });

/** Each part of a price, as its icon and a number. An uncertain part is a range. */
export function PriceTag({ price }: { price: Price }) {
  const lookup = useLookup();
  const parts = Object.entries({
    downgrade: price.downgrades,
    damage: price.damage,
    heart: price.hearts,
  }).flatMap(([icon, span]) => (span?.most ? [{ icon, ...span }] : []));
  return (
    <span class="mq-price">
      {parts.map(({ icon, least, most }) => (
        <span key={icon} data-part={icon}>
          <Token icon={icon} />
          {lookup.say(icon === "heart" ? "price.lost" : "price", {
            count: least === most ? most : lookup.say("range", { least, most }),
          })}
        </span>
      ))}
      {parts.length === 0 && lookup.notes(["free"])}
    </span>
  );
}

const isDeadly = (note: string) => Number(note.startsWith("fatal_"));

/** A danger to her life is read first. */
export function Notes({ notes = [] }: { notes: readonly string[] | undefined }) {
  const lookup = useLookup();
  const ordered = [...new Set(notes)].sort((one, other) => isDeadly(other) - isDeadly(one));
  return notes.length > 0 ? <small class="mq-notes"> {lookup.notes(ordered)}</small> : null;
}

/** The note for a price that may be, or is, more than her hearts can pay. */
export const dangerOf = (price: Price | undefined) => (price?.fatal ? [`fatal_${price.fatal}`] : []);
