import { useEffect } from "preact/hooks";

/** Names the tab. Empty parts are left out. */
export function useTitle(...parts: Array<string | false | undefined>): void {
  const title = [...parts, "Fusefuda"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = "Fusefuda";
    };
  }, [title]);
}
