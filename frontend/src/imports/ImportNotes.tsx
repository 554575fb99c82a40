import "./imports.css";

import type { Api } from "../api/types";
import { Notice } from "../components/Notice";
import { formatCount } from "../text/numbers";

type Note = Api["Note"];

/** "a.csv, row 2; row 7". */
function withFileOnce(places: string[]): string[] {
  return places.map((place, index) => {
    const file = place.slice(0, place.indexOf(", ") + 2);
    return file.endsWith(", ") && places[index - 1]?.startsWith(file)
      ? place.slice(file.length)
      : place;
  });
}

export function NoteList({ notes }: { notes: Note[] }) {
  return (
    <ul className="bullets import-notes">
      {notes.map(({ text, count, places }) => (
        <li key={text}>
          {text}: <strong>{formatCount(count)}</strong>
          {places.length > 0 && (
            <p className="small" dir="auto">
              {withFileOnce(places).join("; ")}
              {places.length === 10 && count > 10 && "; …"}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

/** What the files hold that cannot come in, and then what was decided in reading them. */
export function ImportNotes({ notes, finished }: { notes: Note[]; finished?: boolean }) {
  const losses = notes.filter(({ kind }) => kind === "loss");
  const remarks = notes.filter(({ kind }) => kind === "remark");
  return (
    <>
      {losses.length > 0 && (
        <Notice tone="warning" title={finished ? "This was left out" : "This will be left out"}>
          <NoteList notes={losses} />
        </Notice>
      )}
      {remarks.length > 0 && (
        <Notice tone="neutral" title="Notes on how it was read">
          <NoteList notes={remarks} />
        </Notice>
      )}
    </>
  );
}
