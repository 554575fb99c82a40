import pytest

from annotation_app.models import Annotation
from tests.support.corpora import OUTLINE, labelled, sentences


def paths(member, retired=False):
    labels = member.schema()["layers"][0]["labels"]
    return [label["path"] for label in labels if label["retired"] == retired]


def units(lead):
    return [line["units"][0] for line in lead.export()]


@pytest.fixture
def answered(lead):
    """Import one unit for each list of labels."""

    def imported(*answers):
        lines = sentences(len(answers))
        lead.import_lines(
            [labelled(line, *labels) for line, labels in zip(lines, answers, strict=True)]
        )

    return imported


@pytest.mark.parametrize(
    "text",
    [
        "Aim: why\n  Gap: what is missing\n  Goal\nMethod",
        "\r\n\tAim\twhy\r\n\t\tGap\twhat is missing\r\n\r\n\t\tGoal\r\n\tMethod\r\n",
        "- Aim: why\n    * Gap: what is missing\n    * Goal\n- Method:",
        "1. Aim: why\n   1.1 Gap: what is missing\n   1.2 Goal\n2) Method",
        "1.\tAim – why\na.\tGap – what is missing\nb.\tGoal\n2.\tMethod",
        "Move\tStep\tDefinition\nAim\t\twhy\nAim\tGap\twhat is missing\nAim\tGoal\t\nMethod\t\t",
    ],
)
def test_a_pasted_list_fills_the_tree_once(admin, text):
    project = admin.create_project()
    project.define(text)
    labels = project.define(text.upper())["layers"][0]["labels"]
    assert [(label["path"], label["definition"]) for label in labels] == [
        ("Aim", "why"),
        ("Aim/Gap", "what is missing"),
        ("Aim/Goal", ""),
        ("Method", ""),
    ]


def test_a_numbered_move_keeps_its_whole_name(admin):
    project = admin.create_project()
    project.define("Move 1: Territory\n  Step 1A: Centrality: why it matters")
    assert paths(project) == ["Move 1: Territory", "Move 1: Territory/Step 1A: Centrality"]


def test_a_dry_run_tells_what_the_list_adds_and_adds_nothing(lead):
    before, text = lead.schema(), "Offer\n  Pay\n  Car: on wheels\nFun\n  Pay"
    planned = lead.post(f"layers/{lead.layer}/outline", text=text, dry_run=True)["changes"]
    assert [tuple(change.values()) for change in planned] == [
        ("Offer", "Car", "on wheels"),
        ("Fun", None, ""),
        ("Fun", "Pay", ""),
    ]
    assert lead.schema() == before
    assert lead.define(text)["changes"] == planned


def test_a_third_level_is_refused_and_adds_nothing(lead):
    before = lead.schema()
    assert "Line 3" in lead.define("A\n  B\n    C", expect=400)["detail"]
    assert lead.schema() == before


def test_a_name_is_unique_among_its_siblings_in_any_case(lead):
    lead.post(f"layers/{lead.layer}/labels", name=" oTHER ", expect=409)
    lead.post(f"layers/{lead.layer}/labels", name="Other", parent=lead.label("Offer"))
    lead.patch(f"labels/{lead.label('Offer/Other')}", parent=None, expect=409)
    lead.patch(f"labels/{lead.label('Offer/Other')}", name="pay", expect=409)


def test_the_tree_keeps_two_levels(lead):
    lead.patch(f"labels/{lead.label('Offer')}", parent=lead.label("Skills"), expect=409)
    lead.patch(f"labels/{lead.label('Other')}", parent=lead.label("Offer/Pay"), expect=400)
    lead.patch(f"labels/{lead.label('Other')}", parent=lead.label("Other"), expect=409)
    lead.post(f"labels/{lead.label('Offer')}/merge", into=lead.label("Offer/Pay"), expect=409)


def test_labels_can_be_put_in_order(lead):
    lead.patch(f"labels/{lead.label('Other')}", position=0)
    lead.patch(f"labels/{lead.label('Skills/Technical')}", position=1)
    assert paths(lead)[:4] == ["Other", "Skills", "Skills/Social", "Skills/Technical"]


def test_answers_follow_a_renamed_and_moved_label(lead, answered):
    answered(["Offer/Pay"])
    lead.patch(f"labels/{lead.label('Offer/Pay')}", name="Wage", parent=lead.label("Skills"))
    assert units(lead)[0]["labels"] == ["Skills/Wage"]
    names = [row["name"] for row in lead.get("agreement")["labels"]]
    assert "Wage" in names and "Pay" not in names


