import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/panels.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { chosenLanguage, hasJapanese, language, theme } from "./device/settings";
import { App } from "./frame/App";
import { keepSubscribed } from "./notices/push";
import { api } from "./protocol/api";
import { addJapanese } from "./protocol/texts";

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});

const RETRY_MS = 2000;

async function fetchChosenLanguage(): Promise<void> {
  if (chosenLanguage.value !== "ja" || hasJapanese.peek()) return;
  try {
    addJapanese(await api.japaneseTexts());
    hasJapanese.value = true;
  } catch {
    setTimeout(fetchChosenLanguage, RETRY_MS);
  }
}

await fetchChosenLanguage();
chosenLanguage.subscribe(fetchChosenLanguage);
keepSubscribed();

render(<App />, document.getElementById("app") ?? document.body);
