import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { Figure } from "../components/Figure";
import { ProgressBar } from "../components/ProgressBar";
import { numeric, Table } from "../components/Table";
import { counted, formatCount, formatShare } from "../text/numbers";

export function ProgressFigures({ progress }: { progress: Api["Progress"] }) {
  const { units, answered, reference } = progress;
  return (
    <section className="card" aria-label="Progress">
      <dl className="figures progress-figures">
        <Tally name="Units answered" count={answered} total={units}>
          {`${formatShare(units ? answered / units : 0)} of the corpus.`}
        </Tally>
        {progress.auto_coded > 0 && (
          <Tally name="Auto-coded" count={progress.auto_coded} total={units}>
            {`${formatShare(progress.auto_coded / units)} of the corpus, by a model.`}
          </Tally>
        )}
        {reference.target > 0 ? (
          <Tally name="Reference sample" count={reference.answered} total={reference.target}>
            {`Drawn at random.${
              reference.skipped ? ` ${formatCount(reference.skipped)} skipped.` : ""
            }`}
          </Tally>
        ) : (
          <Figure name="Reference sample" value="none">
            The corpus is too small for one, or its size is set to 0.
          </Figure>
        )}
        <Figure name="Double-coded" value={formatCount(progress.double_coded)}>
          Answered by two or more.
        </Figure>
        <Figure name="In the queue" value={formatCount(progress.queued)}>
          Waiting for an annotator.
        </Figure>
      </dl>
    </section>
  );
}

interface TallyProps {
  name: string;
  count: number;
  total: number;
  children: string;
}

function Tally({ name, count, total, children }: TallyProps) {
  const value = (
    <>
      {formatCount(count)} <span className="figure-aside">of {formatCount(total)}</span>
    </>
  );
  return (
    <Figure name={name} value={value}>
      <ProgressBar label={name} value={count} max={total} />
      {children}
    </Figure>
  );
}

const BUSIEST = 8;

export function AnnotatorsCard({ annotators }: { annotators: Api["AnnotatorProgress"][] }) {
  const ranked = annotators.toSorted((a, b) => b.answered - a.answered);
  const others = ranked.slice(BUSIEST);
  return (
    <Card title="Annotators">
      <AnnotatorTable annotators={ranked.slice(0, BUSIEST)} />
      {others.length > 0 && (
        <details>
          <summary className="small">{counted(others.length, "other")}</summary>
          <AnnotatorTable annotators={others} />
        </details>
      )}
    </Card>
  );
}

function AnnotatorTable({ annotators }: { annotators: Api["AnnotatorProgress"][] }) {
  return (
    <Table label="Work by annotator" columns={["Name", numeric("Answered"), numeric("Skipped")]}>
      {annotators.map(({ id, name, answered, skipped }) => (
        <tr key={id}>
          <th scope="row">
            <bdi>{name}</bdi>
          </th>
          <td className="number">{formatCount(answered)}</td>
          <td className="number muted">{formatCount(skipped)}</td>
        </tr>
      ))}
    </Table>
  );
}
