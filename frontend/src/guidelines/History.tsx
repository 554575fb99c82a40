import { Badge } from "../components/Badge";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { formatMoment } from "../text/dates";
import { useVersions } from "./requests";

interface HistoryProps {
  projectId: number;
  newest: number;
  shown: number;
  onShow: (version: number) => void;
}

export function History({ projectId, newest, shown, onShow }: HistoryProps) {
  return (
    <Card title="History">
      <Loaded query={useVersions(projectId, newest)}>
        {(versions) => (
          <ul className="plain-list guideline-history">
            {versions.map(({ version, author, note, created_at }) => (
              <li key={version}>
                <button
                  type="button"
                  aria-current={version === shown}
                  onClick={() => onShow(version)}
                >
                  <span>
                    <strong>Version {version}</strong>{" "}
                    {version === newest && <Badge tone="info">in force</Badge>}
                  </span>
                  {note && <bdi>{note}</bdi>}
                  <span className="muted small">
                    {author && <bdi>{author}, </bdi>}
                    {formatMoment(created_at)}
                  </span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
