import "./diff.css";

import type { Api } from "../api/types";
import { Loaded } from "../components/Loaded";
import { counted } from "../text/numbers";
import { useDiff } from "./requests";

const SIGNS = { same: "", added: "+", removed: "−", changed: "±" };

export interface Comparison {
  projectId: number;
  since: number;
  version: number;
}

export function Diff({ projectId, since, version }: Comparison) {
  return (
    <Loaded query={useDiff(projectId, since, version)}>
      {(stretches) =>
        stretches.every(({ parts }) => changeOf(parts) === "same") ? (
          <p className="muted">The two versions have the same text.</p>
        ) : (
          <div className="diff stack tight">
            <p className="muted small" aria-hidden>
              <ins>Underlined</ins> text is new, and <del>struck</del> text is gone.
            </p>
            <div className="diff-text">
              {stretches.map(({ parts, folded_lines }, place) =>
                folded_lines > 0 ? (
                  <details key={place}>
                    <summary>{counted(folded_lines, "unchanged line")}</summary>
                    <Lines parts={parts} />
                  </details>
                ) : (
                  <Lines key={place} parts={parts} />
                ),
              )}
            </div>
          </div>
        )
      }
    </Loaded>
  );
}

function changeOf(parts: Api["DiffPart"][]): keyof typeof SIGNS {
  return parts.length > 1 ? "changed" : (parts[0]?.change ?? "same");
}

function Lines({ parts }: { parts: Api["DiffPart"][] }) {
  return (
    <div className={`diff-lines ${changeOf(parts)}`}>
      <span aria-hidden>{SIGNS[changeOf(parts)]}</span>
      <p>
        {parts.map(({ change, text }, place) => {
          if (change === "same") return text;
          const Mark = change === "added" ? "ins" : "del";
          return <Mark key={place}>{text}</Mark>;
        })}
      </p>
    </div>
  );
}
