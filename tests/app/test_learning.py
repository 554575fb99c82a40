"""Embeddings, spans, recipes and the model page, in a project."""

import numpy as np
import pytest

from annotation_app.actions import embeddings
from annotation_app.jobs.runner import run_job
from annotation_app.learning import embedding_cache
from annotation_app.models import Job, Lane
from annotation_app.queries.jobs import due_jobs
from ml_service.embeddings import EncoderUnavailable
from tests.ml_service.synthetic import TopicEncoder
from tests.support.corpora import CUES, labelled, sentences, tools_in, truth, with_tools


class CountingEncoder(TopicEncoder):
    encoded = 0

    def encode(self, texts):
        self.encoded += sum(text.endswith(".") for text in texts)
        return super().encode(texts)


@pytest.fixture
def encoder(settings, monkeypatch):
    settings.EMBEDDINGS = ""
    stand_in = CountingEncoder()
    monkeypatch.setattr(embeddings, "load_encoder", lambda name: stand_in)
    monkeypatch.setattr(embedding_cache, "UNITS_PER_FILE", 10)
    return stand_in


def answered(count, answers):
    lines = sentences(count)
    return [labelled(line, *truth(line)) for line in lines[:answers]] + lines[answers:]


def test_the_lexical_model_serves_while_embeddings_are_computed(lead, ann, encoder, monkeypatch):
    monkeypatch.setattr(embeddings, "TURN_SECONDS", -1)
    lead.upload({"x.jsonl": answered(60, 30)}, start=True)
    run_job(due_jobs(Lane.FILES).get().id)
    lead.post("start")
    for _ in range(2):
        run_job(due_jobs(Lane.MODELS).first().id)
    assert [iteration["embedded"] for iteration in lead.get("iterations")] == [False]
    assert lead.get("model")["embeddings"] == "pending" and ann.claim()[0]["suggestion"]

    assert {job["state"] for job in lead.settle()} == {"done"}
    assert [iteration["embedded"] for iteration in lead.get("iterations")] == [False, True]
    assert lead.get("model")["embeddings"] == "ready"


def test_only_new_and_damaged_embeddings_are_computed_again(lead, encoder, settings):
    lead.import_lines(sentences(30))
    lead.import_lines(sentences(5, seed=1, prefix="later"))
    assert encoder.encoded == 35
    newest = max(
        settings.MOVESTEP_HOME.glob("cache/*/embeddings/*/*"), key=lambda p: p.stat().st_mtime_ns
    )
    lost = len(np.load(newest))
    newest.write_bytes(b"torn")
    lead.start()
    assert encoder.encoded == 35 + lost and lead.get("iterations")[-1]["embedded"]


def test_offline_the_project_works_and_says_so(lead, ann, encoder, monkeypatch):
    def offline(name):
        raise EncoderUnavailable("No connection.")

    monkeypatch.setattr(embeddings, "load_encoder", offline)
    lead.import_lines(answered(60, 30))
    lead.start()
    assert lead.get("model")["embeddings"] == "unavailable" and ann.claim()[0]["suggestion"]
    assert "works without embeddings" in Job.objects.get(kind="embedding").error


def test_english_embeddings_are_not_computed_for_another_language(lead, encoder):
    encoder.reads = False
    lead.import_lines(sentences(30))
    lead.start()
    assert (lead.get("model")["embeddings"], encoder.encoded) == ("unsuited", 0)
    assert Job.objects.filter(kind="embedding").count() == 1


def test_only_an_admin_names_the_encoder(admin, lead, encoder):
    lead.patch("", encoder="/etc", expect=403)
    admin.inside(lead.project).patch("", encoder="off")
    assert lead.get("model")["embeddings"] == "off"


def test_before_any_answer_labels_are_ranked_by_their_wording_and_none_is_ticked(lead, ann):
    lead.define("Offer\n  Pay: salary, bonus or pension")
    lead.import_lines([{"text": "A good salary and a pension."}, {"text": "Join the office."}])
    lead.start()
    unit = next(unit for unit in ann.work(truth) if "salary" in unit["text"])
    suggestion = unit["suggestion"][str(ann.layer)]
    assert suggestion["labels"] == []
    assert suggestion["scores"][0] == {"label": ann.ids["Offer/Pay"], "score": None}


