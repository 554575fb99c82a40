import { useRef, useState } from "react";

import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { copy, copyOutcome } from "../components/clipboard";

const TITLE = "Methods paragraph";

export function Methods({ text }: { text: string }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<boolean>();
  if (!text) {
    return <Card title={TITLE} intro="It appears once the project has documents or labels." />;
  }
  return (
    <Card
      title={TITLE}
      intro="Add where the texts came from, what a unit is, and who coded."
      actions={
        <>
          <p className="muted small" role="status">
            {copied !== undefined && copyOutcome(copied)}
          </p>{" "}
          <Button
            onClick={() => {
              if (area.current) void copy(area.current).then(setCopied);
            }}
          >
            Copy
          </Button>
        </>
      }
    >
      <textarea
        ref={area}
        className="input methods-paragraph"
        aria-label="The paragraph"
        rows={10}
        value={text}
        readOnly
      />
    </Card>
  );
}
