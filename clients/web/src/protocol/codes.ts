/** Room codes, pairing codes, and the links that carry them. */

const CODE = /^[0-9A-HJKMNP-TV-Z]+$/;
const CODE_LENGTH = 6;
const PAIRING_CODE_LENGTH = 10;
// Blanks, dashes and invisible marks, with the dashes that Unicode files elsewhere, such as the
// long-vowel mark that a Japanese keyboard gives for "-".
const DROPPED =
  /[\p{Z}\p{Pd}\p{Cc}\p{Cf}\u2212\u2043\u02d7\u2796\u30fc\u2500\u2501\u115f\u1160\u2800]|\p{Mn}/gu;
const LINK = /([^\s<>"]+)\/r\/([^/?#\s<>"]+)[^#\s]*(?:#(\S*))?/i;
const MAX_TYPED = 2000;

/** `server` is known only from a link, and `token` only from a link that carries a seat. */
export interface Invitation {
  code: string;
  server?: string;
  token?: string;
}

/** A secret fit for a seat's token, a profile's key or a seat's entropy. */
export function newToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

export const isToken = (text: string) => /^\S{22,64}$/u.test(text);

/** The code that a person meant, if it can be one. */
export function normaliseCode(typed: string, length = CODE_LENGTH): string | undefined {
  if (typed.length > MAX_TYPED) return undefined;
  const code = typed
    .normalize("NFKC")
    .replace(DROPPED, "")
    .toUpperCase()
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return code.length === length && CODE.test(code) ? code : undefined;
}

/** Reads a bare pairing code, or a whole link such as `https://example.org/play/#pair=7K3M9Q2XAB`. */
export function readPairingCode(typed: string): string | undefined {
  const tail = typed.slice(0, MAX_TYPED).normalize("NFKC").split("#pair=").at(-1) ?? "";
  const unescaped = new URLSearchParams(`code=${tail}`).get("code") ?? "";
  return normaliseCode(unescaped.trim().replace(/[.,)。、]+$/, ""), PAIRING_CODE_LENGTH);
}

/** Reads a bare code, or a whole link such as `https://example.org/play/r/7K3M9Q#seat=TOKEN`. */
export function readInvitation(typed: string): Invitation | undefined {
  const bare = normaliseCode(typed);
  if (bare) return { code: bare };
  const [, server = "", written = "", tail] = LINK.exec(typed.slice(0, MAX_TYPED).normalize("NFKC")) ?? [];
  const unescaped = new URLSearchParams(`code=${written}`).get("code") ?? "";
  const code = normaliseCode(unescaped.replace(/[.,)。、]+$/, ""));
  if (!code) return undefined;
  const token = new URLSearchParams(tail).get("seat");
  return { code, server: server.includes("://") ? server : `http://${server}`, ...(token && { token }) };
}

/** The code in an event's link, such as `https://example.org/play/e/7K3M9Q`. */
export function readEventLink(typed: string): string | undefined {
  const [, before, after] = /^(.*)\/e\/([^/]+\/?)$/is.exec(typed.slice(0, MAX_TYPED).normalize("NFKC")) ?? [];
  return after ? readInvitation(`${before}/r/${after}`)?.code : undefined;
}
