import { type ReactNode, useId } from "react";

interface CardProps {
  title: string;
  intro?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, intro, actions, children }: CardProps) {
  const titleId = useId();
  return (
    <section className="card stack" aria-labelledby={titleId}>
      <div className="heading">
        <div>
          <h2 id={titleId}>
            <bdi>{title}</bdi>
          </h2>
          {intro && <p>{intro}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
