import type { Api } from "../api/types";
import { Badge } from "../components/Badge";
import { Notice } from "../components/Notice";
import { listed } from "../text/lists";
import { counted, formatCount } from "../text/numbers";
import { formatName } from "./formatNames";
import { ImportNotes } from "./ImportNotes";

const KINDS: Record<string, string | undefined> = {
  scale: "a scale",
};
const FEW_LABELS = 12;

export function PreviewContents({ preview: { formats, contents } }: { preview: Api["Preview"] }) {
  if (!contents) return null;
  const { documents, answers, suggestions, annotators, blank, new_labels, sample } = contents;
  const { known_documents, known_answers, partial_answers, new_layers } = contents;
  return (
    <>
      <div className="stack tight">
        <p>
          <strong>
            {contents.partial && "At least "}
            {counted(documents, "document")}
          </strong>
          , read as {listed([...new Set(formats.map(formatName))])}.{" "}
          {known_documents > 0 &&
            `New: ${formatCount(documents - known_documents)}. In the project already: ${formatCount(known_documents)}. `}
          {answers + suggestions === 0 && "No labels were found."}
          {answers > 0 &&
            `Found ${counted(answers, "answer")}${annotators.length ? ` by ${listed(annotators, 5)}` : ""}.`}
          {partial_answers > 0 &&
            ` Partial answers, which leave their units open: ${formatCount(partial_answers)}.`}
          {suggestions > 0 && ` Found ${counted(suggestions, "suggestion")}.`}
          {blank > 0 && ` ${counted(blank, "record")} without text will be left out.`}
          {contents.becomes_multiple &&
            " Some units have several labels, so the project will allow that."}
          {contents.partial && " These counts cover only the start of the upload."}
        </p>
        {known_answers > 0 && (
          <Notice tone="warning" title={`${counted(known_answers, "answer")} will be left out`}>
            The project has an answer there already, and an import never replaces one. Corrections
            made to those labels in the file will not go in.
          </Notice>
        )}
        <ImportNotes notes={contents.notes} />
        {new_layers.length > 0 && (
          <p>
            {counted(new_layers.length, "new layer")} will be added:{" "}
            {listed(new_layers.map(({ name, kind }) => `“${name}” (${KINDS[kind] ?? kind})`))}.
          </p>
        )}
        {new_labels.length > 0 && (
          <details open={new_labels.length <= FEW_LABELS}>
            <summary className="small">
              {counted(new_labels.length, "new label")} will be added
            </summary>
            <LabelBadges paths={new_labels} />
          </details>
        )}
      </div>
      <div
        className="sample divided"
        role="group"
        aria-label="How the first documents are split"
        tabIndex={0}
      >
        {sample.map(({ name, unit_count, units }, index) => (
          <div key={index} className="stack tight">
            <h3 className="small">
              <bdi>{name}</bdi> <span className="muted">· {counted(unit_count, "unit")}</span>
            </h3>
            <ol>
              {units.map(({ text, labels, accepted, rejected, suggested, spans }, place) => (
                <li key={place}>
                  <p dir="auto">{text}</p>
                  <LabelBadges
                    paths={[
                      ...labels,
                      ...accepted.map((path) => `${path} (accepted)`),
                      ...rejected.map((path) => `${path} (rejected)`),
                      ...suggested.map((path) => `${path} (suggested)`),
                      ...spans.map((span) => `${span.label}: “${span.text}”`),
                    ]}
                  />
                </li>
              ))}
            </ol>
            {unit_count > units.length && (
              <p className="muted small">and {counted(unit_count - units.length, "more unit")}</p>
            )}
          </div>
        ))}
      </div>
    </>
  );
}

function LabelBadges({ paths }: { paths: string[] }) {
  if (paths.length === 0) return null;
  return (
    <div className="label-badges">
      {paths.map((path, index) => (
        <Badge key={index} tone="info">
          <bdi>{path}</bdi>
        </Badge>
      ))}
    </div>
  );
}
