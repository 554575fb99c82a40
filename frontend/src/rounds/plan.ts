import type { Api } from "../api/types";

/** A round's plan while it is edited. An empty number field is NaN. */
export interface Plan {
  name: string;
  /** Quotas are ignored unless the round is `limited`. */
  people: { id: number; quota: number }[];
  limited: boolean;
  /** The server knows only the quotas, which are worked out from this. */
  units: number;
  overlap: number;
  share: number;
  shareOverlap: number;
  absenceDays: number;
  topUp: boolean;
}

const USUAL_UNITS = 200;

export function answersPerUnit({ overlap, share, shareOverlap }: Plan): number {
  return overlap + (share === 0 ? 0 : share * Math.max(shareOverlap - overlap, 0));
}

export function totalOf(plan: Plan): number {
  return plan.people.reduce((sum, { quota }) => sum + (quota || 0), 0);
}

/** How many units the quotas add up to. */
export function unitsCovered(plan: Plan): number {
  return Math.floor(totalOf(plan) / answersPerUnit(plan) + 1e-9);
}

export function answersFor(plan: Plan, units: number): number {
  return Math.ceil(units * answersPerUnit(plan) - 1e-9);
}

export function withEvenQuotas(plan: Plan): Plan {
  const [total, count] = [answersFor(plan, plan.units), plan.people.length];
  const people = plan.people.map(({ id }, place) => ({
    id,
    quota: Math.floor(total / count) + Number(place < total % count),
  }));
  return { ...plan, people };
}

export function planOf(round: Api["Round"], coders: Api["Name"][]): Plan {
  const parts = round.people.filter(
    (part) => part.included && coders.some(({ id }) => id === part.annotator),
  );
  const plan: Plan = {
    name: round.name,
    people: parts.map(({ annotator, quota }) => ({ id: annotator, quota: quota ?? 0 })),
    limited: parts.some(({ quota }) => quota !== null),
    units: USUAL_UNITS,
    overlap: round.overlap,
    share: round.share,
    shareOverlap: round.share_overlap,
    absenceDays: round.absence_days ?? NaN,
    topUp: false,
  };
  return plan.limited ? { ...plan, units: unitsCovered(plan) } : withEvenQuotas(plan);
}

export function isForEveryone(plan: Plan, coders: Api["Name"][]): boolean {
  return !plan.limited && plan.people.length === coders.length;
}

export function requestOf(plan: Plan, coders: Api["Name"][]): Api["PatchedPlanRequest"] {
  const people = plan.people.map(({ id, quota }) => ({
    annotator: id,
    quota: plan.limited ? quota : null,
  }));
  return {
    name: plan.name,
    people: isForEveryone(plan, coders) ? null : people,
    overlap: plan.overlap,
    share: plan.share,
    share_overlap: plan.share ? plan.shareOverlap : undefined,
    absence_days: plan.absenceDays || null,
    top_up: plan.topUp,
  };
}

export const PRESETS = ["A pilot by one expert", "Everything by two", "A share by three"] as const;
export type Preset = (typeof PRESETS)[number];

/** `expert` codes the pilot, if they code at all. */
export function presetPlan(
  preset: Preset,
  from: Plan,
  coders: Api["Name"][],
  expert: number | null,
) {
  const everyone = coders.map(({ id }) => ({ id, quota: 0 }));
  const alone = [everyone.find(({ id }) => id === expert) ?? everyone[0] ?? []].flat();
  const changes: Record<Preset, Partial<Plan>> = {
    "A pilot by one expert": { people: alone, limited: true, overlap: 1 },
    "Everything by two": { overlap: 2, topUp: true },
    "A share by three": { overlap: 1, share: 0.2, shareOverlap: 3 },
  };
  const plain = { people: everyone, limited: false, units: USUAL_UNITS, share: 0, topUp: false };
  return withEvenQuotas({ ...from, ...plain, ...changes[preset] });
}
