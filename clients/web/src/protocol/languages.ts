/** Which language stands in for which. The rules are in docs/texts.md. */

/** A tag such as `pt` or `pt-BR`. */
export type Language = string;

/** That language, or a wider form of it, or else another region's. */
export function closest(tag: string, known: readonly Language[]): Language | undefined {
  const parts = tag.toLowerCase().split("-");
  for (let length = parts.length; length > 0; length--) {
    const wider = parts.slice(0, length).join("-");
    const found = known.find((each) => each.toLowerCase() === wider);
    if (found) return found;
  }
  return known.find((each) => each.split("-")[0] === parts[0]);
}

/** The text in the closest language, or else in English, or else in whichever it has. */
export const inLanguage = (entry: Readonly<Record<Language, string>> | undefined, language: Language) =>
  entry &&
  (entry[language] ?? entry[closest(language, Object.keys(entry)) ?? "en"] ?? Object.values(entry)[0]);
