import type { Api } from "../api/types";
import { listed } from "../text/lists";
import { counted, formatCount, formatShare } from "../text/numbers";
import { answersFor, isForEveryone, type Plan, totalOf, unitsCovered } from "./plan";

export function people(count: number): string {
  return counted(count, "person", "people");
}

export function roundTitle({ number, name }: Api["Round"]): string {
  return name ? `Round ${number}: ${name}` : `Round ${number}`;
}

/** "1 person, and 20% of them by 3". */
export function overlapInWords(overlap: number, share: number, shareOverlap: number): string {
  const more = share > 0 && shareOverlap > overlap;
  return (
    people(overlap) + (more ? `, and ${formatShare(share)} of the units by ${shareOverlap}` : "")
  );
}

export function planInWords(plan: Plan, coders: Api["Name"][]): string {
  const names = coders.filter(({ id }) => plan.people.some((each) => each.id === id));
  const everyone = isForEveryone(plan, coders);
  const who = everyone
    ? "Everyone who codes"
    : listed(
        names.map(({ name }) => name),
        4,
      );
  const amount = plan.limited
    ? `will give ${counted(totalOf(plan), "answer")} to ${plan.share ? "about " : ""}${counted(unitsCovered(plan), "unit")}`
    : "will work without a limit";
  const each = overlapInWords(plan.overlap, plan.share, plan.shareOverlap);
  const topUp = plan.topUp ? " Units answered earlier are brought up to that too." : "";
  return `${who} ${amount}. Each unit is answered by ${each}.${topUp}`;
}

/** Why some units would end the round short of their overlap. */
export function shortfallOf(plan: Plan): string | undefined {
  const most = Math.max(plan.overlap, plan.share ? plan.shareOverlap : 0);
  if (plan.people.length < most) {
    return `Units are to get ${people(most)}, and the round has ${plan.people.length}.`;
  }
  if (!plan.limited) return undefined;
  const needed = answersFor(plan, plan.units);
  if (totalOf(plan) < needed) {
    return `${counted(plan.units, "unit")} need ${counted(needed, "answer")}, and the quotas add up to ${formatCount(totalOf(plan))}.`;
  }
  // Nobody answers a unit twice, so a quota is of use only up to the number of units.
  const usable = (units: number) =>
    plan.people.reduce((sum, { quota }) => sum + Math.min(quota || 0, units), 0);
  const units = unitsCovered(plan);
  const shared = Math.floor(units * plan.share);
  if (usable(units) < answersFor(plan, units) || usable(shared) < shared * most) {
    return "The quotas are too uneven. Nobody answers a unit twice, so those with the largest quotas would run out of partners.";
  }
  return undefined;
}
