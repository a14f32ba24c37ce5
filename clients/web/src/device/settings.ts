import { computed, signal } from "@preact/signals";
import { closest, inLanguage } from "../protocol/languages";
import { type CommonKey, type Language, Texts } from "../protocol/texts";
import type { Facts } from "../protocol/types";
import { stored } from "./storage";

/** Each language's name for itself, by its tag. The server writes them into the page. */
export const languages: [Language, string][] = Object.entries(
  JSON.parse(document.querySelector<HTMLMetaElement>("meta[name=languages]")?.content || '{"en":"English"}'),
);
const tags = languages.map(([tag]) => tag);
const spoken = navigator.languages.map((tag) => closest(tag, tags)).find(Boolean) ?? "en";

export const chosenLanguage = stored<Language>("language", spoken);
/** The server may have lost the chosen language since it was chosen. */
export const wantedLanguage = computed(() => closest(chosenLanguage.value, tags) ?? spoken);
/** The language of the page, which follows the wanted one once its texts have come. */
export const language = signal<Language>("en");
/** A name or a title that the server gives in several languages. */
export const translated = (entry?: Readonly<Record<Language, string>>) => inLanguage(entry, language.value);
export const theme = stored<"auto" | "light" | "dark">("theme", "auto");
export const sound = stored("sound", false);
export const chatMuted = stored("chat-muted", false);
export const tipsRead = stored<string[]>("tips", []);

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** CSS animations stop by themselves; animations driven by script ask here. */
export const reducedMotion = signal(stillness.matches);
stillness.addEventListener("change", () => {
  reducedMotion.value = stillness.matches;
});

export const commonTexts = computed(() => new Texts(language.value));

/** A text of the common catalogue. The compiler checks that the key is there. */
export const t = (key: CommonKey, facts?: Facts) => commonTexts.value.say(key, facts);
