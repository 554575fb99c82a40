import { useRef, useState } from "react";

import { Button } from "./Button";
import { Field } from "./Field";

async function copy(input: HTMLInputElement): Promise<boolean> {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the only way on plain http
    return document.execCommand("copy");
  }
}

/** A secret that is shown once, to be passed on. */
export function CopyField({ label, value }: { label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean>();
  return (
    <div className="stack tight">
      <div className="inline-form">
        <Field ref={input} label={label} value={value} readOnly />
        <Button
          variant="primary"
          onClick={() => {
            if (input.current) void copy(input.current).then(setCopied);
          }}
        >
          Copy
        </Button>
      </div>
      <p className="muted small" role="status">
        {copied === undefined && "It is shown only this once."}
        {copied === true && "Copied."}
        {copied === false && "The browser did not allow copying. Press Ctrl+C or ⌘C."}
      </p>
    </div>
  );
}
