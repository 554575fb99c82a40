import pytest

from annotation_app.index import index_of
from annotation_app.models import Assignment, Project, Stratum, Unit
from annotation_app.queries.reference import reference_sample
from tests.support.corpora import labelled, sentences, truth


def by_key(**filters):
    return list(Unit.objects.filter(**filters).order_by("key").values_list("id", flat=True))


def reference_units():
    seats = Assignment.objects.filter(purpose="reference").order_by("id")
    return list(dict.fromkeys(seats.values_list("unit", flat=True)))


def sample():
    project = Project.objects.get()
    return reference_sample(project, index_of(project))


def test_a_fifth_of_each_batch_is_the_lowest_keys_for_two_people(begin, lead, ann, bob):
    begin(600)
    lead.settle()
    served = [unit["unit"] for unit in ann.work(truth, 50)]
    lowest = by_key()[:10]
    assert [unit for unit in served if unit in by_key(key__lt=0.15)] == lowest
    assert [unit["unit"] for unit in bob.work(truth, 10)] == lowest
    assert lead.get("progress")["double_coded"] == 10


@pytest.mark.parametrize("source", ["model", "import"])
def test_no_suggestion_is_shown_on_the_sample(lead, ann, source):
    lines = sentences(300)
    if source == "import":
        lines = [labelled(line, "Other") for line in lines]
    lead.import_lines(lines, labels_as="suggestions")
    lead.start()
    ann.work(truth, 50)
    lead.settle()
    served = ann.work(truth, 50)
    assert {unit["unit"] for unit in served if unit["suggestion"] is None} == {
        unit["unit"] for unit in served
    } & set(reference_units())
    assert any(unit["suggestion"] for unit in served)


def test_the_rest_of_the_reserve_joins_the_pool_once_the_sample_is_full(begin, lead, ann):
    begin(220, reference_size=4)
    lead.patch("", reference_size=8)
    assert len(ann.work(truth)) == 220
    assert reference_units() == by_key()[:8]
    assert lead.get("progress")["reference"] == {"answered": 8, "skipped": 0, "target": 8}
    lead.patch("", reference_size=20, expect=409)


def test_a_small_project_has_no_reserve(begin, lead, ann):
    begin(60)
    ann.work(truth)
    lead.settle()
    assert reference_units() == []
    assert lead.get("progress")["reference"]["target"] == 0
    assert lead.get("iterations")[-1]["evaluation"]["basis"] == "cross-validation"


def test_a_second_coder_who_joins_later_gets_the_sample_so_far(begin, lead, ann):
    begin(300)
    lead.settle()
    ann.work(truth, 50)
    assert [unit["unit"] for unit in lead.invite("late").work(truth, 10)] == by_key()[:10]


def test_a_slower_annotator_gets_the_outstanding_reference_units_first(begin, lead, ann, bob):
    begin(600, overlap=2)
    lead.settle()
    for _ in range(2):
        ann.work(truth, 50)
        lead.settle()
    assert [unit["unit"] for unit in bob.work(truth, 20)] == by_key()[:20]
    assert len({unit["unit"] for unit in bob.work(truth, 130)}) == 130


def test_the_sample_is_the_answered_run_and_reports_skips(lead):
    lead.import_lines(sentences(400))
    first = Unit.objects.order_by("key").select_related("document")[:6]
    lines = [{"id": unit.document.name, "text": unit.document.text} for unit in first]
    skipped = lines[1] | {"units": [{"start": 0, "end": len(lines[1]["text"]), "skipped": True}]}
    lead.import_lines([skipped, *(labelled(lines[i], "Other") for i in (0, 2, 4, 5))])
    assert sample().weights == {first[0].id: 200, first[2].id: 200}
    assert len(sample().skipped) == 1


def test_later_documents_are_sampled_in_turn_and_weighted_by_their_share(begin, lead, ann):
    begin(300, reference_size=10)
    ann.work(truth, 60)
    lead.import_lines(sentences(900, seed=1, prefix="later"))
    assert sample().coverage == 0.25
    ann.work(truth, 60)
    early, late = Stratum.objects.order_by("id")
    weights = sample().weights
    assert [weights[unit] for unit in by_key(source__stratum=early)[:10]] == [30] * 10
    assert [weights[unit] for unit in by_key(source__stratum=late)[:8]] == [900 / 8] * 8
    assert len(weights) == 18
