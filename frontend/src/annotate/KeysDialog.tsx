import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Kbd } from "../components/Kbd";

const KEYS = [
  ["Enter", "Save and go on. While searching: tick the highlighted label."],
  ["1 – 9", "Tick or untick a label."],
  ["0", "No label applies."],
  ["a – z", "Search all labels. Start with a space to search for a number."],
  ["↑ ↓", "Move through the labels and read their definitions."],
  ["Space", "Tick the highlighted label."],
  ["Esc", "Clear the search, or the selected words."],
  ["+ −", "In a project with spans: keep all of those listed, or none."],
  [
    "Mouse",
    "In a project with spans: select words, then choose their label. Alt selects characters.",
  ],
  ["← or Ctrl Z", "Undo: go back to your previous answer and change it."],
  ["→", "Skip the unit, which then goes to a colleague. After an undo: keep the answer."],
];

export function KeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl className="key-list">
        {KEYS.map(([key, effect]) => (
          <div key={key}>
            <dt>
              <Kbd>{key}</Kbd>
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
