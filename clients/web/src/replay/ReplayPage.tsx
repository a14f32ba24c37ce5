import { useErrorBoundary } from "preact/hooks";
import { t } from "../device/settings";
import { api } from "../protocol/api";
import { normaliseCode } from "../protocol/codes";
import { Refused } from "../protocol/refused";
import { Button } from "../ui/Button";
import { Shuffling, useLoaded, Waiting } from "../ui/loading";
import { readReplay } from "./file";
import { fromDisk, openReplayFile } from "./from-disk";
import { Viewer } from "./Viewer";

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