def test_the_model_page_scores_each_label_and_names_its_words(lead):
    lead.import_lines(answered(600, 600))
    assert lead.get("model")["layers"] == []
    lead.start()
    model = lead.get("model")
    (layer,) = model["layers"]
    rows = {row["id"]: row for row in layer["labels"]}
    assert layer["basis"] == "reference" and model["forecast"]["advice"] == "unknown"
    for path, cues in CUES.items():
        row = rows[lead.label(path)]
        assert row["auc"]["low"] <= row["auc"]["value"] and row["f1"]["value"] > 0.9
        assert set(row["words"][:3]) == set(cues)
    assert rows[lead.label("Other")]["recall"]["reason"]


def test_the_words_are_withheld_from_whoever_may_be_asked_their_units(lead):
    lead.patch(f"members/{lead.id}", codes=True)
    lead.patch("", overlap=2)
    lead.import_lines(answered(40, 40))
    lead.start()
    model = lead.get("model")
    assert model["words_withheld"] and not any(row["words"] for row in model["layers"][0]["labels"])


def test_finding_more_of_a_label_fills_the_batch_with_it(lead, ann):
    lead.patch("", batch_size=10, find_label=lead.label("Offer/Leave"))
    lead.import_lines(answered(190, 60))
    lead.start()
    assert [truth(unit) for unit in ann.work(truth, 10)] == [["Offer/Leave"]] * 10
    lead.patch("", find_label=987654, expect=400)


def test_the_classic_recipe_is_scored_on_its_test_split(lead):
    lead.import_lines(answered(190, 180))
    lead.start()
    lead.patch("", recipe="classic")
    lead.settle()
    last = lead.get("iterations")[-1]
    assert (last["recipe"], last["evaluation"]["basis"]) == ("classic", "test split")
    method = lead.get("model")["layers"][0]["method"]
    assert method["split"] == {"training": 126, "validation": 27, "test": 27}
    assert method["stop_words"] in ("nltk", "snowball")


@pytest.mark.parametrize("outline", [None, "Other"])
def test_spans_are_suggested_with_a_confidence_at_their_place_in_the_document(admin, outline):
    project = admin.create_project()
    lines = [{"id": line["id"], "text": f"🙂 Hi. {line['text']}"} for line in sentences(150)]
    for line in lines:
        line["units"] = [{"start": 6, "end": len(line["text"])}]
    project.import_lines([with_tools(line) for line in lines[:120]] + lines[120:])
    if outline:
        project.define(outline)
    project.start()

    layer = project.schema()["layers"][1]
    units = project.claim(hold=20)
    for unit in units:
        spans = unit["suggestion"][str(layer["id"])].get("candidates", [])
        found = [(span["start"], span["end"]) for span in spans]
        assert found == tools_in(f"🙂 Hi. {unit['text']}")
        assert all(0 < span["score"] <= 1 for span in spans)
    assert any(unit["suggestion"][str(layer["id"])].get("spans") for unit in units)
    assert project.get("model")["layers"][-1]["f1"]["value"] > 0.9
    assert project.get("agreement")["units"] == 0


def test_finding_more_replaces_the_queued_units_that_nobody_has_opened(lead, ann):
    lead.patch("", batch_size=10)
    lead.import_lines(answered(190, 60))
    lead.start()
    (held,) = ann.claim()
    lead.patch("", find_label=lead.label("Offer/Leave"))
    lead.settle()
    first, *others = ann.work(truth, 11)
    assert first == held and [truth(unit) for unit in others] == [["Offer/Leave"]] * 10
    lead.patch(f"labels/{lead.label('Offer')}", retired=True)
    assert lead.get("")["find_label"] is None


def test_finding_more_does_not_tell_what_a_colleague_answered(lead, ann):
    lead.patch("", batch_size=10, overlap=2, find_label=lead.label("Offer/Leave"))
    lead.import_lines(answered(190, 100))
    lead.start()
    assert all(int(unit["document"].removeprefix("doc-")) >= 100 for unit in ann.work(truth, 10))


def test_imported_answers_retrain_and_a_new_label_is_listed_at_once(begin, lead):
    begin(60)
    lead.import_lines(answered(60, 30))
    assert lead.get("iterations")[-1]["answered_units"] == 30
    lead.define("Rare")
    row = lead.get("model")["layers"][0]["labels"][-1]
    assert row["name"] == "Rare" and "after the last training" in row["f1"]["reason"]
