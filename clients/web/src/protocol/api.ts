/** The HTTP routes. Every function may reject with a Refused. */
import { address } from "./addresses";
import { Refused } from "./refused";
import type {
  GameFacts,
  JoinAnswer,
  JoinRequest,
  Leaderboard,
  NewRoom,
  PackFile,
  Pairing,
  PlayOn,
  Profile,
  QuickAnswer,
  QuickRequest,
  Results,
  ReviewAnswer,
  RoomFacts,
} from "./types";

const PATIENCE_MS = 60_000;

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused("unavailable");
  }
}

/** A request with `keepalive` is still sent when its page closes. */
async function fetchText(path: string, body?: object, keepalive = false): Promise<string> {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const unreachable = (): never => {
    throw new Refused("unavailable");
  };
  const response = await fetch(address(path), {
    ...post,
    keepalive,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  if (response.ok) return text;
  const refusal = parsed(text)?.error;
  // The server then sends the club's own page, which lets a member back in.
  if (refusal?.code === "members_only") location.reload();
  throw new Refused(refusal?.code ?? "unavailable", refusal?.message, refusal?.facts);
}

export const call = async <T>(path: string, body?: object): Promise<T> =>
  parsed(await fetchText(`api/${path}`, body));

const kept = new Map<string, Promise<unknown>>();

/** For answers that never change: asks once, unless that fails. */
function once<T>(path: string): Promise<T> {
  const answer = kept.get(path) ?? call(path);
  kept.set(path, answer);
  answer.catch(() => kept.delete(path));
  return answer as Promise<T>;
}

export const api = {
  games: async () => (await once<{ games: GameFacts[] }>("games")).games,
  /** As the server has them now, which after an upgrade is not as this page first heard. */
  gamesNow: async () => (await call<{ games: GameFacts[] }>("games")).games,
  banner: async () => (await call<{ text: string }>("banner")).text,
  clientVersion: () => fetchText("static/version.txt"),
  texts: async (language: string): Promise<Record<string, string>> =>
    parsed(await fetchText(`static/texts-${language}.json`)),
  pack: (hash: string) => once<PackFile>(`packs/${hash}`),
  /** The cards and the board for a pack that the server may never have seen, such as a replay's. */
  resolvePack: async ({ picture_urls, ...rest }: Record<string, unknown>): Promise<PackFile> => {
    // The rules need no pictures, which may be far more than the server takes.
    const file = await call<PackFile>("packs", rest);
    return { ...file, pack: { ...file.pack, picture_urls } };
  },
  createRoom: async (room: NewRoom) => (await call<{ code: string }>("rooms", room)).code,
  room: (code: string) => call<RoomFacts>(`rooms/${code}`),
  listedRooms: async () => (await call<{ rooms: RoomFacts[] }>("rooms")).rooms,
  pushKey: async () => (await call<{ key: string }>("push")).key,
  subscribe: (key: string, subscription: PushSubscriptionJSON, language: string) =>
    call("push/subscribe", { key, subscription, language }),
  unsubscribe: (key: string, endpoint: string) => call("push/unsubscribe", { key, endpoint }),
  replay: (code: string) => fetchText(`api/rooms/${code}/replay`),
  review: (code: string) => call<ReviewAnswer>(`rooms/${code}/review`, {}),
  playOn: async (code: string, from: PlayOn) =>
    (await call<{ code: string }>(`rooms/${code}/practice`, from)).code,
  quickMatch: async (request: QuickRequest): Promise<QuickAnswer> =>
    parsed(await fetchText("api/quick", request, request.cancel)),
  /** Gets the cookie by which a club's server knows this key. */
  enterClub: (key: string, club_key?: string) => fetchText("club", { key, club_key }),
  profile: (key: string) => call<Profile>("profile", { key }),
  results: (key: string) => call<Results>("profile/results", { key }),
  leaderboard: (game: string) => call<Leaderboard>(`leaderboards/${game}`),
  /** Without a name she is taken off. */
  chooseLeaderboard: (key: string, game: string, name?: string) =>
    call<Results>("profile/leaderboard", { key, game, name }),
  keepProfile: (key: string) => call<Profile>("profile/keep", { key }),
  pair: (key: string) => call<Pairing>("profile/pair", { key }),
  joinProfiles: (request: JoinRequest) => call<JoinAnswer>("profile/join", request),
  replaceKey: (key: string, next: string) => call<Profile>("profile/replace", { key, new: next }),
};
