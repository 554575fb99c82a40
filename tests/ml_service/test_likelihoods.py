import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import softmax
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import log_loss

from ml_service.choices import Choices
from ml_service.data import NO, NOT_ASKED, YES, LabelTree
from ml_service.hierarchy import Hierarchy
from ml_service.weighting import LeaveOneOut
from tests.ml_service.synthetic import job_ads


@pytest.mark.parametrize(
    "answer, options",
    [
        ([YES, YES, NO, NO], [0]),
        ([YES, NOT_ASKED, NOT_ASKED, NO], [0, 1]),
        ([NO, NO, NO, NO], [3]),
        ([NO, NO, NO, NOT_ASKED], [2, 3]),
        ([NOT_ASKED, NO, NOT_ASKED, NOT_ASKED], [1, 2, 3]),
    ],
)
def test_an_answer_is_as_likely_as_the_options_that_it_leaves(answer, options):
    tree = Hierarchy(LabelTree(("m", "a", "b", "c"), (None, 0, 0, None), False))
    choices, scores = Choices(np.int8([answer]), tree), np.array([0.5, -1, 2, 0.2])
    loss, by_score, by_no_label = choices.loss(scores[None, :3], scores[3])
    assert loss == pytest.approx(-np.log(softmax(scores)[options].sum()))
    numeric = approx_fprime(scores, lambda s: choices.loss(s[None, :3], s[3])[0])
    np.testing.assert_allclose([*by_score[0], by_no_label], numeric, atol=1e-5)


def test_leave_one_out_matches_refitting_and_so_does_its_gradient():
    ads, units = job_ads(cued=0.7), np.arange(30)
    tree = Hierarchy(ads.tree)
    products = np.array([ads.features.block(k, units).inner_products() for k in ("words", "shape")])
    criterion = LeaveOneOut(products, ads.targets[units], tree)
    parameters = np.float32([0.5, -1, 1, 0, -30])

    kernel, yes = np.tensordot(np.exp(parameters[:2]), products, 1), ads.targets[:30, tree.finest]
    wanted, left_out = yes - (yes.sum(axis=0) + 0.5) / 31, []
    for unit in units:
        rest = units != unit
        ridge = KernelRidge(kernel="precomputed").fit(kernel[rest][:, rest], wanted[rest])
        left_out.append(ridge.predict(kernel[[unit]][:, rest])[0])
    expected = log_loss(yes, softmax(np.e * np.array(left_out), axis=1), normalize=False)
    loss, gradient = criterion.loss(parameters)
    assert loss == pytest.approx(expected, rel=1e-4)

    steps = np.eye(5, dtype=np.float32) / 50
    rises = [criterion.loss(parameters + s)[0] - criterion.loss(parameters - s)[0] for s in steps]
    np.testing.assert_allclose(gradient, 25 * np.array(rises), atol=0.02)
