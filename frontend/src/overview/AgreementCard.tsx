import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { useSchema } from "../api/queries";
import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { inUse } from "../labels/kinds";
import { projectPath } from "../projects/addresses";
import { huesOf } from "../styles/hues";
import { counted, formatShare } from "../text/numbers";
import { EstimateFigure } from "./estimates";

interface AgreementCardProps {
  projectId: number;
  /** Agreement is costly to compute, so it is loaded again only when this count changes. */
  doubleCoded: number;
}

export function AgreementCard({ projectId, doubleCoded }: AgreementCardProps) {
  const [chosen, choose] = useState<number>();
  const asked = inUse(useSchema(projectId).data?.layers ?? []);
  const params = { ...inProject(projectId).params, query: { layer: chosen } };
  const query = useQuery({
    queryKey: projectKey(projectId, "agreement", doubleCoded, chosen ?? "first"),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/agreement", { params })),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  const layers = asked.filter(({ kind }) => kind !== "spans");
  const layer = layers.find(({ id }) => id === query.data?.layer);
  // From the schema, where retired moves keep their place, so that hues match the other pages.
  const hues = huesOf(layer?.labels ?? []);
  const picker = layers.length > 1 && (
    <select
      className="input"
      aria-label="Layer"
      value={chosen ?? layers[0]?.id}
      onChange={(event) => choose(Number(event.target.value))}
    >
      {layers.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <Card
      title={layer && asked.length > 1 ? `Agreement on “${layer.name}”` : "Agreement"}
      intro={query.data && describe(query.data)}
      actions={picker}
    >
      <Loaded query={query}>
        {(agreement) => (
          <>
            {agreement.withheld > 0 && (
              <Notice>
                This leaves out {counted(agreement.withheld, "unit")} that you may still be asked to
                answer. You can reveal them on the{" "}
                <Link href={projectPath(projectId, "export")}>export page</Link>.
              </Notice>
            )}
            <Kappas agreement={agreement} hues={hues} />
            {layer?.kind === "scale" && agreement.units > 0 && (
              <p className="muted small">
                These figures ignore the scale’s order: neighbouring points disagree as much as its
                two ends.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function describe({ basis, units, coverage }: Api["Agreement"]): string | undefined {
  if (units === 0) return undefined;
  const measure = `Cohen’s kappa with 95% intervals, from ${counted(units, "double-coded unit")}`;
  if (basis === "double_coded") {
    return `${measure}. The reference sample has too few so far, so these are all double-coded units, which need not be typical of the corpus.`;
  }
  return coverage !== null && coverage < 1
    ? `${measure} of the reference sample, which so far stands for ${formatShare(coverage)} of the corpus.`
    : `${measure} of the reference sample.`;
}

function Kappas({ agreement }: { agreement: Api["Agreement"]; hues: unknown }) {
  return <EstimateFigure name="Mean kappa" estimate={agreement.fine.mean.cohen} />;
}
