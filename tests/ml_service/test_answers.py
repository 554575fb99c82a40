from hypothesis import given
from hypothesis import strategies as st

from ml_service.answers import Verdict, final_labels, final_spans, finest, read_answer
from ml_service.data import to_targets

M, M1, M2, M3, N, N1, FLAT = range(7)
PARENTS = {M: None, M1: M, M2: M, M3: M, N: None, N1: N, FLAT: None}


def said(*chosen, not_asked=()):
    return read_answer(chosen, not_asked, PARENTS)


def decide(*answers, resolution=None, multiple=True):
    final = final_labels(answers, resolution, PARENTS, multiple=multiple)
    return final.yes, final.disputed


def test_a_step_implies_its_move_and_a_move_alone_leaves_its_steps_open():
    assert said(M1) == said(M, M1) == Verdict(frozenset({M, M1}))
    assert said(M) == Verdict(frozenset({M}), frozenset({M1, M2, M3}))
    assert to_targets([said(M), said()], [M, M1, N]).tolist() == [[1, -1, 0], [0, 0, 0]]


def test_each_label_is_decided_by_those_who_were_asked():
    assert decide(said(FLAT, N1), said(FLAT)) == ({FLAT}, {N, N1})
    assert decide(said(M1), said(M)) == ({M, M1}, set())
    assert decide(said(FLAT), said(not_asked=[FLAT])) == ({FLAT}, set())
    assert decide(said(FLAT), said(), said()) == (set(), set())


def test_three_different_single_labels_are_a_dispute_and_not_no_label():
    assert decide(said(M), said(N), said(FLAT), multiple=False) == (set(), {M, N, FLAT})
    assert decide(said(M1), said(M2), said(M3), multiple=False) == ({M}, {M1, M2, M3})
    assert decide(said(M1), said(M1), said(FLAT), multiple=False) == ({M, M1}, set())
    assert decide(said(FLAT), said(), said(), multiple=False) == (set(), set())


def test_a_resolution_decides_what_it_speaks_of():
    assert decide(said(M1), said(M1), resolution=said(FLAT)) == ({FLAT}, set())
    assert decide(said(M1), said(M2), resolution=said(M)) == ({M}, {M1, M2})


def test_spans_need_a_majority():
    a, b, c = (0, 3, M), (4, 7, M), (0, 3, N)
    answers = [([a, b, c], {FLAT}), ([a, a], {N, FLAT})]
    assert final_spans(answers, None, [M, N, FLAT]) == ({a, c}, {b}, {FLAT})
    assert final_spans(answers, ([b], {N}), [M, N, FLAT]) == ({b, c}, set(), set())


labels = st.sets(st.sampled_from(list(PARENTS)))
verdicts = st.builds(lambda chosen, unasked: said(*chosen, not_asked=unasked), labels, labels)


@given(st.lists(verdicts, min_size=1, max_size=5), st.booleans(), st.randoms())
def test_final_labels_are_consistent_in_any_order(answers, multiple, rng):
    final = final_labels(answers, None, PARENTS, multiple=multiple)
    assert not (final.yes & final.disputed or final.yes & final.unknown)
    assert {PARENTS[label] for label in final.yes} - {None} <= final.yes
    rng.shuffle(answers)
    assert final_labels(answers, None, PARENTS, multiple=multiple) == final


@given(verdicts, st.integers(1, 3), st.booleans())
def test_unanimous_answers_are_final(answer, copies, multiple):
    assert final_labels([answer] * copies, None, PARENTS, multiple=multiple).verdict() == answer
    assert said(*finest(answer.yes, PARENTS)).yes == answer.yes
