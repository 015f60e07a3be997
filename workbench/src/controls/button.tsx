import type { ButtonHTMLAttributes } from "preact";

import { keepFocusNear } from "./focus";
import { Icon, type IconName } from "./icon";

interface ButtonProps extends ButtonHTMLAttributes {
  text: string;
  icon?: IconName;
}

export function Button({ text, icon, ...attributes }: ButtonProps) {
  return (
    <button type="button" {...attributes}>
      {icon && <Icon name={icon} />}
      {text}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  /** For a button that removes something: a double click does not remove the next thing too. */
  isOnce?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, disabled = false, isOnce, onClick }: IconButtonProps) {
  const click = (event: MouseEvent) => {
    if (disabled || (isOnce && event.detail > 1)) return;
    if (isOnce) keepFocusNear(event.currentTarget);
    onClick();
  };
  // A button that is truly disabled would drop the keyboard's focus.
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={click}
    >
      <Icon name={icon} />
    </button>
  );
}
