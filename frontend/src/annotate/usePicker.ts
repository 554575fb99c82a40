import type { Label } from "../api/types";
import { type Choices, type Option, optionFor } from "./choices";
import { kindOf } from "./kinds";
import { freeDigits, search } from "./search";
import type { Marking } from "./spans/useMarking";
import type { Answer, Task } from "./task";
import type { Answering } from "./useAnswer";
import { useStateFor } from "./useStateFor";

export interface PickerRow extends Option {
  digit?: string;
}

/** What is typed after one of these is looked for in the unit, and not among the labels. */
const IN_TEXT = /^[@"＠]/;

/** Which layer has the digits, what the list shows, and where the annotator is in it. */
export function usePicker(
  layers: readonly [Choices, ...Choices[]],
  task: Task,
  lately: readonly Answer[],
  { key, answer }: Answering,
  marking: Marking,
) {
  const forWords = layers.filter((each) => kindOf(each).chosen === "for words");
  const forUnit = layers.filter((each) => !forWords.includes(each));
  const [state, setState] = useStateFor(key, () => ({
    query: "",
    cursor: -1,
    pointed: undefined as Label | undefined,
    layer: (forUnit.find(({ layer }) => !answer[layer.id]) ?? forUnit[0] ?? layers[0]).layer.id,
    // Fixed for the unit, so that no digit changes its meaning when the history or the schema loads.
    numbered: new Map(layers.map((each) => [each.layer.id, each.numbered(task, lately)])),
  }));
  const update = (changes: Partial<typeof state>) => setState({ ...state, ...changes });
  const { query, cursor } = state;

  // While words are selected, the list, the search and the tree offer span labels.
  const scope = marking.selection || forUnit.length === 0 ? forWords : forUnit;
  const named = layers.find(({ layer }) => layer.id === state.layer);
  const active =
    marking.focused?.choices ?? (named && scope.includes(named) ? named : scope[0]) ?? layers[0];
  const findsText = forWords.length > 0 && IN_TEXT.test(query);
  const searches = query !== "" && !findsText;

  function rowsOf(choices: Choices): PickerRow[] {
    const ids = state.numbered.get(choices.layer.id) ?? choices.numbered(task, []);
    const numbered = ids.flatMap((id, place) => {
      const label = choices.byId.get(id);
      const digit = choices === active && !query ? String(place + 1) : undefined;
      return label && !label.retired ? { choices, label, digit } : [];
    });
    const others = (answer[choices.layer.id]?.labels ?? []).filter((id) => !ids.includes(id));
    return [...numbered, ...others.flatMap((id) => optionFor(layers, id) ?? [])];
  }

  const digits = searches ? freeDigits(scope, query) : [];
  const rows: PickerRow[] = searches
    ? search(scope, query, task).map((found, place) => ({ ...found, digit: digits[place] }))
    : rowsOf(active);
  const matches = (text: string) => marking.ruler.find(text.slice(1), marking.grain);

  function selectMatch(text: string, place: number) {
    const found = matches(text);
    const match = found.at(place % found.length);
    marking.select(match && { ...match, typed: true });
  }

  return {
    ...{ query, active, scope, rows, rowsOf, searches, findsText, digits },
    highlighted: findsText ? undefined : rows[cursor],
    pointed: state.pointed,
    point: (pointed: Label) => pointed !== state.pointed && update({ pointed }),
    type(text: string) {
      if (forWords.length > 0 && IN_TEXT.test(text)) selectMatch(text, 0);
      update({ query: text, cursor: text ? 0 : -1, pointed: undefined });
    },
    move(step: number) {
      if (findsText) selectMatch(query, cursor + step);
      const within = Math.min(Math.max(cursor + step, 0), rows.length - 1);
      update({ cursor: findsText ? cursor + step : within, pointed: undefined });
    },
    /** After a choice: the search is over, and the digits go to `next`. */
    goOn(next: Choices, pointed?: Label) {
      const stays = !query && next === active;
      update({ query: "", cursor: stays ? cursor : -1, pointed, layer: next.layer.id });
    },
  };
}

export type Picker = ReturnType<typeof usePicker>;
