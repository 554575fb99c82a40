import type { Api, Estimate, Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Notice, type Tone } from "../components/Notice";
import { ProgressBar } from "../components/ProgressBar";
import { numeric, Table } from "../components/Table";
import { Reasons, reasonsOf } from "../overview/estimates";
import { formatMoment } from "../text/dates";
import { counted, formatCount } from "../text/numbers";
import { AdjudicationLink, AnnotateLink } from "./Checks";
import { CountedCell } from "./CountedCell";
import { formatPrecision, formatTarget, precisionInWords } from "./wording";

const VERDICTS = {
  short: {
    tone: "error",
    name: "Falls short of the target",
    advice:
      "The whole interval is below it. Report this figure in place of the target, or undo the auto-codes, answer more and freeze again.",
  },
  below: {
    tone: "warning",
    name: "Below the target",
    advice:
      "The interval still includes it, so this may be chance. Report the figure with its interval.",
  },
  inLine: {
    tone: "info",
    name: "In line with the target",
    advice: "The interval also reaches below it, as is usual for a sample of this size.",
  },
  confirmed: {
    tone: "success",
    name: "Confirms the target",
    advice: "The whole interval is above it.",
  },
} satisfies Record<string, { tone: Tone; name: string; advice: string }>;

function verdictOn({ value, low, high }: Estimate, target: number | null) {
  if (target === null || value === null || low === null || high === null) return undefined;
  if (value < target) return high < target ? VERDICTS.short : VERDICTS.below;
  return low < target ? VERDICTS.inLine : VERDICTS.confirmed;
}

interface AuditResultProps {
  project: Project;
  audit: Api["Audit"];
  /** Null for the best guess. */
  target: number | null;
}

export function AuditResult({ project, audit, target }: AuditResultProps) {
  const { precision, size, disputed } = audit;
  const open = size - precision.n;
  const verdict = verdictOn(precision, target);
  const short = audit.labels.filter((x) => verdictOn(x.precision, target) === VERDICTS.short);
  return (
    <div className="stack tight">
      {precision.value !== null && (
        <p className="coding-verdict">
          {open ? "Precision so far" : "Realised precision"}: {precisionInWords(precision)}
        </p>
      )}
      {verdict && target !== null && (
        <Notice
          tone={verdict.tone}
          title={`${verdict.name} of ${formatTarget(target)}${open ? " so far" : ""}`}
        >
          {open ? "Let the audit finish before drawing a conclusion." : verdict.advice}
        </Notice>
      )}
      {open > 0 && (
        <>
          <ProgressBar label="Audit" value={precision.n} max={size} />
          <div className="row spread">
            <p>{counted(open, "check")} in the annotators’ queue.</p>
            <AnnotateLink project={project} />
          </div>
        </>
      )}
      {disputed > 0 && (
        <p>
          <AdjudicationLink project={project} cases={disputed} />: they count as wrong until then.
        </p>
      )}
      <p className="muted small">
        {formatCount(precision.n)} of {formatCount(size)} checked. Drawn{" "}
        {formatMoment(audit.created_at)} from {counted(audit.population, "auto-code")}
        {audit.only_new && " of new units"}, with seed {audit.seed}.
      </p>
      {precision.n > 0 && (
        <details>
          <summary>
            By label{short.length > 0 && `: ${counted(short.length, "falls", "fall")} short`}
          </summary>
          <ByLabel labels={audit.labels} target={target} />
        </details>
      )}
    </div>
  );
}

/** The lowest precision first. */
function ByLabel({ labels, target }: { labels: Api["AuditedLabel"][]; target: number | null }) {
  const reasons = reasonsOf(labels.map(({ precision }) => precision));
  const ranked = labels.toSorted((a, b) => (a.precision.value ?? 2) - (b.precision.value ?? 2));
  return (
    <>
      <Table label="Audit by label" columns={["Label", numeric("Precision")]}>
        {ranked.map(({ label, path, precision }) => (
          <tr key={label}>
            <th scope="row">
              <bdi>{path}</bdi>{" "}
              {verdictOn(precision, target) === VERDICTS.short && (
                <Badge tone="error">{VERDICTS.short.name}</Badge>
              )}
            </th>
            <CountedCell estimate={precision} reasons={reasons} format={formatPrecision} />
          </tr>
        ))}
      </Table>
      <Reasons reasons={reasons} />
    </>
  );
}
