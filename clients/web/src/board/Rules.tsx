import { useErrorBoundary, useState } from "preact/hooks";
import { t } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { PackFile } from "../protocol/types";
import { Dialog } from "../ui/Dialog";
import { Tabs } from "../ui/Tabs";
import { useBoard } from "./loader";
import { picturesOf } from "./pictures";
import { helpFor, termsIn, useTermTaps } from "./terms";

interface Props {
  file: PackFile;
  texts: Texts;
  onClose: () => void;
}

/** The rules in short, every card's text, and what the icons and terms mean. */
export function Rules({ file, texts, onClose }: Props) {
  const [tab, setTab] = useState<"rules" | "cards" | "terms">("rules");
  const [thrown] = useErrorBoundary((error) => console.error(error));
  const { Cards } = useBoard(file.board);
  const titles = texts.keys("rules.").filter((key) => key.endsWith(".title"));
  const rules = (
    <div class="rules">
      {titles.map((title) => (
        <section key={title}>
          <h3>{texts.say(title)}</h3>
          <p class="lines">{texts.say(title.replace(/title$/, "body"))}</p>
        </section>
      ))}
    </div>
  );
  useTermTaps(texts);
  const terms = termsIn(texts);
  const pages = {
    rules,
    cards: Cards && !thrown && (
      <Cards pack={file.pack} cards={file.cards} pictures={picturesOf(file.pack)} texts={texts} />
    ),
    terms: terms.length > 0 && (
      <dl class="terms">
        {terms.map((term) => (
          <div key={term}>
            <dt>{texts.say(term)}</dt>
            <dd>{helpFor(term, texts)}</dd>
          </div>
        ))}
      </dl>
    ),
  };
  const tabs = [
    ["rules", t("web.rules")],
    ["cards", t("web.cards")],
    ["terms", t("terms.title")],
  ] as const;
  return (
    <Dialog wide title={texts.say("game.name")} onClose={onClose}>
      {pages.cards || pages.terms ? (
        <Tabs
          label={t("web.rules")}
          tabs={tabs.filter(([name]) => pages[name])}
          current={tab}
          onSelect={setTab}
        >
          {pages[tab] || rules}
        </Tabs>
      ) : (
        rules
      )}
    </Dialog>
  );
}
