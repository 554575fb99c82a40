"""Files for tests to read, and what they are read as."""

import io
import zipfile

from annotation_app.formats import File, ReadOptions, read_files, write_records
from annotation_app.formats.survey import surveyed, with_units


def zip_of(contents):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


def read_all(contents, **options):
    """The records of these files, by name, and the count of each note."""
    how = ReadOptions(**options)
    files = [File.of(n, c.encode() if isinstance(c, str) else c) for n, c in contents.items()]
    records = [record for reading in read_files(files, how) for record in reading.records]
    return records, {note.text: note.count for note in how.notes.listed()}


def written(records, format):
    """The file, as `movestep convert` makes it, and the count of each note."""
    records = list(with_units(records, "sentences"))
    how = surveyed(records)
    content = b"".join(write_records(records, format, how))
    return content, {note.text: note.count for note in how.notes.listed()}
