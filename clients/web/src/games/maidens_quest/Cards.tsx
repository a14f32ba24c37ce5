import { Select, type Texts, useState } from "#tools";
import { Art } from "./Art";
import { CardText, Legend } from "./CardSheet";
import { Printed, PrintedContext, SECTION_NAMES } from "./printed";
import { BASICS } from "./Token";
import type { Pack, Section } from "./view";

/** Every icon and every card of the pack. */
export function Cards({ pack, texts }: { pack: Pack; texts: Texts }) {
  const printed = new Printed(pack, texts);
  const [section, setSection] = useState<Section | "icons">("icons");
  const corners = texts.keys("icon_help.").map((key) => key.replace("icon_help.", ""));
  return (
    <PrintedContext.Provider value={printed}>
      <div class="stack">
        <Select
          label={printed.say("show")}
          options={(["icons", ...SECTION_NAMES] as const).map(
            (each) => [each, printed.say(`section.${each}`)] as const,
          )}
          value={section}
          onChange={setSection}
        />
        {section === "icons" ? (
          <Legend icons={[...BASICS, ...corners]} />
        ) : (
          <ul class="mq-catalogue">
            {Object.keys(pack[section] ?? {}).map((card) => (
              <li key={card}>
                <h3>
                  <Art card={card} /> {printed.name(card)}
                  {section === "obstacles" && (
                    <span class="badge">{printed.say("level", { level: printed.usual(card).level })}</span>
                  )}
                </h3>
                <CardText card={card} />
              </li>
            ))}
          </ul>
        )}
      </div>
    </PrintedContext.Provider>
  );
}
