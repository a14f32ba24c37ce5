/** Every address comes from the page's own, so the client works behind TLS and under a sub-path. */

export const ROOT = new URL(".", document.baseURI);
// The page's base is relative, and would move with each step through the history.
document.querySelector("base")?.setAttribute("href", ROOT.href);

/** No other device can follow a link to this page. */
export const isLocalOnly = /^(localhost|127\.|\[::1\])/.test(ROOT.hostname);

export const address = (path: string) => new URL(path, ROOT).href;
export const roomAddress = (code: string) => address(`r/${code}`);
export const eventAddress = (code: string) => address(`e/${code}`);
export const watchAddress = (code: string) => address(`r/${code}?watch`);
export const seatAddress = (code: string, token: string) =>
  address(`r/${code}#seat=${encodeURIComponent(token)}`);
export const pairingAddress = (code: string) => address(`#pair=${code}`);
export const replayAddress = (code: string) => address(`?replay=${code}`);
export const resultsAddress = address("?results");
export const reviewAddress = (code: string, seat?: string) =>
  address(`?review=${code}${seat ? `&seat=${seat}` : ""}`);
export const socketAddress = (code: string) => address(`ws/${code}`).replace(/^http/, "ws");
