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
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Notepad and PowerShell may save UTF-16, and then begin with a byte-order mark.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}
