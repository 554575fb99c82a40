import type { ReactNode } from "react";

interface Column {
  title: string;
  className?: string;
  /** Shown in place of the title, which is then for screen readers only. */
  content?: ReactNode;
}

export function numeric(title: string): Column {
  return { title, className: "number" };
}

export const ACTIONS: Column = { title: "Actions", className: "actions", content: null };

interface TableProps {
  label: string;
  columns: (string | Column)[];
  children: ReactNode;
}

/** A cell under a `numeric` or `ACTIONS` column takes the class `number` or `actions`. */
export function Table({ label, columns, children }: TableProps) {
  return (
    <div className="table-frame">
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => {
              const { title, className, content }: Column =
                typeof column === "string" ? { title: column } : column;
              return (
                <th key={title} scope="col" className={className}>
                  <span className={content === undefined ? undefined : "visually-hidden"}>
                    {title}
                  </span>
                  {content}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
