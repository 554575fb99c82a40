import { Button } from "./Button";
import { Notice } from "./Notice";

interface ErrorStateProps {
  error: Error | null;
  onRetry?: () => unknown;
}

/** Shows nothing while there is no error, so that a mutation's `error` can be passed as it is. */
export function ErrorState({ error, onRetry }: ErrorStateProps) {
  if (!error) return null;
  const retry = onRetry && (
    <Button compact onClick={() => void onRetry()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="error" action={retry}>
      {error.message}
    </Notice>
  );
}
