import { useRef, useState } from "react";

import { Button } from "./Button";
import { copy, copyOutcome } from "./clipboard";
import { Field } from "./Field";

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
        {copied === undefined ? "It is shown only this once." : copyOutcome(copied)}
      </p>
    </div>
  );
}
