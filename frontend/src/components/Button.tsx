import type { ComponentProps } from "react";

interface Look {
  variant?: "plain" | "primary" | "quiet" | "danger";
  compact?: boolean;
}

/** Also for a link that should look like a button. */
export function buttonClass({ variant = "plain", compact = false }: Look = {}): string {
  return `button ${variant}${compact ? " compact" : ""}`;
}

interface ButtonProps extends Look, ComponentProps<"button"> {
  /** Ignores clicks, but unlike `disabled` keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({ variant, compact, busy, className = "", onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`${buttonClass({ variant, compact })} ${className}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    />
  );
}
