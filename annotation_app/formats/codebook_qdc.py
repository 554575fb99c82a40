"""A REFI-QDA codebook, alone or inside a project."""

from annotation_app.errors import Refusal
from annotation_app.formats.files import Allowance, File, unpacked
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.refi_codes import as_schema, is_main, read_codes, written_codes
from annotation_app.formats.refi_xml import DECLARATION, ORIGIN, elements, name_of, under
from annotation_app.formats.schema import Schema


def read(name: str, content: bytes, notes: Notes) -> Schema:
    try:
        file = File.of(name, content)
        if file.suffix == ".qdpx":
            inside = [each for each in unpacked(file, Allowance()) if each.suffix == ".qde"]
            if not inside:
                raise Refusal("it has no .qde file inside, so it is not a REFI-QDA project.")
            file = inside[0]
        for root in elements(file, "TextSource"):
            if name_of(root) == "TextSource":
                root.clear()
        books = [root] if name_of(root) == "CodeBook" else under(root, "CodeBook")
        if not books:
            raise Refusal("it has no REFI-QDA codebook.")
        notes.lose("sets", count=len(under(root, "Sets", "Set")))
        notes.lose(
            "sources (import the file under Documents for those)",
            count=len(under(root, "Sources", "*")),
        )
        notes.lose("memos on codes", count=len(books[0].findall(".//{*}NoteRef")))
        return as_schema(read_codes(books[0], notes))
    except Refusal as refusal:
        raise located(refusal, name) from None


def write(schema: Schema, notes: Notes) -> bytes:
    if not any(layer.labels for layer in schema):
        raise Refusal("A REFI-QDA codebook needs at least one label in use.")
    several = sum(layer.multiple for layer in schema if is_main(layer))
    notes.lose("settings that allow several labels per unit", count=several)
    opening = f'{DECLARATION}<CodeBook xmlns="urn:QDA-XML:codebook:1.0" origin="{ORIGIN}">\n'
    return "".join([opening, *written_codes(schema, notes), "\n</CodeBook>\n"]).encode()
