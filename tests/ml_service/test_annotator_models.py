"""Which answers each annotator's model meets, and the hybrid of them."""

from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from ml_service import annotator_models
from ml_service.data import NO, NOT_ASKED, YES, Answers, LabelTree
from ml_service.teachers import hybrid
from tests.ml_service.synthetic import LEAVE, NAMES, OFFER, PARENTS, PAY, SKILLS, job_ads

ADS = job_ads(multiple=True, cued=0.8)
RESERVED = np.arange(600) % 7 == 0


def compare(own, final):
    return annotator_models.compare_annotators(
        features=ADS.features, tree=ADS.tree, own=own, final=final, reserved=RESERVED, limit=0.05
    )


def with_slips(seed):
    random, answers = np.random.default_rng(seed), ADS.answers(range(600))
    slips = random.random(600) < 0.1
    answers.targets[slips] = random.permutation(ADS.targets)[slips]
    return answers


def test_each_auc_is_scikit_learn_s_on_documents_that_the_model_never_saw(monkeypatch):
    def spying(features, tree, answers, **options):
        model = train(features, tree, answers, **options)

        def probabilities(features, rows):
            assert not set(features.documents[rows]) & set(features.documents[answers.units])
            scored.append((rows, model.probabilities(features, rows)))
            return scored[-1][1]

        # The table's models are only asked for scores; the trials' are used in full.
        return SimpleNamespace(probabilities=probabilities) if len(scored) < 10 else model

    train, scored, own = annotator_models.train, [], {7: with_slips(0), 9: with_slips(1)}
    monkeypatch.setattr(annotator_models, "train", spying)
    found = compare(own, ADS.answers(range(600)))
    rows, scores = (np.concatenate(part) for part in zip(*scored[:3], strict=True))
    for cell in found.cells[PAY][:2]:
        expected = roc_auc_score(own[cell.answers].targets[rows, PAY], scores[:, PAY])
        assert (cell.model, cell.auc.value) == (7, pytest.approx(expected, abs=1e-5))
    assert {choice.why for choice in found.choices.values()} == {"best"}


def test_the_choice_does_not_depend_on_the_units_that_give_reported_scores():
    own = {7: with_slips(0), 9: with_slips(1)}
    before = compare(own, ADS.answers(range(600)))
    own[9].targets[RESERVED] = ADS.targets[::-1][RESERVED]
    after = compare(own, ADS.answers(range(600)))
    assert after.choices == before.choices and after.cells != before.cells


@pytest.mark.parametrize("multiple", [True, False])
def test_the_hybrid_takes_each_step_from_its_teacher_and_moves_follow(multiple):
    def answers(*given):
        targets = np.full((len(given), len(NAMES)), NO, dtype=np.int8)
        for row, step in enumerate(given):
            targets[row, [step, OFFER]] = YES
        return Answers(np.arange(len(given)), targets)

    own = {1: answers(PAY, LEAVE, PAY), 2: answers(PAY, PAY)}
    tree = LabelTree(NAMES, PARENTS, multiple)
    mixed = hybrid(answers(PAY, PAY, PAY), own, {PAY: 1, LEAVE: 2}, tree).targets
    nobody_s = NO if multiple else NOT_ASKED
    assert mixed[:, [SKILLS, OFFER, PAY, LEAVE]].tolist() == [
        [NO, YES, YES, NO],
        [nobody_s] * 4,
        [NO, YES, YES, NOT_ASKED],
    ]


def test_two_annotators_without_common_units_have_no_drop_between_them():
    first, second = ADS.answers(range(300)), ADS.answers(range(300, 600))
    found = compare({1: first, 2: first, 3: second, 4: second}, ADS.answers(range(600)))
    drops = {cell.answers: cell.drop.value for cell in found.cells[PAY][1:4]}
    assert drops == {2: 0, 3: None, 4: None}
