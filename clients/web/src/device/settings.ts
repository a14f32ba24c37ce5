import { computed, signal } from "@preact/signals";
import { type CommonKey, type Language, Texts } from "../protocol/texts";
import type { Facts } from "../protocol/types";
import { stored } from "./storage";

const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "en" || tag === "ja");

export const chosenLanguage = stored<Language>("language", spoken ?? "en");
export const hasJapanese = signal(false);
/** The language of the page, which follows the chosen one once its texts have come. */
export const language = computed<Language>(() => (hasJapanese.value ? chosenLanguage.value : "en"));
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
