/** In the reader's own time zone and order of day and month. */
export function formatMoment(iso: string): string {
  const moment = new Date(iso);
  const today = moment.toDateString() === new Date().toDateString();
  return today
    ? `today, ${moment.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
