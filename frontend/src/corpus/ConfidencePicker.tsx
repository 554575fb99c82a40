import { changeView, type View } from "./address";
import { Picker } from "./Picker";

function range(low: number, high: number) {
  const label = high === 100 ? `${low}% or more` : low ? `${low}% to ${high}%` : `${high}% or less`;
  return { value: `${low}-${high}`, label };
}

const USUAL = [range(95, 100), range(80, 100), range(50, 80), range(0, 50), range(0, 25)];

function typed(text: string) {
  const percents = (text.match(/\d+/g) ?? []).map(Number).filter((percent) => percent <= 100);
  const [low, high] = percents.sort((a, b) => a - b);
  if (low === undefined) return [];
  return high === undefined ? [range(low, 100), range(0, low)] : [range(low, high)];
}

export function ConfidencePicker({ view: { min_confidence, max_confidence } }: { view: View }) {
  const set = min_confidence !== undefined || max_confidence !== undefined;
  const chosen = range(
    Math.round((min_confidence ?? 0) * 100),
    Math.round((max_confidence ?? 1) * 100),
  );
  return (
    <Picker
      name="Confidence"
      placeholder="Or type a percentage, such as 90 or 40-60"
      entries={USUAL}
      typed={typed}
      value={set ? chosen.value : undefined}
      unlisted={chosen.label}
      onChange={(value) => {
        const [low, high] = value?.split("-").map((percent) => Number(percent) / 100) ?? [];
        changeView({ min_confidence: low, max_confidence: high });
      }}
    />
  );
}
