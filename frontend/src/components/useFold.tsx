import { useState } from "react";

import { formatCount } from "../text/numbers";
import { Button } from "./Button";

/** The first `most` of a long list, and the button that shows the rest. */
export function useFold<Item>(items: Item[], most: number) {
  const [all, setAll] = useState(false);
  // A button that hides one or two rows is not worth its room.
  const long = items.length > 1.25 * most;
  const toggle = long && (
    <div>
      <Button compact aria-expanded={all} onClick={() => setAll(!all)}>
        {all ? `Show the first ${most}` : `Show all ${formatCount(items.length)}`}
      </Button>
    </div>
  );
  return { shown: long && !all ? items.slice(0, most) : items, toggle };
}
