import type { ReactNode } from "react";

interface PageProps {
  title: string;
  intro?: ReactNode;
  actions?: ReactNode;
  narrow?: boolean;
  children: ReactNode;
}

export function Page({ title, intro, actions, narrow, children }: PageProps) {
  return (
    <div className={narrow ? "page narrow" : "page"}>
      <div className="heading">
        <div>
          <h1>
            <bdi>{title}</bdi>
          </h1>
          {intro && <p dir="auto">{intro}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
