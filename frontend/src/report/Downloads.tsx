import { buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { Notice } from "../components/Notice";
import { Checkbox } from "../components/Options";
import { listed } from "../text/lists";

interface DownloadsProps {
  projectId: number;
  realNames: boolean;
  onRealNames: (real: boolean) => void;
  namesInText: string[];
}

export function Downloads({ projectId, realNames, onRealNames, namesInText }: DownloadsProps) {
  const address = (format: string) =>
    `/api/projects/${projectId}/report?format=${format}&real_names=${String(realNames)}`;
  return (
    <Card title="Download" intro="For a PDF, open the report in your browser and print it.">
      <Checkbox
        label="Use annotators’ real names"
        hint="Otherwise they are Annotator 1, Annotator 2 and so on."
        checked={realNames}
        onChange={onRealNames}
      />
      {namesInText.length > 0 && (
        <Notice tone="warning" title="A name may still show">
          The project’s name, codebook or metadata has{" "}
          <bdi>{listed(namesInText.map((name) => `“${name}”`))}</bdi>. The report quotes these as
          they are written.
        </Notice>
      )}
      <div className="row">
        <a download className={buttonClass({ variant: "primary" })} href={address("html")}>
          Report (.html)
        </a>
        <a download className={buttonClass()} href={address("xlsx")}>
          Tables (.xlsx)
        </a>
      </div>
    </Card>
  );
}
