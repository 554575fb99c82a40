import type { MouseEvent, ReactNode } from "react";

import { Kbd } from "../components/Kbd";
import { hueStyle } from "../styles/hues";

interface ChoiceRowProps {
  checked: boolean;
  onToggle: () => void;
  onPoint?: () => void;
  shortcut?: string;
  hue?: number;
  highlighted?: boolean;
  aside?: ReactNode;
  children: ReactNode;
}

/** A click must not take the keyboard's focus from the search box. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

export function ChoiceRow(props: ChoiceRowProps) {
  const { checked, onToggle, onPoint, shortcut, hue, highlighted, aside, children } = props;
  return (
    <li>
      <button
        type="button"
        role="checkbox"
        aria-checked={checked}
        className={hue === undefined ? "choice" : "choice hued"}
        style={hueStyle(hue)}
        data-highlighted={highlighted || undefined}
        onMouseDown={keepFocus}
        onClick={onToggle}
        onMouseMove={onPoint}
        onFocus={onPoint}
      >
        <span className="choice-key" aria-hidden>
          {shortcut && <Kbd>{shortcut}</Kbd>}
        </span>
        <span className="choice-box" />
        <span className="choice-name truncated">{children}</span>
        {aside}
      </button>
    </li>
  );
}
