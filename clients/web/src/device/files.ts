import { Refused } from "../protocol/refused";

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Asks for a file and gives its text, or nothing if the player thinks better of it. */
export async function openTextFile(mostBytes: number): Promise<string | undefined> {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  // Safari drops the choice if the field is not in the page.
  document.body.append(input);
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  input.remove();
  const file = input.files?.[0];
  if (!file) return undefined;
  if (file.size > mostBytes) throw new Refused("file_too_large", `${mostBytes / 1024} KiB`);
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
