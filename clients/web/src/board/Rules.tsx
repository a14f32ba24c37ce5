import { useErrorBoundary, useState } from "preact/hooks";
import { t } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { PackFile } from "../protocol/types";
import { Dialog } from "../ui/Dialog";
import { Tabs } from "../ui/Tabs";
import { useBoard } from "./loader";

interface Props {
  file: PackFile;
  texts: Texts;
  onClose: () => void;
}

/** The rules in short, and every card's text. */
export function Rules({ file, texts, onClose }: Props) {
  const [tab, setTab] = useState<"rules" | "cards">("rules");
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
  return (
    <Dialog wide title={texts.say("game.name")} onClose={onClose}>
      {Cards && !thrown ? (
        <Tabs
          label={t("web.rules")}
          tabs={[
            ["rules", t("web.rules")],
            ["cards", t("web.cards")],
          ]}
          current={tab}
          onSelect={setTab}
        >
          {tab === "rules" ? rules : <Cards pack={file.pack} cards={file.cards} texts={texts} />}
        </Tabs>
      ) : (
        rules
      )}
    </Dialog>
  );
}
