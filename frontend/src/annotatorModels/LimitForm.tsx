import { useState } from "react";

import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Form } from "../components/Form";
import { NumberField } from "../rounds/NumberField";
import { useLimitChange } from "./requests";

export function LimitForm({ projectId, limit }: { projectId: number; limit: number }) {
  const [typed, setTyped] = useState<number>();
  const change = useLimitChange(projectId);
  const save = () => change.mutate(typed ?? limit, { onSuccess: () => setTyped(undefined) });
  return (
    <Form className="stack tight" onSubmit={save}>
      <div className="inline-form limit-form">
        <NumberField
          label="Flag drops over"
          min={0}
          max={0.5}
          step="any"
          value={typed ?? limit}
          onChange={setTyped}
        />
        <Button type="submit" busy={change.isPending}>
          Set the limit
        </Button>
      </div>
      <p className="muted small">
        The flags follow at once. The hybrid’s choices follow at the next comparison.
      </p>
      <ErrorState error={change.error} />
    </Form>
  );
}
