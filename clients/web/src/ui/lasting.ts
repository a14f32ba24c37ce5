import { useEffect, useState } from "preact/hooks";

/** Whether `condition` has held for that long without a break. It keeps a passing state off the screen. */
export function useLasting(condition: boolean, milliseconds: number): boolean {
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    if (!condition) return setLasted(false);
    const timer = setTimeout(setLasted, milliseconds, true);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasted;
}
