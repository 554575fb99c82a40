import io
import textwrap
import zipfile

import docx
import pytest

from annotation_app.errors import Refusal
from annotation_app.formats import split_text
from tests.support.documents import docx_of, pdf_of, saved
from tests.support.files import read_all, zip_of


def read(name, content, **options):
    (record,), notes = read_all({name: content}, **options)
    assert record.id == name
    return record, notes


def sentences(record):
    return [record.text[start:end] for start, end in split_text(record.text, "sentences")]


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def test_word_headings_lists_and_tables_come_in_reading_order():
    document = docx.Document()
    document.core_properties.title = "Deckhand"
    document.sections[0].header.paragraphs[0].text = "Draft"
    document.add_heading("What we ask of")
    document.add_paragraph("tact 🙂", "List Bullet")
    document.add_paragraph("Plan it. Do it.", "List Number")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Pay"
    table.cell(1, 0).text, table.cell(1, 1).text = "by day", "北京"
    document.add_paragraph("Check it.", "List Number")
    record, notes = read("ad.docx", saved(document))
    assert sentences(record) == [
        *("What we ask of", "tact 🙂", "1. Plan it.", "Do it."),
        *("Pay", "by day", "北京", "2. Check it."),
    ]
    assert (record.meta, notes) == ({"title": "Deckhand"}, {"headers and footers": 1})


def test_word_is_read_with_its_changes_accepted():
    box = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
    record, notes = read(
        "a.docx",
        docx_of(
            f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('We ')}<w:ins>{run('sail ')}</w:ins>"
            "<w:del><w:r><w:delText>row </w:delText></w:r></w:del></w:p>"
            f"<w:p><w:moveFrom>{run('far ')}</w:moveFrom>"
            f'<w:hyperlink r:id="x">{run("home")}</w:hyperlink>'
            f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
            f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>secretly</w:t></w:r>"
            f"<w:r><w:footnoteReference/><w:commentReference/><pic:pic/></w:r>{run('.')}</w:p>"
            f"<w:sdt><w:sdtContent>{paragraph('Filled in.')}</w:sdtContent></w:sdt>"
        ),
    )
    assert record.text == "We sail home.\n\nIn a box.\n\nFilled in."
    assert notes == dict.fromkeys(
        [
            *("tracked deletions", "tracked insertions, read as accepted", "comments", "images"),
            *("footnotes and endnotes", "pieces of hidden text"),
            "addresses of links, whose text is kept",
        ],
        1,
    )


def test_word_with_entities_is_refused():
    archive = zipfile.ZipFile(io.BytesIO(docx_of(paragraph("NAME"))))
    parts = {name: archive.read(name) for name in archive.namelist()}
    body = parts["word/document.xml"].replace(b"NAME", b"&a;")
    parts["word/document.xml"] = body.replace(b"?>", b'?><!DOCTYPE d [<!ENTITY a "Ada">]>', 1)
    with pytest.raises(Refusal, match="declares XML entities"):
        read("a.docx", zip_of(parts))


def test_pdf_lines_and_pages_cut_no_sentence():
    first = [
        ("Harbour Review 1", 810, 8),
        ("Our findings", 760, 14),
        ("The committee has studied the well-known infor-", 740),
        ("mation that was \x1crst sent to it by all the well-", 728),
        ("known pilots and by the masters who live in New", 716),
        ("York. It met on board, where it heard at least one", 704),
        ("(1) witness from each of the ports and from Port", 692),
        ("1 Not all of them came.", 80, 8),
        ("- 1 -", 40),
    ]
    second = [
        ("Harbour Review 2", 810, 8),
        ("Louis as well.", 760),
        ("Next steps", 740),
        ("• more information", 728),
        ("• fewer meetings", 716),
        ("- 2 -", 40),
    ]
    record, notes = read("a.pdf", pdf_of([first, second, []]))
    assert sentences(record) == [
        "Our findings",
        "The committee has studied the well-known information that was first sent to it by all "
        "the well-known pilots and by the masters who live in New York.",
        "It met on board, where it heard at least one (1) witness from each of the ports and from "
        "Port Louis as well.",
        *("1 Not all of them came.", "Next steps", "more information", "fewer meetings"),
    ]
    assert notes == {
        "running heads and page numbers": 4,
        "pages without text (scans need OCR)": 1,
        "words joined across a hyphen at a line's end": 1,
    }


def test_a_scan_in_a_zip_file_is_counted():
    files = {"scan.pdf": pdf_of([[]]), "locked.pdf": pdf_of([[("Hello.", 700)]], password="")}
    (record,), notes = read_all({"all.zip": zip_of(files)})
    assert (record.text, notes) == ("Hello.", {"files without text (scans need OCR)": 1})


