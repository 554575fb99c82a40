import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId } from "react";

import { Loaded } from "../components/Loaded";
import { useSettled } from "../components/useSettled";
import { Prose } from "./Prose";
import { previewGuidelines } from "./requests";

export function Preview({ projectId, text }: { projectId: number; text: string }) {
  const titleId = useId();
  const settled = useSettled(text);
  const query = useQuery({
    queryKey: ["guideline preview", settled],
    queryFn: () => previewGuidelines(projectId, settled),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <div className="field">
      <strong id={titleId}>Preview</strong>
      <section className="guideline-preview" aria-labelledby={titleId} tabIndex={0}>
        <Loaded query={query}>
          {({ html }) =>
            html ? <Prose html={html} /> : <p className="muted">What you write appears here.</p>
          }
        </Loaded>
      </section>
    </div>
  );
}
