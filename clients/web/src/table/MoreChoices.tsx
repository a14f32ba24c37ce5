import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../device/settings";
import { Button } from "../ui/Button";

/**
 * Stands last in the panel of choices. It gives that panel the part of the screen that the table leaves,
 * and leads on while there are choices below its foot.
 */
export function MoreChoices() {
  const mark = useRef<HTMLDivElement>(null);
  const [more, setMore] = useState(false);
  useLayoutEffect(() => {
    mark.current?.parentElement?.scrollTo(0, 0);
  }, []);
  useLayoutEffect(() => {
    const panel = mark.current?.parentElement;
    if (!panel) return;
    const look = () => {
      const tableEnd = (panel.previousElementSibling?.getBoundingClientRect().bottom ?? 0) + scrollY;
      panel.style.setProperty("--table-end", `${Math.ceil(tableEnd)}px`);
      const form = panel.querySelector<HTMLElement>(".input-form");
      panel.style.setProperty("--form-height", `${form?.offsetHeight ?? 0}px`);
      setMore(panel.scrollHeight - panel.scrollTop - panel.clientHeight > 8);
    };
    look();
    const sizes = new ResizeObserver(() => requestAnimationFrame(look));
    for (const each of [document.body, ...panel.children]) sizes.observe(each);
    panel.addEventListener("scroll", look, { passive: true });
    return () => {
      sizes.disconnect();
      panel.removeEventListener("scroll", look);
    };
  });
  const leadOn = () => {
    const panel = mark.current?.parentElement;
    panel?.scrollBy(0, panel.clientHeight * 0.6);
  };
  return (
    <div class="more-choices" ref={mark}>
      {more && (
        <Button class="small primary" data-signpost onClick={leadOn}>
          ↓ {t("table.more")}
        </Button>
      )}
    </div>
  );
}
