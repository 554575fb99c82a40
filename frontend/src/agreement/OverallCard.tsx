import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import type { Board } from "./board";
import { CsvLink } from "./CsvLink";
import { coefficientsOf, FigureTable, type Measures, percent } from "./FigureTable";
import { COEFFICIENTS, describePooling, hasSteps } from "./wording";

function ofLevel(level: Api["Level"]): Measures {
  const distance = level.distance === "masi" ? "MASI" : level.distance;
  return [
    ...coefficientsOf(level).map(([name, figure]): Measures[number] => [
      name === COEFFICIENTS.alpha ? `${name}, ${distance}` : name,
      figure,
    ]),
    ["Identical answers", level.percent, percent],
  ];
}

function groupsOf(agreement: Api["Agreement"]): [string, Measures][] {
  const { fine, coarse, scale } = agreement;
  if (scale) {
    const ordered: Measures = [
      ["Alpha, ordinal", scale.ordinal],
      ["Alpha, interval", scale.interval],
      ["Weighted kappa, linear", scale.linear],
      ["Weighted kappa, quadratic", scale.quadratic],
      ["Pearson’s r", scale.pearson],
    ];
    const unordered = ofLevel({ ...fine, alpha: scale.nominal, distance: "nominal" });
    return [
      ["With credit for near misses", ordered],
      ["Ignoring the order", unordered],
    ];
  }
  if (!hasSteps(agreement)) return [["All labels", ofLevel(fine)]];
  return [
    ["Steps (fine)", ofLevel(fine)],
    ["Moves (coarse)", ofLevel(coarse)],
  ];
}

export function OverallCard({ board }: { board: Board }) {
  const { agreement } = board;
  const title = agreement.scale ? "The whole scale" : "Whole answers";
  return (
    <Card
      title={title}
      intro={`Each ${agreement.spans ? "token" : "unit"}’s answers compared as a whole, rather than label by label. ${describePooling(agreement)}`}
      actions={
        <>
          <Button compact onClick={() => board.showUnits({ title })}>
            Show the units
          </Button>
          <CsvLink board={board} table="overall" />
        </>
      }
    >
      <FigureTable label={title} groups={groupsOf(agreement)} />
    </Card>
  );
}
