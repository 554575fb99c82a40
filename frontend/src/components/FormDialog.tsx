import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { ErrorState } from "./ErrorState";
import { Form } from "./Form";

interface FormDialogProps {
  title: string;
  /** The words on the button that goes ahead. */
  verb: string;
  danger?: boolean;
  action: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks, or confirms, before `action`. Closes when that succeeds, and else shows why it did not. */
export function FormDialog({ title, verb, danger, action, onClose, children }: FormDialogProps) {
  const submit = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={submit.mutate}>
        {children}
        <ErrorState error={submit.error} />
        <div className="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={submit.isPending}>
            {verb}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
