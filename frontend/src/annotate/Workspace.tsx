import "./annotate.css";

import { type ReactNode, useEffect } from "react";

import type { Label, ProjectPageProps } from "../api/types";
import { Kbd } from "../components/Kbd";
import { GuidelineText } from "../guidelines/GuidelineText";
import { markRead } from "../guidelines/requests";
import { LabelNotes } from "../labels/LabelNotes";
import { keepFocus } from "./ChoiceRow";
import { usePreference } from "./preferences";
import { ignore, useKeys } from "./useKeys";

interface WorkspaceProps extends ProjectPageProps {
  tree: ReactNode;
  /** The label whose definition is shown. */
  focused: Label | undefined;
  typing: boolean;
  children: ReactNode;
}

/** The unit and its answer, and beside them the codebook or the guidelines. */
export function Workspace({ project, user, tree, focused, typing, children }: WorkspaceProps) {
  const [guided, setGuided] = usePreference("guidelines open", user.id);
  useKeys(() => ({ "*": !typing && (() => setGuided(!guided)) }));
  // The side shows the text but not what changed in it, so later versions keep their notice.
  const firstRead = guided && project.guideline_read === 0 && project.guideline_version;
  useEffect(() => {
    // If this fails, the notice stays and offers another way.
    if (firstRead) markRead(project.id, firstRead).catch(ignore);
  }, [project.id, firstRead]);
  const tab = (guidelines: boolean, name: ReactNode) => (
    <button
      type="button"
      aria-pressed={guided === guidelines}
      onMouseDown={keepFocus}
      onClick={() => setGuided(guidelines)}
    >
      {name}
    </button>
  );
  return (
    <div className={guided ? "annotate guided" : "annotate"}>
      <div className="workspace">{children}</div>
      <aside className="side-panel" aria-label="Codebook">
        <div className="panel-tabs">
          {tab(false, "Labels")}
          {tab(
            true,
            <>
              Guidelines <Kbd>*</Kbd>
            </>,
          )}
        </div>
        {guided ? (
          <section aria-label="Guidelines" tabIndex={0}>
            <GuidelineText project={project} />
          </section>
        ) : (
          tree
        )}
        <section className="panel-notes stack tight" aria-label="Definition" tabIndex={0}>
          {focused ? (
            <LabelNotes label={focused} />
          ) : (
            <p className="muted">Point at a label, or press ↓, to read its definition.</p>
          )}
        </section>
      </aside>
    </div>
  );
}