def test_pdf_pages_are_limited(monkeypatch):
    monkeypatch.setattr("annotation_app.formats.pdf.MAX_PAGES", 2)
    with pytest.raises(Refusal, match="it has 3 pages, and the limit is 2"):
        read("a.pdf", pdf_of([[]] * 3))


def test_html_is_what_a_browser_shows():
    record, notes = read(
        "a.html",
        """<title> Deck
        hand </title><style>p {}</style><nav>Home</nav><h1>About us</h1><script>x()</script>
        <p>We <b>sa</b>il<span hidden>ed</span> <a href="/far">far</a><!-- c --> and
        wide.<img src="a.png"><div style="color: red; DISPLAY: none">No.</div>
        <ul><li>tact<ul><li><p>at sea</ul><li></ul><ol start=3 type=a><li>Plan it.<li>Do it.</ol>
        <table><tr><td>Pay &amp; leave<td>good. Really.</table></body></html>Apply.""",
    )
    assert record.text.split("\n\n") == [
        *("About us", "We sail far and wide.", "• tact", "• at sea", "c. Plan it.", "d. Do it."),
        *("Pay & leave", "good. Really.", "Apply."),
    ]
    assert record.meta == {"title": "Deck hand"}
    assert notes == {
        "hidden elements": 2,
        "images": 1,
        "navigation menus": 1,
        "addresses of links, whose text is kept": 1,
    }


@pytest.mark.parametrize(
    ("declared", "actual", "text", "remarks"),
    [
        ("koi8-r", "koi8-r", "Да", 0),
        ("ISO-8859-1", "cp1252", "“£5”", 0),
        ("ISO-8859-1", "utf-8", "“Café” 北京", 1),
        ("utf-16", "utf-8", "“Café” 北京", 1),
        ("utf-8", "utf-16", "“Café” 北京", 0),
        ("nonsense", "utf-8", "“Café” 北京", 1),
    ],
)
def test_html_is_read_in_its_declared_encoding_if_that_fits(declared, actual, text, remarks):
    record, notes = read("a.htm", f'<meta charset="{declared}"><p>{text}'.encode(actual))
    assert (record.text, len(notes)) == (text, remarks)


@pytest.mark.parametrize("opening", ["<font>" * 1500, "<div>" * 390])
def test_tags_that_were_left_open_lose_nothing(opening):
    assert read("a.html", f"{opening}Deep.")[0].text == "Deep."


def test_markdown_is_read_without_its_markup():
    markup = """\
        ---
        title: Deckhand
        tags: [sea, 2031]
        author: {name: Ada}
        ---
        About us
        ========
        > We **sail** to [New
        > York](https://example.invalid). Join us.

        | Pay | Leave |
        |-----|-------|
        | good | long |

        1. Plan it.
        1. Do it.

        ```sh
        # hoist
        ```
        """
    record, notes = read("a.md", textwrap.dedent(markup).replace("\n", "\r\n"))
    assert sentences(record) == [
        *("About us", "We sail to New York.", "Join us.", "Pay", "Leave", "good", "long"),
        *("1. Plan it.", "2. Do it.", "hoist"),
    ]
    assert record.meta == {"title": "Deckhand", "tags": ["sea", "2031"]}
    assert notes["nested fields of front matter"] == 1


def test_a_placeholder_in_markdown_is_text():
    record, _ = read("a.md", "Put <title> on the CO<sub>2</sub> tank.")
    assert record.text == "Put <title> on the CO2 tank."


def test_text_between_two_rules_is_not_front_matter():
    assert read("a.md", "---\nJust prose.\n\n---\nMore.")[0].text == "Just prose.\n\nMore."


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize("content", ["", " \n", "<!-- nothing -->"])
def test_an_empty_page_has_no_units(name, content):
    assert read(name, content)[0].units == []


REFUSED = {
    "old.docx": (b"\xd0\xcf\x11\xe0" + bytes(99), "it has a password"),
    "text.docx": (b"Hello", "it is damaged"),
    "other.docx": (zip_of({"a.txt": "Hello"}), "it is damaged"),
    "scan.pdf": (pdf_of([[]]), "this PDF has no text. If it is a scan"),
    "locked.pdf": (pdf_of([[("Hi.", 700)]], password="x"), "it is encrypted"),
    "cut.pdf": (pdf_of([[("Hi.", 700)]])[:200], "it cannot be read as PDF"),
    "deep.html": ("<div>" * 500 + "Hi.", "its parts are nested too deeply"),
    "deeper.html": ("<b>" * 5000 + "Hi.", "its parts are nested too deeply"),
    "deep.md": ("> " * 100 + "Hi.", "its parts are nested too deeply"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_says_why(name):
    content, cause = REFUSED[name]
    with pytest.raises(Refusal, match=f"^{name}: {cause}"):
        read(name, content)
