import { useMemo, useState } from "react";

import { Ruler } from "../annotate/spans/stretches";
import type { Task } from "../annotate/task";
import { Field } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { directionOf } from "../text/direction";

const SHOWN_CHARS = 300;

interface SplitDialogProps {
  task: Task;
  onSplit: (at: number) => Promise<unknown>;
  onClose: () => void;
}

export function SplitDialog({ task, onSplit, onClose }: SplitDialogProps) {
  const { text, start, end } = task;
  const ruler = useMemo(() => new Ruler({ text, start }), [text, start]);
  const cuts = ruler.steps(ruler.steps("word").length > 1 ? "word" : "grapheme").slice(1);
  const [place, setPlace] = useState(() => {
    const afterStop = cuts.findIndex((cut) =>
      /[.!?;:。！？؟\n]\s*$/.test(ruler.points.slice(cut.start - 3, cut.start)),
    );
    return afterStop < 0 ? cuts.length >> 1 : afterStop;
  });
  const at = cuts[place]?.start ?? end;
  const first = ruler.points.slice(Math.max(at - SHOWN_CHARS, start), at);
  const second = ruler.points.slice(at, Math.min(at + SHOWN_CHARS, end));
  const dir = directionOf(text);
  return (
    <FormDialog title="Split this unit" verb="Split" action={() => onSplit(at)} onClose={onClose}>
      <Field
        label="Where"
        hint="The arrow keys move the cut by a word."
        type="range"
        className=""
        dir={dir}
        min={0}
        max={Math.max(cuts.length - 1, 0)}
        value={place}
        aria-valuetext={`Before “${second.slice(0, 40)}”`}
        onChange={(event) => setPlace(event.target.valueAsNumber)}
      />
      <ol className="split-halves" dir={dir}>
        <li>{(at - SHOWN_CHARS > start ? "…" : "") + first}</li>
        <li>{second + (at + SHOWN_CHARS < end ? "…" : "")}</li>
      </ol>
    </FormDialog>
  );
}
