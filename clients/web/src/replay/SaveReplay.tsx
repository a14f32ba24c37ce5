import { download } from "../device/files";
import { t } from "../device/settings";
import { Button } from "../ui/Button";
import type { Replay } from "./file";

/** Plain characters only: the name is also shown inside a command to copy. */
export const replayFileName = ({ game, code }: Replay) =>
  `${`${game}-${code}`.replace(/[^\w-]|^-+/g, "")}.json`;

export function SaveReplay({ replay }: { replay: Replay }) {
  return (
    <Button icon="download" onClick={() => download(replayFileName(replay), replay.text)}>
      {t("web.replay.save")}
    </Button>
  );
}
