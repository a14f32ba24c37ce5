import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/panels.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { profileKey } from "./device/identity";
import { go } from "./device/navigation";
import { language, theme, wantedLanguage } from "./device/settings";
import { App } from "./frame/App";
import { keepSubscribed } from "./notices/push";
import { api } from "./protocol/api";
import { addLanguage } from "./protocol/texts";

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});

const RETRY_MS = 2000;

const fetched = new Set(["en"]);

async function followLanguage(): Promise<void> {
  const wanted = wantedLanguage.value;
  try {
    if (!fetched.has(wanted)) addLanguage(wanted, await api.texts(wanted));
    fetched.add(wanted);
    if (wanted === wantedLanguage.value) language.value = wanted;
  } catch {
    setTimeout(followLanguage, RETRY_MS);
  }
}

// A member who opens the join link again must not be left with the key in her address bar.
const clubKey = location.hash.split("#club=")[1];
if (clubKey) {
  go(location.pathname + location.search, "replaceState");
  api.enterClub(profileKey.peek(), clubKey).catch(() => {});
}

await followLanguage();
wantedLanguage.subscribe(followLanguage);
keepSubscribed();

render(<App />, document.getElementById("app") ?? document.body);
