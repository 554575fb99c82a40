import type { Answer } from "../annotate/task";
import type { Api, ComparedUnit, Layer, Schema } from "../api/types";
import { inUse } from "../labels/kinds";
import {
  competes,
  isImplied,
  isStepOf,
  type Mark,
  marksIn,
  type Point,
  pointsOf,
  takesOne,
} from "./points";

interface State {
  /** The annotators' points, then whatever the reviewer has added. */
  points: Point[];
  /** Keys, including the move of each step. */
  kept: ReadonlySet<string>;
  /** The layers that the resolution speaks about. */
  layers: ReadonlySet<Layer>;
  /** Those that the reviewer has not acted on. */
  ties: Point[];
  /** Where everyone skipped, there is nothing to start from. */
  blank: Layer[];
}

/** A resolution in the making. Every change gives a new one. */
export class Decision {
  private readonly schema: Schema;
  private readonly state: State;

  private constructor(schema: Schema, state: State) {
    this.schema = schema;
    this.state = state;
  }

  /** The earlier resolution where there is one, and else the majority. */
  static of(schema: Schema, unit: ComparedUnit): Decision {
    const points = pointsOf(schema, unit);
    const answers = [...unit.answers.map(({ answer }) => answer), unit.resolution ?? {}];
    const answered = schema.layers.filter(({ id }) => answers.some((answer) => id in answer));
    const blank = answered.length ? [] : inUse(schema.layers);
    return new Decision(schema, {
      points,
      kept: new Set(points.filter((each) => each.kept ?? each.majority).map(({ key }) => key)),
      layers: new Set([...answered, ...blank]),
      ties: points.filter(({ tied }) => tied),
      blank,
    });
  }

  get layers(): Layer[] {
    return this.schema.layers.filter((layer) => this.state.layers.has(layer));
  }

  /** The layers that must be decided before saving. */
  get undecided(): Layer[] {
    return this.layers.filter(
      (layer) =>
        this.hasTie(layer) ||
        this.isBlank(layer) ||
        (layer.kind === "scale" && !this.finest(layer).length),
    );
  }

  isBlank(layer: Layer): boolean {
    return this.state.blank.includes(layer);
  }

  /** What is put to the reviewer. */
  rows(layer: Layer): Point[] {
    const finest = this.finest(layer);
    const points = this.within(layer);
    return points.filter((point) => finest.includes(point) || !isImplied(point, points));
  }

  stateOf(point: Point): "kept" | "tied" | "dropped" {
    if (this.state.kept.has(point.key)) return "kept";
    return this.state.ties.includes(point) ? "tied" : "dropped";
  }

  /** Where a layer takes one label, the key of the chosen one confirms it, as a radio button does. */
  toggle(point: Point): Decision {
    const confirms = takesOne(point.label.layer) && !point.agreed;
    return this.stateOf(point) === "kept" && !confirms ? this.drop(point) : this.keep(point);
  }

  /** Also says no to the ties that it competes with: for a span, only those in the same place. */
  keep(mark: Mark): Decision {
    const { layer, id } = mark.label;
    if (mark.start !== null) {
      const rival = (point: Point) => !point.agreed && competes(mark, point);
      return this.with(layer, [...this.keptIn(layer).filter((p) => !rival(p)), mark], rival);
    }
    const marks = marksIn(this.schema, { [layer.id]: { labels: [id] } });
    if (takesOne(layer)) return this.with(layer, marks);
    const wasTied = this.state.ties.some(({ key }) => key === mark.key);
    return this.with(layer, [...this.keptIn(layer), ...marks], () => wasTied);
  }

  drop(mark: Mark): Decision {
    const { layer } = mark.label;
    const left = this.keptIn(layer).filter((p) => p.key !== mark.key && !isStepOf(p, mark));
    const orphaned = (move: Point) =>
      isStepOf(mark, move) &&
      isImplied(move, this.within(layer)) &&
      !left.some((step) => isStepOf(step, move));
    return this.with(
      layer,
      left.filter((point) => !orphaned(point)),
      () => false,
    );
  }

  /** No to the layer's ties, or failing those to everything in it that is not agreed. */
  refuse(layer: Layer): Decision {
    const staying = this.keptIn(layer).filter(({ agreed }) => agreed || this.hasTie(layer));
    return this.with(layer, staying);
  }

  /** The layers that the answer lacks stay as they are. An accepted label is not a whole answer. */
  take(answer: Answer): Decision {
    return this.schema.layers.reduce<Decision>((decision, layer) => {
      const value = answer[layer.id];
      if (!value) return decision;
      const marks = marksIn(this.schema, { [layer.id]: value });
      if (value.labels ?? value.spans) return decision.with(layer, marks);
      const refused = decision.within(layer).filter((p) => value.rejected?.includes(p.label.id));
      const dropped = refused.reduce((next, point) => next.drop(point), decision);
      const decided = dropped.with(layer, dropped.keptIn(layer));
      return marks.reduce((next, mark) => next.keep(mark), decided);
    }, this);
  }

  get answer(): Answer {
    return Object.fromEntries(this.layers.map((layer) => [layer.id, this.valueIn(layer)]));
  }

  private valueIn(layer: Layer): Api["LayerAnswer"] {
    const marks = this.finest(layer);
    return layer.kind === "spans"
      ? { spans: marks.map((m) => ({ start: m.start ?? 0, end: m.end ?? 0, label: m.label.id })) }
      : { labels: marks.map(({ label }) => label.id) };
  }

  private hasTie(layer: Layer): boolean {
    return this.state.ties.some(({ label }) => label.layer === layer);
  }

  private within(layer: Layer): Point[] {
    return this.state.points.filter(({ label }) => label.layer === layer);
  }

  private keptIn(layer: Layer): Point[] {
    return this.within(layer).filter(({ key }) => this.state.kept.has(key));
  }

  private finest(layer: Layer): Point[] {
    const kept = this.keptIn(layer);
    return kept.filter((point) => !kept.some((step) => isStepOf(step, point)));
  }

  private with(
    layer: Layer,
    marks: Mark[],
    decides: (tie: Point) => boolean = () => true,
  ): Decision {
    const points = [...this.state.points];
    const unvoted = { yes: [], no: [], majority: false, agreed: false, kept: null, tied: false };
    for (const mark of marks) {
      if (!points.some(({ key }) => key === mark.key)) points.push({ ...mark, ...unvoted });
    }
    const elsewhere = this.layers.flatMap((other) => (other === layer ? [] : this.keptIn(other)));
    return new Decision(this.schema, {
      points,
      kept: new Set([...elsewhere, ...marks].map(({ key }) => key)),
      layers: new Set([...this.state.layers, layer]),
      ties: this.state.ties.filter((tie) => tie.label.layer !== layer || !decides(tie)),
      blank: this.state.blank.filter((each) => each !== layer),
    });
  }
}
