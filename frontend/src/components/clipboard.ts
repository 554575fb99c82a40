/** Selects the control's text too, so that it can be copied by hand if the browser refuses. */
export async function copy(control: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  control.select();
  try {
    await navigator.clipboard.writeText(control.value);
    return true;
  } catch {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only way on plain http
    return document.execCommand("copy");
  }
}

export function copyOutcome(copied: boolean): string {
  return copied ? "Copied." : "The browser did not allow copying. Press Ctrl+C or ⌘C.";
}
