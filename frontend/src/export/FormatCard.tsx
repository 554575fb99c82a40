import { Fragment } from "react";

import { Card } from "../components/Card";
import { Choice } from "../components/Options";
import { FILE_TYPES, isTable, PURPOSES } from "./formats";
import type { ChoiceProps } from "./request";

export function FormatCard({ choices: { shape, fileType }, onChange }: ChoiceProps) {
  return (
    <Card title="Format">
      {PURPOSES.map(({ legend, options }) => (
        <Fragment key={legend}>
          <Choice
            legend={legend}
            options={options}
            value={shape}
            onChange={(chosen) => onChange({ shape: chosen })}
          />
          {isTable(shape) && options.some(({ value }) => value === shape) && (
            <div className="export-detail">
              <Choice
                legend="File type"
                options={FILE_TYPES}
                value={fileType}
                onChange={(chosen) => onChange({ fileType: chosen })}
              />
            </div>
          )}
        </Fragment>
      ))}
    </Card>
  );
}
