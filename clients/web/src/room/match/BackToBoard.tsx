import { useEffect, useState } from "preact/hooks";
import { t } from "../../device/settings";
import { Button } from "../../ui/Button";

/** Less than this much scrolling hides no choice behind the banner. */
const SLACK_PX = 120;

/** Leads a player who is asked something from the log or the chat, which a phone shows below the board. */
export function BackToBoard() {
  const [away, setAway] = useState(false);
  useEffect(() => {
    const look = () => {
      const bottom = document.querySelector(".board, .boardless")?.getBoundingClientRect().bottom ?? Infinity;
      setAway(scrollY > SLACK_PX && bottom < innerHeight * 0.75);
    };
    look();
    addEventListener("scroll", look, { passive: true });
    return () => removeEventListener("scroll", look);
  }, []);
  if (!away) return null;
  return (
    <Button class="small primary to-board" data-signpost onClick={() => scrollTo(0, 0)}>
      ↑ {t("web.to_board")}
    </Button>
  );
}
