import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "wouter";

import { Means } from "../agreement/Means";
import { describeBasis, describeVerdicts } from "../agreement/wording";
import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { useSchema } from "../api/queries";
import { WithheldNotice } from "../comparing/WithheldNotice";
import { buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { inUse } from "../labels/kinds";
import { projectPath } from "../projects/addresses";

interface AgreementCardProps {
  projectId: number;
  /** Agreement is costly to compute, so it is loaded again only when this count changes. */
  doubleCoded: number;
}

export function AgreementCard({ projectId, doubleCoded }: AgreementCardProps) {
  const layers = inUse(useSchema(projectId).data?.layers ?? []);
  const query = useQuery({
    queryKey: projectKey(projectId, "agreement", "summary", doubleCoded),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/agreement", inProject(projectId))),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  const layer = layers.find(({ id }) => id === query.data?.layer);
  return (
    <Card
      title={layer && layers.length > 1 ? `Agreement on “${layer.name}”` : "Agreement"}
      actions={
        <Link className={buttonClass({ compact: true })} href={projectPath(projectId, "agreement")}>
          See every label
        </Link>
      }
    >
      <Loaded query={query}>
        {(agreement) => (
          <>
            <WithheldNotice projectId={projectId} units={agreement.withheld} />
            {agreement.units === 0 ? (
              <p className="muted">
                Agreement appears once two people have answered the same unit.
              </p>
            ) : (
              <>
                <p>{describeVerdicts(agreement)}</p>
                <Means agreement={agreement} coefficient="cohen" />
                <p className="muted small">{describeBasis(agreement)}</p>
              </>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
