import { Loaded } from "../components/Loaded";
import { formatMoment } from "../text/dates";
import { type Comparison, Diff } from "./Diff";
import { useVersions } from "./requests";

/** The notes of the versions after `since`, and the changes that they add up to. */
export function Changes({ projectId, since, version }: Comparison) {
  return (
    <>
      <Loaded query={useVersions(projectId, version)}>
        {(versions) => (
          <ul className="bullets small">
            {versions
              .filter((each) => each.version > since && each.version <= version)
              .map((each) => (
                <li key={each.version}>
                  <strong>Version {each.version}</strong>
                  {each.note && ": "}
                  <bdi>{each.note}</bdi>{" "}
                  <span className="muted">
                    ({each.author && <bdi>{each.author}, </bdi>}
                    {formatMoment(each.created_at)})
                  </span>
                </li>
              ))}
          </ul>
        )}
      </Loaded>
      <Diff {...{ projectId, since, version }} />
    </>
  );
}
