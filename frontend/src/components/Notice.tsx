import type { ReactNode } from "react";

export type Tone = "neutral" | "info" | "success" | "warning" | "error";

interface NoticeProps {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, children }: NoticeProps) {
  return (
    <div className={`notice tone-${tone}`} role={tone === "error" ? "alert" : "status"}>
      <div>
        {title && <p className="notice-title">{title}</p>}
        {children}
      </div>
      {action}
    </div>
  );
}
