import "./news.css";

import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";

import type { Project } from "../api/types";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Notice } from "../components/Notice";
import { Changes } from "./Changes";
import { markRead, raise } from "./requests";
import { VersionText } from "./VersionText";

export function GuidelineNews({ project, newest }: { project: Project; newest: number }) {
  const { id: projectId, guideline_read: since, guideline_version: known } = project;
  // Fixed on opening, so that a version that arrives meanwhile is not taken as read.
  const [reading, setReading] = useState<number>();
  const read = useMutation({ mutationFn: (version: number) => markRead(projectId, version) });

  useEffect(() => {
    if (newest > known) raise(projectId, "guideline_version", newest);
  }, [projectId, newest, known]);

  if (since >= newest || read.isPending) return null;
  const open = (
    <Button compact variant="quiet" onClick={() => setReading(newest)}>
      {since > 0 ? "See what changed" : "Read them"}
    </Button>
  );
  function close() {
    if (reading) read.mutate(reading);
    setReading(undefined);
  }
  return (
    <div className="guideline-news">
      <Notice action={open}>
        {since > 0 ? "The guidelines have changed." : "This project has guidelines."}
        {read.isError && " It could not be recorded that you have read them."}
      </Notice>
      {reading && (
        <Dialog wide title={since > 0 ? "Changes to the guidelines" : "Guidelines"} onClose={close}>
          <div className="guideline-reading stack" role="region" aria-label="Text" tabIndex={0}>
            {since > 0 ? (
              <Changes projectId={projectId} since={since} version={reading} />
            ) : (
              <VersionText projectId={projectId} version={reading} />
            )}
          </div>
          <div className="row end">
            <Button variant="primary" onClick={close}>
              Close
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
