import type { Api } from "../api/types";
import { EstimateFigure } from "../overview/estimates";
import { counted } from "../text/numbers";
import type { LabelFigures } from "./board";
import { type Coefficient, COEFFICIENTS, hasSteps } from "./wording";

interface MeansProps {
  agreement: Api["Agreement"];
  coefficient: Coefficient;
}

/** The few numbers that sum up a layer. */
export function Means({ agreement, coefficient }: MeansProps) {
  const { labels, fine, coarse, scale, spans } = agreement;
  const measure = `${COEFFICIENTS[coefficient]}${spans ? " on tokens" : ""}`;

  function meanOf(mean: Api["Figure"], level: LabelFigures[], noun: string): string {
    if (labels.length === 1) return measure;
    const count = mean.averaged ?? 0;
    if (count === 0) return `${measure}, mean over ${noun}s`;
    const part = count < level.length ? `${count} of ` : "";
    return `${measure}, mean over ${part}${counted(level.length, noun)}`;
  }

  const finest = labels.filter((label) => label.finest);
  const moves = labels.filter((label) => label.parent === null);
  const noun = scale ? "point" : hasSteps(agreement) ? "step" : "label";
  return (
    <dl className="figures">
      {scale && (
        <EstimateFigure name="Ordinal alpha, for the whole scale" estimate={scale.ordinal} />
      )}
      <EstimateFigure
        name={meanOf(fine.mean[coefficient], finest, noun)}
        estimate={fine.mean[coefficient]}
      />
      {hasSteps(agreement) && (
        <EstimateFigure
          name={meanOf(coarse.mean[coefficient], moves, "move")}
          estimate={coarse.mean[coefficient]}
        />
      )}
      {spans && <EstimateFigure name="Exact F1" estimate={spans.exact_f1} />}
      {spans && <EstimateFigure name="Overlap F1" estimate={spans.overlap_f1} />}
    </dl>
  );
}
