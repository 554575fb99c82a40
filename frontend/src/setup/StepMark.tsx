export function StepMark({ number, done }: { number: number; done: boolean }) {
  return done ? (
    <span className="step-mark done" role="img" aria-label="Done:">
      ✓
    </span>
  ) : (
    <span className="step-mark" aria-hidden>
      {number}
    </span>
  );
}
