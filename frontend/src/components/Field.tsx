import { type ComponentProps, type ReactNode, useId } from "react";

interface Wording {
  label: string;
  hint?: ReactNode;
  problem?: string;
}

interface ControlProps {
  id: string;
  className: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

function Labelled(props: Wording & { children: (control: ControlProps) => ReactNode }) {
  const { label, hint, problem, children } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({
        id,
        className: "input",
        "aria-describedby": `${id}-notes`,
        "aria-invalid": Boolean(problem),
      })}
      <div id={`${id}-notes`} hidden={!hint && !problem}>
        {problem && <p className="field-problem">{problem}</p>}
        {hint && <p className="muted small">{hint}</p>}
      </div>
    </div>
  );
}

export function Field({ label, hint, problem, ...input }: Wording & ComponentProps<"input">) {
  return (
    <Labelled {...{ label, hint, problem }}>
      {(control) => <input dir="auto" {...control} {...input} />}
    </Labelled>
  );
}

export function TextArea({ label, hint, problem, ...area }: Wording & ComponentProps<"textarea">) {
  return (
    <Labelled {...{ label, hint, problem }}>
      {(control) => <textarea dir="auto" rows={3} {...control} {...area} />}
    </Labelled>
  );
}

export function Select({ label, hint, problem, ...select }: Wording & ComponentProps<"select">) {
  return (
    <Labelled {...{ label, hint, problem }}>
      {(control) => <select {...control} {...select} />}
    </Labelled>
  );
}
