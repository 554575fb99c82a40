import numpy as np
import pytest

from ml_service.data import Corpus
from ml_service.embeddings import EncoderUnavailable, load_encoder
from ml_service.spans import SpanAnswers, SpanModel, learner, train_spans, vectors
from ml_service.storage import UnreadableCache
from tests.ml_service.spans.invented import (
    LABELS,
    PERSON,
    SKILL,
    TOOL,
    KindEncoder,
    Marking,
    compose,
    marked,
    nonsense,
    staff_notes,
)


def learn(marking, units=None, **options):
    return train_spans(marking.corpus, LABELS, marking.answers(units), **options)


def phrases(model, text):
    return [(text[span.start : span.end], span.label) for span in model.predict([text])[0]]


def test_new_phrases_are_found_and_labels_overlap():
    model = learn(staff_notes(), range(60))
    assert staff_notes().f1(model, range(200, 400)) > 0.95
    assert phrases(model, "we can code in RUST well enough") == [
        ("code in RUST", SKILL),
        ("RUST", TOOL),
    ]


def test_labels_that_never_overlapped_do_not_share_a_phrase():
    random = np.random.default_rng(0)
    either = [compose("ask ", (n % 2, nonsense(random).title()), " now") for n in range(120)]
    model = learn(Marking.of(either), range(80))
    assert {len(spans) for spans in model.predict([text for text, _ in either[80:]])} == {1}


def test_confidence_is_the_share_that_people_mark():
    notes = staff_notes(900, forgotten=0.35)
    found = learn(notes, range(400)).predict(notes.corpus.texts[400:])
    confidences, hits = np.transpose(
        [
            (span.confidence, (span.start, span.end, span.label) in wanted)
            for spans, wanted in zip(found, notes.spans[400:], strict=True)
            for span in spans
        ]
    )
    assert 0.55 < hits.mean() < 0.75
    assert confidences.mean() == pytest.approx(hits.mean(), abs=0.08)


def test_a_phrase_marked_once_is_proposed_again():
    model = learn(Marking.of([compose("we value ", (SKILL, "active listening"), " here")]))
    assert phrases(model, "Active listening, above all") == [("Active listening", SKILL)]


def test_a_phrase_that_people_mostly_pass_over_is_not():
    random = np.random.default_rng(0)
    passed = [compose(nonsense(random), " lead ", nonsense(random)) for _ in range(12)]
    model = learn(Marking.of([compose("you ", (SKILL, "lead"), " us"), *passed]))
    assert phrases(model, "the lead pipe") == []


def test_a_short_word_is_remembered_with_its_case():
    model = learn(Marking.of([compose("we met ", (PERSON, "Will"), " there")]))
    assert phrases(model, "it will do, said Will") == [("Will", PERSON)]


@pytest.mark.parametrize("units", [[], [0], range(30)])
def test_nothing_is_proposed_before_any_span(units):
    notes = staff_notes(forgotten=1.0)
    model = learn(notes, units, encoder=KindEncoder())
    assert model.predict(["ask Ada Byron today", ""]) == [[], []]
    assert model.predict([]) == []


def test_an_empty_corpus_and_no_labels():
    nothing = np.arange(0)
    model = train_spans(Corpus([], nothing), (), SpanAnswers(nothing, [], []))
    assert model.predict(["text"]) == [[]]


def test_a_label_that_was_not_asked_is_never_learned():
    notes = staff_notes()
    model = train_spans(notes.corpus, LABELS, notes.answers(range(60), not_asked={PERSON}))
    found = model.predict(notes.corpus.texts)
    assert {span.label for spans in found for span in spans} == {SKILL, TOOL}


def test_earlier_answers_do_not_count_against_a_new_label():
    notes = staff_notes()
    earlier = [frozenset(s for s in spans if s[2] != PERSON) for spans in notes.spans[:260]]

    def f1(not_asked):
        left_out = [frozenset(not_asked)] * 260 + [frozenset()] * 40
        answers = SpanAnswers(np.arange(300), earlier + notes.spans[260:300], left_out)
        return notes.f1(train_spans(notes.corpus, LABELS, answers), range(300, 400))

    assert f1({PERSON}) > 0.95 > 0.9 > f1(())


@pytest.mark.parametrize("span", [(0, 999, 0), (-1, 2, 0), (2, 2, 0), (0, 2, 3)])
def test_a_span_that_does_not_fit_is_refused(span):
    with pytest.raises(ValueError, match="does not fit unit 0"):
        learn(Marking.of([("some text", frozenset({span}))]))


@pytest.mark.parametrize(
    ("letters", "before", "after"),
    [
        ("山田中村川本井上小林松木", "昨日は", "さんに会った"),
        ("กขคงจฉชซญดตถ", "เมื่อวานพบ", "ที่บ้าน"),
        ("김이박최정강조윤장임한오", "어제 ", "에게 말했다"),
        ("אגדהזחטכמנסע", "כתבתי ל", " אתמול"),
    ],
    ids=["japanese", "thai", "korean particle", "hebrew prefix"],
)
def test_names_that_no_space_sets_apart(letters, before, after):
    random = np.random.default_rng(0)
    names = ["".join(random.choice(list(letters), 3)) for _ in range(60)]
    marking = Marking.of([compose(before, (PERSON, name), after) for name in names])
    assert marking.f1(learn(marking, range(30)), range(30, 60)) > 0.95


