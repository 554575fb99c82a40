import { useState } from "react";

import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Field } from "../components/Field";
import { Figure } from "../components/Figure";
import { useSettled } from "../components/useSettled";
import { formatCount } from "../text/numbers";
import { formatAmount } from "./amounts";
import { type Input, useCost } from "./requests";

const INPUTS: { key: Input; label: string; min: number; max: number; whole?: boolean }[] = [
  { key: "units", label: "Units", min: 0, max: 1e9, whole: true },
  { key: "seconds", label: "Seconds per unit", min: 0.01, max: 86_400 },
  { key: "overlap", label: "Overlap", min: 1, max: 100 },
  { key: "coders", label: "Coders", min: 1, max: 10_000, whole: true },
  { key: "hours_per_day", label: "Hours a day", min: 0.1, max: 24 },
  { key: "meeting_hours", label: "Meeting hours to come", min: 0, max: 1e6 },
];

function problemWith({ min, max, whole }: (typeof INPUTS)[number], text: string | undefined) {
  const value = Number(text);
  if (!text || (value >= min && value <= max && (!whole || Number.isInteger(value))))
    return undefined;
  return `A ${whole ? "whole " : ""}number from ${min} to ${formatCount(max)}.`;
}

export function Forecast({ projectId, usual }: { projectId: number; usual: Api["CostForecast"] }) {
  const [typed, setTyped] = useState<Partial<Record<Input, string>>>({});
  const settled = useSettled(typed);
  const given = INPUTS.filter(
    (input) => settled[input.key] && !problemWith(input, settled[input.key]),
  );
  const query = useCost(
    projectId,
    Object.fromEntries(given.map(({ key }) => [key, Number(settled[key])])),
  );
  const forecast = query.data?.forecast ?? usual;
  const { effort, low, high } = forecast;
  const invalid = INPUTS.some((input) => problemWith(input, typed[input.key]));
  const shown = (value: number | null) => (value === null ? "" : `${Number(value.toFixed(2))}`);

  const figure = (name: string, key: keyof Api["Effort"], format: typeof formatAmount) => (
    <Figure name={name} value={effort && format(effort[key])}>
      {low &&
        high &&
        format(low[key]) !== format(high[key]) &&
        `${format(low[key])} to ${format(high[key])}`}
    </Figure>
  );
  return (
    <Card
      title="Forecast"
      intro="For coding the rest of the corpus by hand, at the measured pace and under this round’s plan. Change any input to try another plan."
      actions={
        <Button compact busy={Object.keys(typed).length === 0} onClick={() => setTyped({})}>
          Reset
        </Button>
      }
    >
      <ErrorState error={query.error} onRetry={query.refetch} />
      <div className="forecast" aria-live="polite">
        {effort && !invalid ? (
          <dl className="figures">
            {figure("Hours per coder", "hours_per_coder", formatAmount)}
            {figure("Working days", "days", formatCount)}
            {figure("Hours in all, with meetings to come", "hours", formatAmount)}
          </dl>
        ) : (
          <p className="muted">
            {invalid
              ? "Correct the input below."
              : "No answer has been timed yet. Enter the seconds per unit that you expect."}
          </p>
        )}
      </div>
      <div className="forecast-inputs">
        {INPUTS.map((input) => (
          <Field
            key={input.key}
            type="number"
            label={input.label}
            min={input.min}
            max={input.max}
            step={input.whole ? 1 : "any"}
            placeholder={shown(forecast[input.key])}
            value={typed[input.key] ?? shown(forecast[input.key])}
            problem={problemWith(input, typed[input.key])}
            hint={typed[input.key] && usual[input.key] !== null && `Was ${shown(usual[input.key])}`}
            onChange={(event) => setTyped({ ...typed, [input.key]: event.target.value })}
          />
        ))}
      </div>
      {forecast.coders < forecast.overlap && (
        <p className="field-problem">
          Nobody answers a unit twice, so this overlap needs more coders.
        </p>
      )}
      {low && high && (
        <p className="muted small">The ranges follow from the 95% interval of the measured pace.</p>
      )}
    </Card>
  );
}
