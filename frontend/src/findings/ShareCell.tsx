import type { ReactNode } from "react";

import type { Estimate } from "../api/types";
import { EstimateValue, formatEstimate, formatInterval } from "../overview/estimates";
import { formatCount } from "../text/numbers";
import { formatPercent, isExact } from "./wording";

export const SHARE_COLUMNS = ["Share", "95% interval", "n"];

function intervalOf(estimate: Estimate): string {
  return isExact(estimate) ? "exact" : formatInterval(estimate, formatPercent);
}

/** What a plot prints under `SHARE_COLUMNS`. */
export function numbersOf(estimate: Estimate): string[] {
  return [formatEstimate(estimate, formatPercent), intervalOf(estimate), formatCount(estimate.n)];
}

interface ShareCellProps {
  estimate: Estimate;
  reasons: string[];
  children?: ReactNode;
}

export function ShareCell({ estimate, reasons, children }: ShareCellProps) {
  return (
    <td className="number estimate">
      <EstimateValue estimate={estimate} reasons={reasons} format={formatPercent} />
      {estimate.value !== null && (
        <small>
          {intervalOf(estimate)}, n = {formatCount(estimate.n)}
        </small>
      )}
      {children}
    </td>
  );
}
