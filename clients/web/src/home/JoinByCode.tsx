import { useState } from "preact/hooks";
import { go } from "../device/navigation";
import { holdNewSeat, seatIn } from "../device/seats";
import { t } from "../device/settings";
import { eventAddress, pairingAddress, ROOT, roomAddress, seatAddress } from "../protocol/addresses";
import { api, call } from "../protocol/api";
import { readEventLink, readInvitation, readPairingCode } from "../protocol/codes";
import { Refused } from "../protocol/refused";
import { Button } from "../ui/Button";
import { respectComposition } from "../ui/fields";
import { explain } from "../ui/loading";

async function join(typed: string): Promise<void> {
  const event = readEventLink(typed);
  if (event) return go(eventAddress(event));
  const invitation = readInvitation(typed);
  const pairing = readPairingCode(typed);
  if (pairing) return go(pairingAddress(pairing));
  if (!invitation) throw new Refused("bad_code");
  const { code, server, token } = invitation;
  // A link may name this very server by another address, so the code is tried here whatever it says.
  const room = await api.room(code).catch(async (error: Refused) => {
    if (error.code !== "no_such_room") throw error;
    if (server) throw server.includes(ROOT.host) ? error : new Refused("other_server", server);
    // An event's code looks like a room's.
    await call(`events/${code}`, {}).catch(() => Promise.reject(error));
  });
  if (!room) return go(eventAddress(code));
  if (!token && !seatIn(code) && room.phase === "lobby" && room.free > 0) holdNewSeat(code);
  go(token ? seatAddress(code, token) : roomAddress(code));
}

export function JoinByCode() {
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState<unknown>();
  const submit = (event: Event) => {
    event.preventDefault();
    join(typed).catch(setProblem);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div class="row unbroken">
        <input
          class="grow"
          name="code"
          aria-label={t("web.join.code")}
          placeholder={t("web.join.code")}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={typed}
          onKeyDown={respectComposition}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setProblem(undefined);
          }}
        />
        <Button submit icon="forward">
          {t("web.join.go")}
        </Button>
      </div>
      {Boolean(problem) && (
        <p class="problem" role="alert">
          {explain(problem)}
        </p>
      )}
    </form>
  );
}
