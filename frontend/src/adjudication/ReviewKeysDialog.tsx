import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Kbd } from "../components/Kbd";

const KEYS: [keys: string[], effect: string][] = [
  [["Enter"], "Save and go on."],
  [["1 – 9"], "Keep or drop an open point. Choosing among ties says no to its rivals."],
  [["0"], "None of these."],
  [["↑", "↓", "Space"], "Go through all points, read their definitions, and change them."],
  [["A", "S", "D", "…"], "Take the first, second or third person’s whole answer."],
  [["M"], "Follow the model, on a unit that it doubts."],
  [["/"], "Add any other label."],
  [["E"], "Edit on the annotator’s screen, with the guidelines. Spans are drawn there."],
  [["<", "←"], "Go back to the previous unit."],
  [[">", "→"], "Pass over. The unit stays in the queue."],
  [["#"], "Write a note."],
  [["!"], "Escalate."],
];

export function ReviewKeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog wide title="Keys" onClose={onClose}>
      <dl className="key-list">
        {KEYS.map(([keys, effect]) => (
          <div key={effect}>
            <dt>
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
      <div className="row end">
        <Button onClick={onClose}>Close</Button>
      </div>
    </Dialog>
  );
}
