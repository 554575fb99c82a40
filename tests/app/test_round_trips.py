"""Export, import into an empty project, export: the answers are the same."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.app.test_exports import empty_project

TEXTS = ["Ada 👩‍🔬 left", "=1+1\r\ne\u0301", '北京 "x"']
LABELS = ["Skills/Social", "Offer/Pay", "a;b", "=Other"]
POINTS = ["-1", "N\\/A", "1"]
QUICK = settings(
    derandomize=True,
    max_examples=12,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def checks(draw, names):
    first, *others = draw(st.permutations(names))
    return draw(
        st.sampled_from(
            [{"accepted": [first]}, {"rejected": others}, {"accepted": [first], "rejected": others}]
        )
    )


@st.composite
def lines(draw):
    """Every layer's labels are in use, since an import creates no others."""
    labels = st.lists(st.sampled_from(LABELS), unique=True).map(lambda some: {"labels": some})
    has_labels = draw(st.booleans())
    result = []
    for annotator in draw(st.sampled_from([["kim"], ["kim", "lee"]])):
        units, start = [], 0
        for text in TEXTS:
            end = start + len(text)
            span = {"start": draw(st.integers(start, end - 1)), "end": end, "label": "Cue/Verb"}
            entries = {
                "Topic. 1": labels | checks(LABELS),
                "Tone": st.sampled_from(POINTS).map(lambda p: {"value": p}) | checks(POINTS),
            }
            if not units:
                unit = {"labels": LABELS * has_labels}
                layers = {"Topic. 1": {"labels": LABELS}, "Cues": {"spans": [span | {"start": 0}]}}
            else:
                bare = st.sampled_from([{}, {"labels": []}])
                unit = draw(bare | labels | checks(LABELS) if has_labels else bare)
                if "labels" in unit:
                    entries["Cues"] = st.sampled_from([{"spans": []}, {"spans": [span]}])
                layers = draw(st.fixed_dictionaries({}, optional=entries))
            units.append({"start": start, "end": end, "layers": layers} | unit)
            start = end + 1
        document = {"id": "d", "text": "\n".join(TEXTS), "scales": {"Tone": POINTS}}
        result.append(document | {"annotator": annotator, "units": units})
    return result


def answers(exported):
    """By annotator and unit text, since a table's rows come back as documents of their own."""

    def plain(entry, start):
        keys = entry.keys() & {"labels", "accepted", "rejected", "not_asked", "disputed"}
        spans = [(s["start"] - start, s["end"] - start, s["label"]) for s in entry.get("spans", ())]
        return {key: set(entry[key]) for key in keys}, entry.get("value"), spans

    found = {}
    for line in exported:
        assert line["scales"] == {"Tone": POINTS}
        for unit in line["units"]:
            entries = {None: unit} | unit.get("layers", {})
            said = {name: plain(entry, unit["start"]) for name, entry in entries.items()}
            if said != {None: ({}, None, [])}:
                found[line.get("annotator"), line["text"][unit["start"] : unit["end"]]] = said
    return found


@pytest.mark.parametrize(("format", "name"), [("exchange", "x.jsonl"), ("csv", "x.csv")])
@pytest.mark.parametrize("labels", ["annotators", "final"])
@QUICK
@given(sent=lines())
def test_answers_survive_a_round_trip(admin, format, name, labels, sent):
    # Two people can be tied, and a tie comes back as not asked.
    sent = sent if labels == "annotators" else sent[:1]
    first, second = empty_project(admin), empty_project(admin)
    first.import_lines(sent)
    assert answers(first.export(labels="annotators")) == answers(sent)
    file = first.request("GET", "export", params={"format": format, "labels": labels}).content
    finished = second.import_files({name: file})
    assert finished["summary"], finished["job"]["error"]
    assert answers(second.export(labels=labels)) == answers(first.export(labels=labels))
    for key in "answered", "partial", "answers":
        assert second.get("export/summary")[key] == first.get("export/summary")[key]
