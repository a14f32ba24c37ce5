import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";
import { toast } from "./Toasts";

interface Props {
  /** Any of `primary`, `quiet`, `danger`, `small`, `hinted`, and classes of your own. */
  class?: string;
  icon?: IconName;
  /** Names a button that shows only an icon. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Why the button cannot be used now. It stays focusable, and a press shows this reason. */
  off?: string | false | undefined;
  submit?: boolean;
  onClick?: (event: MouseEvent) => void;
  children?: ComponentChildren;
  [data: `data-${string}`]: unknown;
}

export function Button({
  class: look = "",
  icon,
  label,
  pressed,
  off,
  submit,
  onClick,
  children,
  ...rest
}: Props) {
  return (
    <button
      type={submit && !off ? "submit" : "button"}
      class={`button ${look}${children ? "" : " square"}`}
      aria-label={label}
      title={off || label}
      aria-pressed={pressed}
      aria-disabled={off ? true : undefined}
      onClick={off ? () => toast(off) : onClick}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
