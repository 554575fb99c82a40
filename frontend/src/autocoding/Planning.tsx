import { useState } from "react";

import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { useSettled } from "../components/useSettled";
import { ApplyCards } from "./ApplyCards";
import type { Setting } from "./board";
import { CurveCard } from "./CurveCard";
import { GuaranteesCard } from "./GuaranteesCard";
import { type Entered, isInvalid, numbersIn, OptionsCard } from "./OptionsCard";
import { OutcomeCard } from "./OutcomeCard";
import { usePlan } from "./requests";

export function Planning({ setting, model }: { setting: Setting; model: number }) {
  const [entered, setEntered] = useState<Entered>({});
  const settled = useSettled(entered);
  const query = usePlan(setting.project.id, { model, ...settled, ...numbersIn(settled) });
  const behind = entered !== settled || query.isPlaceholderData || isInvalid("target", entered);
  const enter = (change: Entered) => setEntered({ ...entered, ...change });
  return (
    <Loaded query={query}>
      {(plan) => {
        const board = { ...setting, model, plan, behind };
        return (
          <>
            <OptionsCard board={board} entered={entered} onChange={enter} />
            <ErrorState error={query.error} onRetry={query.refetch} />
            <div className="stack coding-plan" aria-busy={behind}>
              <OutcomeCard
                board={board}
                onTry={({ target, together }) => enter({ target: String(target), together })}
              />
              <ApplyCards board={board} />
              <CurveCard board={board} />
              <GuaranteesCard board={board} />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
