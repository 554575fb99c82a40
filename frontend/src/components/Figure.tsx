import type { ReactNode } from "react";

interface FigureProps {
  name: string;
  value: ReactNode;
  children?: ReactNode;
}

/** One large number with its name and notes, inside a `<dl className="figures">`. */
export function Figure({ name, value, children }: FigureProps) {
  return (
    <div>
      <dt>{name}</dt>
      <dd className="figure-value">{value}</dd>
      {children && <dd className="muted small">{children}</dd>}
    </div>
  );
}
