import type { ReactNode } from "react";

import type { Estimate } from "../api/types";
import { EstimateValue, formatInterval } from "../overview/estimates";
import { formatCount } from "../text/numbers";

interface CountedCellProps {
  estimate: Estimate;
  reasons: string[];
  format?: (value: number) => string;
  children?: ReactNode;
}

/** A table cell with the value above its interval and its n. */
export function CountedCell({ estimate, reasons, format, children }: CountedCellProps) {
  return (
    <td className="number estimate">
      <EstimateValue {...{ estimate, reasons, format }} />
      {estimate.value !== null && estimate.n > 0 && (
        <small>
          {formatInterval(estimate, format)} · n&nbsp;=&nbsp;{formatCount(estimate.n)}
        </small>
      )}
      {children}
    </td>
  );
}
