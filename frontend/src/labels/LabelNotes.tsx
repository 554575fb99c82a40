import type { Label } from "../api/types";
import { NOTES } from "./notes";

export function LabelNotes({ label }: { label: Label }) {
  const written = NOTES.filter(({ field }) => label[field]);
  return (
    <>
      <h3 className="label-title" dir="auto">
        {label.path}
      </h3>
      {written.length === 0 && <p className="muted">This label has no definition yet.</p>}
      {written.map(({ field, title }) => (
        <div key={field}>
          <h4 className="muted small">{title}</h4>
          <p className="label-note" dir="auto">
            {label[field]}
          </p>
        </div>
      ))}
    </>
  );
}