def test_a_slip_of_the_mouse_does_not_cut_other_words():
    whole = [compose("ask ", (PERSON, name), " now") for name in ("Hans", "Lars", "Nils")]
    slips = [compose("ask ", (PERSON, name), "s now") for name in ("Jen", "Mat")]
    assert phrases(learn(Marking.of(whole + slips)), "ask Klaus now") == [("Klaus", PERSON)]


def test_spans_of_many_words():
    random = np.random.default_rng(0)
    quotes = [(SKILL, "« ", nonsense(random, random.integers(15, 40)), " »") for _ in range(80)]
    marking = Marking.of([compose(nonsense(random, 20), " said ", q, " and left") for q in quotes])
    assert marking.f1(learn(marking, range(50)), range(50, 80)) > 0.9


def test_one_very_long_unit_trains_and_is_marked():
    notes = staff_notes()
    text, spans = "", set()
    for sentence, within in zip(notes.corpus.texts, notes.spans, strict=True):
        spans |= {(len(text) + start, len(text) + end, label) for start, end, label in within}
        text += sentence + " "
    model = learn(Marking.of([(text, frozenset(spans))]))
    (found,) = marked(model.predict([text]))
    assert found >= spans
    assert len(found) < 1.05 * len(spans)
    assert phrases(model, "so ask Ada Byron today please") == [("Ada Byron", PERSON)]


def test_a_sample_of_too_many_answers_trains(monkeypatch):
    monkeypatch.setattr(learner, "MAX_CHARACTERS", 3000)
    encoder = KindEncoder()
    model = learn(staff_notes(), encoder=encoder)
    assert encoder.calls < 100
    assert staff_notes().f1(model, range(400)) > 0.95


def tools_among_other_words():
    random = np.random.default_rng(0)
    tools = [nonsense(random) for _ in range(120)]
    around = [(nonsense(random, 1 + n % 4), nonsense(random, 1 + n % 5)) for n in range(120)]
    units = zip(tools, around, strict=True)
    return Marking.of([compose(a, " ", (TOOL, tool), " ", b) for tool, (a, b) in units]), tools


def test_the_encoder_finds_what_spelling_cannot():
    marking, tools = tools_among_other_words()
    with_it = learn(marking, range(60), encoder=KindEncoder(tools))
    assert marking.f1(with_it, range(60, 120)) > 0.9
    assert marking.f1(learn(marking, range(60)), range(60, 120)) < 0.5


def test_an_encoder_for_another_language_changes_nothing():
    texts = staff_notes().corpus.texts
    model = learn(staff_notes(), range(40), encoder=KindEncoder(reads=False))
    assert model.encoder is None
    assert model.predict(texts) == learn(staff_notes(), range(40)).predict(texts)


def test_vectors_are_kept_between_trainings_up_to_a_limit(monkeypatch):
    encoder = KindEncoder()
    for count in (30, 40):
        learn(staff_notes(), range(count), encoder=encoder)
    assert encoder.calls == 40
    monkeypatch.setattr(vectors, "CACHED_WORDS", 20)
    learn(staff_notes(), range(40), encoder=encoder)
    assert encoder.calls > 70


def test_a_saved_model_predicts_the_same_and_needs_its_encoder(tmp_path, monkeypatch):
    marking, tools = tools_among_other_words()
    encoder = KindEncoder(tools)
    encoder.name = str(tmp_path)
    model = learn(marking, range(60), encoder=encoder)
    model.save(tmp_path)
    loaded, texts = SpanModel.load(tmp_path), marking.corpus.texts
    with pytest.raises(EncoderUnavailable, match="must hold"):
        loaded.predict(texts)

    monkeypatch.setattr("ml_service.spans.model.load_encoder", {encoder.name: encoder}.get)
    assert (loaded.labels, loaded.predict(texts)) == (LABELS, model.predict(texts))
    encoder.dimensions += 1
    with pytest.raises(EncoderUnavailable, match="has changed"):
        loaded.predict(texts)


def test_a_missing_or_damaged_file_is_unreadable(tmp_path):
    with pytest.raises(UnreadableCache):
        SpanModel.load(tmp_path)
    learn(staff_notes(), range(10)).save(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:500])
    with pytest.raises(UnreadableCache):
        SpanModel.load(tmp_path)


def test_the_real_encoder_knows_cities_in_text_of_any_length():
    try:
        encoder = load_encoder()
    except EncoderUnavailable as error:
        pytest.skip(str(error))
    cities = ["paris", "london", "berlin", "madrid", "tokyo", "moscow", "dublin", "vienna"]
    things = ["bread", "music", "rain", "coffee", "sleep", "chess", "paper", "winter"]
    marking = Marking.of(
        [compose("we like ", (0, city), " a lot") for city in cities]
        + [compose(f"we like {thing} a lot") for thing in things]
    )
    model = train_spans(marking.corpus, ("City",), marking.answers(), encoder=encoder)
    assert phrases(model, "we like rome a lot") == [("rome", 0)]
    assert phrases(model, "we like butter a lot") == []
    assert phrases(model, "and so on \ud800 \u200b " * 200 + "we like paris")[-1] == ("paris", 0)

    german = Marking.of([compose("Wir suchen eine erfahrene ", (0, "Buchhalterin"))])
    assert learn(german, encoder=encoder).encoder is None
