import { useEffect, useState } from "preact/hooks";
import { commonTexts, t } from "../device/settings";
import { ROOT } from "../protocol/addresses";
import { Refused } from "../protocol/refused";
import { RETRYABLE } from "../protocol/session";
import { CardBack } from "./CardBack";
import { Link } from "./Link";
import { toast } from "./Toasts";

const RETRY_MS = 2000;

export function explain(error: unknown, texts = commonTexts.value): string {
  return error instanceof Refused ? texts.error(error.code, error.message, error.facts) : String(error);
}

export const complain = (error: unknown) => toast(explain(error));

/** What `load` gives for this `key`. It is tried again for as long as the server is merely away. */
export function useLoaded<T>(key: unknown, load: () => Promise<T>): { value?: T; error?: unknown } {
  const [result, setResult] = useState<{ key?: unknown; value?: T; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    const attempt = async () => {
      if (!wanted) return;
      try {
        const value = await load();
        if (wanted) setResult({ key, value });
      } catch (error) {
        if (wanted) setResult({ key, error });
        if (error instanceof Refused && RETRYABLE.has(error.code)) setTimeout(attempt, RETRY_MS);
      }
    };
    void attempt();
    return () => {
      wanted = false;
    };
  }, [key]);
  return result.key === key ? result : {};
}

export function Shuffling() {
  return (
    <div class="shuffling">
      <CardBack />
      <CardBack />
      <CardBack />
    </div>
  );
}

/** Stands in for a screen that is not there yet, or says why it will not come. */
export function Waiting({ error }: { error?: unknown }) {
  return (
    <div class={error ? "waiting stopped" : "waiting"}>
      <Shuffling />
      {error ? (
        <div role="alert">
          <h1>{explain(error)}</h1>
        </div>
      ) : (
        <p role="status">{t("web.loading")}</p>
      )}
      {Boolean(error) && (
        <Link class="button" to={ROOT.href}>
          {t("web.home")}
        </Link>
      )}
    </div>
  );
}
