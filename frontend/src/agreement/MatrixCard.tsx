import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { counted } from "../text/numbers";
import type { Board } from "./board";
import { Chart } from "./charts/Chart";
import { drawMatrix } from "./charts/matrix";
import { SvgButton } from "./charts/paper";
import { CsvLink } from "./CsvLink";
import { useMatrix } from "./requests";
import { BANDS, describePooling } from "./wording";

export function MatrixCard({ board }: { board: Board }) {
  const query = useMatrix(board.project.id, board.scope);
  const matrix = query.data;
  const title = "Cohen’s kappa for each two annotators, on whole answers";
  const notes = [
    describePooling(board.agreement),
    `The bands are ${BANDS[board.bands]}.`,
    "Values in parentheses have too little data, a dash is undefined, and an empty cell has no units in common.",
    matrix?.more
      ? `This leaves out the ${counted(matrix.more, "annotator")} with the fewest compared answers.`
      : "",
  ];
  return (
    <Card
      title="Annotator by annotator"
      intro="Cohen’s kappa on whole answers. Open a cell for its interval and its units."
      actions={
        matrix?.pairs.length ? (
          <>
            <CsvLink board={board} table="pairs" />
            <SvgButton
              board={board}
              name="pairs"
              title={title}
              notes={notes}
              draw={drawMatrix(board, matrix)}
            />
          </>
        ) : undefined
      }
    >
      <Loaded query={query}>
        {(matrix) =>
          matrix.pairs.length > 0 ? (
            <>
              <Chart title={title} draw={drawMatrix(board, matrix)} />
              <p className="muted small">
                {notes.join(" ")} {matrix.more > 0 && "The annotators filter brings them in."}
              </p>
            </>
          ) : (
            <p className="muted">
              The busiest annotators have no units in common. Choose others in the filter.
            </p>
          )
        }
      </Loaded>
    </Card>
  );
}
