import type { KeyboardEvent } from "react";

/** For the controls in which Enter alone does something else. */
export function submitOnControlEnter(
  event: KeyboardEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>,
): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.currentTarget.form?.requestSubmit();
  }
}
