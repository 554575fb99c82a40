import type { Api, Label, Project, Schema } from "../api/types";
import { Remark, SideBySide } from "../comparing/SideBySide";
import { UnitPassage } from "../comparing/UnitPassage";
import { Badge } from "../components/Badge";
import { hasRole } from "../projects/roles";
import { counted } from "../text/numbers";
import { Conclusion } from "./Conclusion";
import { OutcomeButtons } from "./OutcomeButtons";
import { ReasonBox } from "./ReasonBox";

export interface CaseProps {
  project: Project;
  schema: Schema;
  label: Label;
  item: Api["Case"];
}

export function CaseCard({ number, ...props }: CaseProps & { number: number }) {
  const { project, schema, item } = props;
  const { unit, reasons, outcome } = item;
  const undecided = outcome === "open" || outcome === "parked";
  const reasonOf = (person: number | null) => reasons.find((each) => each.annotator === person);
  const onlookers = reasons.filter((r) => !unit.answers.some((a) => a.annotator === r.annotator));
  return (
    <section className="card stack case" aria-label={`Case ${number}`}>
      <div className="row">
        <h2>Case {number}</h2>
        {outcome === "open" && item.times_parked > 0 && (
          <Badge tone="warning">Returned: parked {counted(item.times_parked, "time")}</Badge>
        )}
        <bdi className="muted small truncated">{unit.document}</bdi>
      </div>
      <UnitPassage unit={unit} />
      <SideBySide
        {...{ schema, unit }}
        under={({ annotator }) => {
          const reason = reasonOf(annotator);
          if (!reason) return undecided && <p className="muted small">No reason yet</p>;
          return (
            <Remark>
              <span className="muted">Reason:</span> <bdi>{reason.text}</bdi>
            </Remark>
          );
        }}
      />
      {onlookers.map(({ annotator, name, text }) => (
        <Remark key={annotator}>
          <bdi className="side-name">{name}</bdi>: <bdi>{text}</bdi>
        </Remark>
      ))}
      <ReasonBox
        project={project}
        caseId={item.id}
        saved={reasonOf(project.member)?.text ?? ""}
        open={undecided}
      />
      <Conclusion {...props} />
      {undecided && hasRole(project, "reviewer") && <OutcomeButtons {...props} />}
    </section>
  );
}
