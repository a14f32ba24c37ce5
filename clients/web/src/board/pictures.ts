import { isMap } from "../protocol/merge-patch";

/** A replay file may come from anyone, so whatever is not a raster picture is left out. */
export function picturesOf(pack: unknown): ReadonlyMap<string, string> {
  const urls = isMap(pack) && isMap(pack.picture_urls) ? pack.picture_urls : {};
  return new Map(
    Object.entries(urls).filter(
      (entry): entry is [string, string] =>
        typeof entry[1] === "string" && /^data:image\/(png|jpeg|webp);base64,/.test(entry[1]),
    ),
  );
}
