import { type CardsProps, Select, useState } from "#tools";
import { Art } from "./art/Art";
import { BASICS } from "./art/Token";
import { CardText, Legend } from "./CardSheet";
import { Lookup, LookupContext, type Section } from "./lookup";
import type { ResolvedCards } from "./wire";

/** Every icon and every card of the pack. */
export function Cards({ cards, texts, pictures }: CardsProps<unknown, ResolvedCards>) {
  const lookup = new Lookup(cards, texts, pictures);
  const [section, setSection] = useState<Section | "icons">("icons");
  const ids = Object.keys(cards.by_id);
  const sections = new Set(ids.map((card) => lookup.card(card).section));
  const corners = texts.keys("icon_help.").map((key) => key.replace("icon_help.", ""));
  return (
    <LookupContext.Provider value={lookup}>
      <div class="stack">
        <Select
          label={lookup.say("show")}
          options={(["icons", ...sections] as const).map(
            (each) => [each, lookup.say(`section.${each}`)] as const,
          )}
          value={section}
          onChange={setSection}
        />
        {section === "icons" ? (
          <Legend icons={[...BASICS, ...corners]} />
        ) : (
          <ul class="mq-catalogue">
            {ids
              .filter((card) => lookup.card(card).section === section)
              .map((card) => (
                <li key={card}>
                  <h3>
                    <Art card={card} /> {lookup.name(card)}
                    {section === "obstacles" && (
                      <span class="badge">{lookup.say("level", { level: lookup.usual(card).level })}</span>
                    )}
                  </h3>
                  <CardText card={card} />
                </li>
              ))}
          </ul>
        )}
      </div>
    </LookupContext.Provider>
  );
}
