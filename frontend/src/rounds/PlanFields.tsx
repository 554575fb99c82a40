import type { Api } from "../api/types";
import { Checkbox } from "../components/Options";
import { NumberField } from "./NumberField";
import { PeoplePicker } from "./PeoplePicker";
import { type Plan, withEvenQuotas } from "./plan";

const MOST_UNITS = 10_000_000;

interface PlanFieldsProps {
  plan: Plan;
  coders: Api["Name"][];
  onChange: (plan: Plan) => void;
}

export function PlanFields({ plan, coders, onChange }: PlanFieldsProps) {
  const reshare = (changes: Partial<Plan>) => onChange(withEvenQuotas({ ...plan, ...changes }));

  function quotaField({ id, name }: Api["Name"]) {
    const part = plan.people.find((each) => each.id === id);
    if (!plan.limited || !part) return null;
    const set = (quota: number) =>
      onChange({
        ...plan,
        people: plan.people.map((each) => (each === part ? { id, quota } : each)),
      });
    return (
      <input
        required
        type="number"
        className="input"
        aria-label={`Quota for ${name}`}
        min={0}
        max={MOST_UNITS}
        value={Number.isNaN(part.quota) ? "" : part.quota}
        onChange={(event) => set(event.target.valueAsNumber)}
      />
    );
  }

  return (
    <div className="plan-fields">
      <PeoplePicker
        legend={plan.limited ? "Who takes part, and their quota" : "Who takes part"}
        people={coders}
        chosen={plan.people.map(({ id }) => id)}
        onChange={(ids) => reshare({ people: ids.map((id) => ({ id, quota: 0 })) })}
        beside={quotaField}
      />
      <div className="stack">
        <Checkbox
          label="Limit the number of units"
          checked={plan.limited}
          onChange={(limited) => reshare({ limited })}
        />
        {plan.limited && (
          <NumberField
            label="Units"
            min={1}
            max={MOST_UNITS}
            value={plan.units}
            onChange={(units) => reshare({ units })}
          />
        )}
        <div className="field-pair">
          <NumberField
            label="Overlap"
            hint="People who answer each unit."
            min={1}
            max={20}
            value={plan.overlap}
            onChange={(overlap) => reshare({ overlap })}
          />
          <NumberField
            label="Days of absence"
            hint={`Then ${plan.limited ? "their units go to those who have finished" : "they are marked absent"}. Empty for never.`}
            required={false}
            min={1}
            max={365}
            value={plan.absenceDays}
            onChange={(absenceDays) => onChange({ ...plan, absenceDays })}
          />
        </div>
        <div className="field-pair">
          <NumberField
            label="Share by more people (%)"
            min={0}
            max={100}
            step="any"
            value={Number((plan.share * 100).toFixed(4))}
            onChange={(percent) => reshare({ share: percent / 100 })}
          />
          {plan.share > 0 && (
            <NumberField
              label="People on that share"
              min={(plan.overlap || 1) + 1}
              max={20}
              value={plan.shareOverlap}
              onChange={(shareOverlap) => reshare({ shareOverlap })}
            />
          )}
        </div>
        <Checkbox
          label="Also bring earlier units up to this overlap"
          hint={`A pilot’s units then get their second coder, except gold and practice units.${plan.limited ? " Those answers count towards the quotas." : ""}`}
          checked={plan.topUp}
          onChange={(topUp) => onChange({ ...plan, topUp })}
        />
      </div>
    </div>
  );
}
