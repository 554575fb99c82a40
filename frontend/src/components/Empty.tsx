import type { ReactNode } from "react";

interface EmptyProps {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ title, action, children }: EmptyProps) {
  return (
    <div className="empty">
      <p className="empty-title">{title}</p>
      {children && <div>{children}</div>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}
