import { useLayoutEffect } from "preact/hooks";

/** While a match or a replay is shown, the masthead gives way to the board: see match.css. */
export function useTableLayout(): void {
  useLayoutEffect(() => {
    scrollTo(0, 0);
    document.body.classList.add("at-table");
    return () => document.body.classList.remove("at-table");
  }, []);
}
