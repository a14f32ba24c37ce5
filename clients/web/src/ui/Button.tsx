import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  /** Any of `primary`, `quiet`, `danger`, `small`, `hinted`, and classes of your own. */
  class?: string;
  icon?: IconName;
  /** Names a button that shows only an icon. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  submit?: boolean;
  onClick?: () => void;
  children?: ComponentChildren;
  [data: `data-${string}`]: unknown;
}

export function Button({ class: look = "", icon, label, pressed, submit, children, ...rest }: Props) {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look}${children ? "" : " square"}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
