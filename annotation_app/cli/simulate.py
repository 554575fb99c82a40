"""`movestep simulate`: replays the loop on a labelled file, and writes a table and a chart."""

import csv
from argparse import Namespace
from statistics import mean

from annotation_app.cli.chart import Band, line_chart
from annotation_app.cli.embedding import chosen_encoder, features_of
from annotation_app.cli.reading import records_of_file
from annotation_app.cli.terminal import counted, show_progress
from annotation_app.errors import Refusal
from annotation_app.intake import gather
from annotation_app.labelled_file import labelled_corpus
from ml_service import simulation
from ml_service.evaluation import MIN_UNITS

FIGURES = ("f1", "auc", "accuracy")
PARTS = ("value", "low", "high")


def simulate(options: Namespace) -> None:
    data = labelled_corpus(gather(records_of_file(options), options.split), options.split)
    if len(data.tree.names) < 2:
        raise Refusal(
            "A simulation needs a file with two or more labels. It does not replay spans."
        )
    if len(data.answers.units) < 5 * MIN_UNITS:
        raise Refusal(f"A simulation needs {5 * MIN_UNITS} answered units, to test on a fifth.")
    options.out.mkdir(parents=True, exist_ok=True)
    features = features_of(data.corpus, chosen_encoder(options))
    gold, test = simulation.split_off_test(features, data.answers)

    curves: dict[str, dict[int, list[float]]] = {strategy: {} for strategy in options.strategy}
    with (options.out / "curves.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        figures = [
            f"{figure}_{part}".removesuffix("_value") for figure in FIGURES for part in PARTS
        ]
        table.writerow(["strategy", "seed", "answers", "reference_answers", "test_units", *figures])
        for strategy, curve in curves.items():
            for seed in range(options.seeds):
                for step in simulation.simulate(
                    features=features,
                    tree=data.tree,
                    gold=gold,
                    test=test,
                    budget=options.budget,
                    batch_size=options.batch_size,
                    strategy=strategy,
                    recipe=options.recipe,
                    seed=seed,
                ):
                    show_progress(f"{strategy}, seed {seed}: {step.answers:,} answers")
                    scores = [getattr(getattr(step.tested, f), p) for f in FIGURES for p in PARTS]
                    counts = [step.answers, step.reference_answers, len(test.units)]
                    table.writerow([strategy, seed, *counts, *scores])
                    if step.tested.f1.value is not None:
                        curve.setdefault(step.answers, []).append(step.tested.f1.value)
    show_progress("")

    bands = {
        strategy: [Band(size, mean(f1), min(f1), max(f1)) for size, f1 in curve.items()]
        for strategy, curve in curves.items()
    }
    title = (
        f"Macro F1 on {len(test.units):,} held-out units: "
        f"mean and range of {counted(options.seeds, 'seed')}"
    )
    (options.out / "curves.svg").write_text(line_chart(title, "Answers", bands), "utf-8")
    print(title, "", f"{'answers':>8}" + "".join(f"{name:>24}" for name in bands), sep="\n")
    for row in zip(*bands.values(), strict=False):
        cells = (f"{band.value:.3f} ({band.low:.3f}-{band.high:.3f})" for band in row)
        print(f"{row[0].x:>8,}" + "".join(f"{cell:>24}" for cell in cells))
    print(f"\nWrote curves.csv and curves.svg in {options.out}.")
