import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation_app.errors import Refusal
from annotation_app.formats import Record, Span, UnitRecord, refi_writer
from annotation_app.formats.records import LayerRecord
from tests.support.files import read_all, written, zip_of

CODES = """<CodeBook><Codes>
<Code guid="{AA}" name="Offer" isCodable="true"><Code guid="pay" name="Pay" isCodable="true">
<Code guid="tip" name="Tips" isCodable="true"/></Code></Code>
<Code guid="who" name="Person" isCodable="true"/></Codes></CodeBook>"""
INLINE = "<PlainTextContent>a</PlainTextContent>"


def selection(start, end, code="who", user="k"):
    return (
        f'<PlainTextSelection startPosition="{start}" endPosition="{end}">'
        f'<Coding creatingUser="{user}"><CodeRef targetGUID="{code}"/></Coding>'
        "</PlainTextSelection>"
    )


def source(*inside, name="a", path="internal://A.txt"):
    opening = f'<TextSource guid="{name}" name="{name}" plainTextPath="{path}">'
    return f"{opening}{''.join(inside)}</TextSource>"


def read(text, *sources, origin="Tool", more="", **options):
    qde = (
        f'<Project xmlns="urn:QDA-XML:project:0:4" origin="{origin}"><Users>'
        '<User guid="k" name="Kim"/>'
        f'<User guid="l" name="Lee"/></Users>{CODES}'
        f"<Sources>{''.join(sources)}</Sources>{more}</Project>"
    )
    files = {
        "Study.qde": qde,
        "Sources/a.txt": text,
        "Sources/b.txt": "Else.",
        "Sources/a.docx": "",
    }
    return read_all({"study.qdpx": zip_of(files)}, **options)


def test_codes_on_whole_units_are_labels_and_the_others_spans():
    text = "We pay well. Tips too. Ask Ada. Bob knows."
    coded = selection(0, 21, "aa"), selection(13, 23, "tip", "l"), selection(27, 35)
    (kim, lee, unread), notes = read(
        text, source(*coded), source(name="b", path="internal://b.txt")
    )
    assert (kim.annotator, lee.annotator, unread.units) == ("Kim", "Lee", None)
    assert [unit.labels for unit in kim.units] == [("Offer",), ("Offer",), (), ()]
    assert [unit.labels for unit in lee.units] == [(), ("Offer/Pay > Tips",), (), ()]
    assert kim.spans == [Span(27, 31, "Person"), Span(32, 35, "Person")]
    assert [count for note, count in notes.items() if "fully read" in note] == [2]
    (kim,), _ = read(text, source(coded[0]), split="documents")
    assert kim.spans == [Span(0, 21, "Offer")]


@pytest.mark.parametrize(
    ("shift", "inclusive"), [(0, 0), (0, 1), (3, 0), (3, 1), (-2, 0), (1, 1), (4, 0)]
)
def test_the_files_way_of_counting_is_found(shift, inclusive):
    text = "😀😀😀\r\n\r\nSo Ada met Barbara and Christopher there."
    names = ["Ada", "Barbara", "Christopher"]
    starts = [text.index(name) + shift for name in names]
    coded = [selection(at, at + len(n) - inclusive) for at, n in zip(starts, names, strict=True)]
    (record,), _ = read("\ufeff" + text, source(*coded))
    assert [record.text[start:end] for start, end, _ in record.spans] == names


def test_nvivo_counts_in_utf_16_where_no_word_edge_tells():
    (record,), _ = read("😀我住在北京了", source(selection(5, 7)), origin="NVivo 12")
    assert record.spans == [Span(4, 6, "Person")]


def test_a_selection_outside_the_text_leaves_its_label_unasked():
    (record,), notes = read("Ask Ada.", source(selection(40, 70)))
    assert record.units[0].not_asked == ("Person",)
    assert notes["spans that fit their text under no way of counting"] == 1


