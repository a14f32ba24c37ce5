/** A place in the queue of quick match, and the ways out of it. */
import { signal } from "@preact/signals";
import { socketAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { Connection } from "../protocol/connection";
import { Refused } from "../protocol/refused";
import { RETRYABLE, Session, toFrame } from "../protocol/session";
import type { QuickRequest } from "../protocol/types";

const ASK_EVERY_MS = 1000;

/** What a search is for. With `again` it follows a match that was called off, and keeps that one's token. */
export type Wish = Pick<QuickRequest, "game" | "token" | "again" | "rated"> & { side?: string };

/** The search that the home page is to take up, because the other player did not come. */
export const calledOff = signal<Wish>();

/** Takes the seat only to leave it, so that the other player need not wait for a no-show. */
function giveUpSeat(code: string, token: string): void {
  const connection = new Connection(socketAddress(code), new Session({ name: "", role: "player", token }), {
    heard: (message) => {
      if (message.t === "snapshot") connection.send(toFrame({ t: "leave" }));
    },
    lost: () => connection.close(),
    refused: () => {},
  });
}

/** Waits in the queue. Gives the code of the room, or nothing once `stop` has fired. */
export async function queue(
  request: QuickRequest,
  stop: AbortSignal,
  offerBot: () => void,
): Promise<string | undefined> {
  let givenUp = false;
  const cancel = async () => {
    // If this fails, the server passes the place over within seconds anyway.
    const answer = await api.quickMatch({ ...request, cancel: true }).catch(() => undefined);
    if (!answer?.code || givenUp) return;
    givenUp = true;
    giveUpSeat(answer.code, request.token);
  };
  stop.addEventListener("abort", cancel);
  try {
    while (!stop.aborted) {
      const answer = await api.quickMatch(request).catch((error) => {
        if (!stop.aborted && !(error instanceof Refused && RETRYABLE.has(error.code))) throw error;
      });
      // The first cancel may have overtaken this request, which then took a new place.
      if (stop.aborted) return void (await cancel());
      if (answer?.code) return answer.code;
      if (answer?.offer_bot) offerBot();
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    }
    return undefined;
  } finally {
    stop.removeEventListener("abort", cancel);
  }
}
