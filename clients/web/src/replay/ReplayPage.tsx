import { signal } from "@preact/signals";
import { useErrorBoundary } from "preact/hooks";
import { openTextFile } from "../device/files";
import { go } from "../device/navigation";
import { t } from "../device/settings";
import { replayAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { normaliseCode } from "../protocol/codes";
import { MAX_REPLAY_BYTES } from "../protocol/limits";
import { Refused } from "../protocol/refused";
import { Button } from "../ui/Button";
import { complain, Shuffling, useLoaded, Waiting } from "../ui/loading";
import { type Replay, readReplay } from "./file";
import { Viewer } from "./Viewer";

/** A file from disk is read here. Only its pack is sent to the server. */
const fromDisk = signal<Replay>();

export async function openReplayFile(): Promise<void> {
  try {
    const text = await openTextFile(MAX_REPLAY_BYTES);
    if (text === undefined) return;
    fromDisk.value = readReplay(text);
    go(replayAddress(""));
  } catch (error) {
    complain(error);
  }
}

function ByLink({ typed }: { typed: string }) {
  const { value: replay, error } = useLoaded(typed, async () => {
    const code = normaliseCode(typed);
    if (!code) throw new Refused("bad_code");
    return readReplay(await api.replay(code));
  });
  return replay ? <Viewer replay={replay} linked /> : <Waiting error={error} />;
}

/** `typed` is a room's code, or empty for a file from disk. */
export function ReplayPage({ typed }: { typed: string }) {
  const [fault] = useErrorBoundary();
  if (fault)
    return <Waiting error={fault instanceof Refused ? fault : new Refused("damaged_replay", "steps")} />;
  if (typed) return <ByLink typed={typed} />;
  if (fromDisk.value) return <Viewer replay={fromDisk.value} linked={false} />;
  return (
    <div class="waiting stopped">
      <Shuffling />
      <h1>{t("web.replay")}</h1>
      <Button class="primary" icon="upload" onClick={openReplayFile}>
        {t("web.replay.open")}
      </Button>
    </div>
  );
}