def test_cases_are_metadata_and_the_rest_is_counted():
    value = """<VariableValue><VariableRef targetGUID="v"/>
        <IntegerValue>41</IntegerValue></VariableValue>"""
    more = f"""<Variables><Variable guid="v" name="age"/></Variables><Notes><Note/></Notes>
        <Cases><Case name="P1">{value}<SourceRef targetGUID="A"/></Case></Cases>
        <Links><Link/></Links>"""
    paths = "relative:///a.txt", "absolute:///a.txt", "internal://../Study.qde"
    twin = source(name="b", path="internal://b.txt").replace('name="b"', 'name="a"')
    outside = [source(path=path) for path in paths]
    records, notes = read("Hi.", source(), twin, *outside, "<AudioSource/>", more=more)
    assert [(r.id, r.meta) for r in records] == [("a", {"case": "P1", "age": 41}), ("a (2)", {})]
    assert notes["sources whose text is not in the file, with their codings"] == 3
    assert notes["links"] == notes["memos and comments"] == 1
    assert notes["sources that are not text (PDFs, pictures, audio and video)"] == 1


@pytest.mark.parametrize(
    ("qde", "cause"),
    [
        ('<!DOCTYPE Project [<!ENTITY a "b">]><Project name="&a;"/>', "DOCTYPE"),
        ("<Project>\n<Sources></Project>", "line 2"),
        ("", "not well-formed"),
        ("<html/>", "not a REFI-QDA project"),
        (
            f"<Project>{source(INLINE, selection('x', 1))}</Project>",
            "whole numbers",
        ),
    ],
)
def test_a_broken_project_is_refused(qde, cause):
    with pytest.raises(Refusal, match=rf"project\.qde.*{cause}"):
        read_all({"a.qdpx": zip_of({"project.qde": qde})})


def test_a_form_feed_is_exported_and_moves_nothing():
    content, _ = written([Record("a\x0cb Ada", "x", spans=[Span(4, 7, "PER")])], "refi-qda")
    qde = zipfile.ZipFile(io.BytesIO(content)).read("project.qde").decode()
    assert 'name="Ada" startPosition="4" endPosition="7"' in qde
    (record,), _ = read_all({"a.qdpx": content})
    assert (record.text, record.spans) == ("a\x0cb Ada", [Span(4, 7, "PER")])


def test_a_models_labels_stay_so_through_another_program():
    unit = UnitRecord(0, 3, ("A",), provenance={"source": "auto"})
    packed = zipfile.ZipFile(io.BytesIO(written([Record("Hi.", units=[unit])], "refi-qda")[0]))
    files = {name: packed.read(name).replace(b"ovestep", b"") for name in packed.namelist()}
    (record,), _ = read_all(files)
    assert (record.annotator, record.units) == (None, [unit])


def test_a_models_labels_come_back_as_a_models():
    unit = UnitRecord(0, 3, ("A",), provenance={"source": "auto"})
    assert read_all({"a.qdpx": written([Record("Hi.", units=[unit])], "refi-qda")[0]})[0][
        0
    ].units == [unit]


PIECES = st.lists(
    st.sampled_from(["👩‍🔬", "\r\n", "e\u0301", "北京", '<&"', "\x0c", "\ufeff", "a "]),
    min_size=1,
    max_size=4,
).map("".join)
LABELS = st.sampled_from([(), ("A",), ("A/<b>", "C\\/D")])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(PIECES, PIECES, LABELS, LABELS, st.sampled_from([0, 5]))
def test_an_export_reads_back(first, second, kims, lees, files):
    text, cut = first + second, len(first)
    layers = {
        "Tone": LayerRecord("scale", ("low",)),
        "Cues": LayerRecord("spans", spans=(Span(0, cut, "A"),)),
    }
    same = {
        "meta": {"n": 2, "p": 1e-9, "ok": True, "s": " a\r\nb"},
        "scales": {"Tone": ("low", "high")},
    }
    kim = [UnitRecord(0, cut, kims, layers=layers), UnitRecord(cut, len(text))]
    lee = [UnitRecord(0, cut, lees), UnitRecord(cut, len(text), (), not_asked=("A",))]
    records = [
        Record(text, "d", "Kim", units=kim, spans=[Span(0, cut, "A")], **same),
        Record(text, "d", "Lée", units=lee, **same),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(refi_writer, "SOURCE_FILES", files)
        back, _ = read_all({"a.qdpx": written(records, "refi-qda")[0]})
    for record in back:
        record.place = ""
    assert back == records
