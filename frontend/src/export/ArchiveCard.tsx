import { Card } from "../components/Card";
import { Notice } from "../components/Notice";
import { counted } from "../text/numbers";
import { DownloadLink } from "./DownloadLink";

export function ArchiveCard({ projectId, withheld }: { projectId: number; withheld: number }) {
  return (
    <Card
      title="Project archive"
      intro="The whole project in one file, with its codebook, every answer’s history and people’s real names. An admin can restore it, here or on another install, from the list of projects."
    >
      {withheld > 0 && (
        <Notice title="An archive holds every answer">
          Those to {counted(withheld, "unit")} are withheld from you. Reveal them above, ask a lead
          who does not code, or run <code>movestep export --format archive</code> on the server.
        </Notice>
      )}
      <DownloadLink disabled={withheld > 0} href={`/api/projects/${projectId}/archive`}>
        Save the archive
      </DownloadLink>
    </Card>
  );
}