def test_a_merge_leaves_one_label_and_the_history(lead, answered):
    answered(["Offer/Pay", "Offer/Leave"], ["Offer/Leave"], ["Skills/Social"])
    stored = list(Annotation.objects.values_list("answer", flat=True))
    lead.post(f"labels/{lead.label('Offer/Leave')}/merge", into=lead.label("Offer/Pay"))
    lead.post(f"labels/{lead.label('Offer/Pay')}/merge", into=lead.label("Other"))
    assert [unit["labels"] for unit in units(lead)] == [["Other"], ["Other"], ["Skills/Social"]]
    assert list(Annotation.objects.values_list("answer", flat=True)) == stored


def test_merging_moves_joins_their_steps(lead, answered):
    lead.define("Skills\n  Pay")
    answered(["Offer/Pay"], ["Offer/Leave"], ["Offer"])
    lead.post(f"labels/{lead.label('Offer')}/merge", into=lead.label("Skills"))
    assert [unit["labels"] for unit in units(lead)] == [
        ["Skills/Pay"],
        ["Skills/Leave"],
        ["Skills"],
    ]


def test_same_named_steps_and_a_bare_move_are_three_answers(lead, answered):
    answered(["M1/Other"], ["M2/Other"], ["M1"])
    assert [unit["labels"] for unit in units(lead)] == [["M1/Other"], ["M2/Other"], ["M1"]]


def test_a_new_label_turns_no_old_answer_into_a_no(lead, answered):
    answered(["Other"])
    lead.define("Offer\n  Car")
    assert units(lead)[0]["not_asked"] == ["Offer/Car"]
    lead.patch(f"labels/{lead.label('Offer/Car')}", covers_earlier_answers=True)
    assert "not_asked" not in units(lead)[0]


def test_an_answer_from_a_page_with_the_old_schema_is_read_under_it(begin, lead, ann):
    begin(1)
    pending = ann.submission(ann.claim()[0], "Offer/Pay", "Skills/Social")
    lead.define("Fresh")
    lead.patch(f"labels/{lead.label('Offer/Pay')}", retired=True)
    lead.post(f"labels/{lead.label('Skills/Social')}/merge", into=lead.label("Other"))
    ann.post("annotations", **pending)
    (unit,) = units(lead)
    assert (unit["labels"], unit["not_asked"]) == (["Offer/Pay", "Other"], ["Fresh"])


def test_a_retired_label_keeps_its_answers_and_takes_no_new_ones(begin, lead, ann):
    begin(2)
    (first,) = ann.work(lambda _: ["Offer/Pay"], 1)
    lead.patch(f"labels/{lead.label('Offer')}", retired=True)
    assert paths(lead, retired=True) == ["Offer", "Offer/Pay", "Offer/Leave"]
    (second,) = ann.claim()
    ann.answer(second, "Offer/Pay", expect=400)
    ann.answer(second, "Other")

    lead.patch(f"labels/{lead.label('Offer')}", retired=False)
    assert paths(lead, retired=True) == []
    by_name = {line["id"]: line["units"][0] for line in lead.export()}
    assert by_name[first["document"]]["labels"] == ["Offer/Pay"]
    assert by_name[second["document"]]["not_asked"] == ["Offer", "Offer/Pay", "Offer/Leave"]


def test_only_a_label_that_no_answer_can_hold_is_deleted(lead, answered):
    lead.delete(f"labels/{lead.label('Skills')}")
    answered(["Other"])
    lead.delete(f"labels/{lead.label('Offer/Pay')}", expect=409)
    lead.define("Typo")
    lead.delete(f"labels/{lead.label('Typo')}")
    assert paths(lead) == ["Offer", "Offer/Pay", "Offer/Leave", "Other"]


def test_a_bare_move_stays_silent_about_a_step_that_has_left_it(lead, answered):
    answered(["Offer"], ["Other"])
    lead.patch(f"labels/{lead.label('Offer/Pay')}", parent=None)
    assert [unit.get("not_asked") for unit in units(lead)] == [["Pay"], None]


def test_pasting_the_list_again_undoes_no_retirement_or_merge(lead):
    lead.patch(f"labels/{lead.label('Other')}", retired=True)
    lead.post(f"labels/{lead.label('Offer/Leave')}/merge", into=lead.label("Offer/Pay"))
    lead.post(f"labels/{lead.label('Offer')}/merge", into=lead.label("Skills"))
    before = paths(lead)
    lead.define(OUTLINE + "Fresh")
    assert paths(lead) == [*before, "Fresh"]


def test_an_answer_from_before_the_switch_to_one_label_is_kept(begin, lead, ann):
    begin(1)
    pending = ann.submission(ann.claim()[0], "Offer/Pay", "Other")
    lead.patch(f"layers/{lead.layer}", multiple=False)
    ann.post("annotations", **pending)
    assert units(lead)[0]["labels"] == ["Offer/Pay", "Other"]
