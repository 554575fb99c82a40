const LOCALE = "en";

export function formatCount(count: number): string {
  return count.toLocaleString(LOCALE);
}

/** "1 unit", "1,200 units". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** Never rounds to "0%" or "100%" a share that is neither. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.01) return "under 1%";
  return `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;
}

export function formatScore(score: number): string {
  return score
    .toFixed(2)
    .replace(/^-(?=0\.00)/, "")
    .replace("-", "−");
}
