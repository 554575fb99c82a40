import { Loaded } from "../components/Loaded";
import { Prose } from "./Prose";
import { useGuidelines } from "./requests";

export function VersionText({ projectId, version }: { projectId: number; version: number }) {
  return (
    <Loaded query={useGuidelines(projectId, version)}>
      {({ html }) =>
        html ? <Prose html={html} /> : <p className="muted small">Version {version} is empty.</p>
      }
    </Loaded>
  );
}
