"""A workbook's cells, in the ways that different programs write them."""

import datetime
import io
import zipfile

import pytest
import xlsxwriter

from annotation_app.errors import TooLarge
from annotation_app.formats.workbook import Workbook
from tests.formats.test_tables_in import workbook
from tests.support.files import read_all, zip_of


def rows(content, **options):
    return list(Workbook(content).rows("Sheet1", **options))


def with_sheet(xml):
    with zipfile.ZipFile(io.BytesIO(workbook(lambda book: book.add_worksheet()))) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    return zip_of(parts | {"xl/worksheets/sheet1.xml": xml.encode()})


@pytest.mark.parametrize("from_1904", [False, True])
def test_values_are_shown_in_their_formats(from_1904):
    cells = [
        (1200.4, "#,##0", "1,200"),
        (0.05, "0%", "5%"),
        (True, "General", "TRUE"),
        (datetime.datetime(2020, 3, 1, 9, 30), "yyyy-mm-dd hh:mm", "2020-03-01 09:30:00"),
        (1.5, "[h]:mm", "1 day, 12:00:00"),
        (123456789, "d mmm", "123456789"),
    ]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "date_1904": from_1904}) as book:
        sheet = book.add_worksheet()
        for column, (value, pattern, _) in enumerate(cells):
            sheet.write(0, column, value, book.add_format({"num_format": pattern}))
    assert rows(file.getvalue()) == [(1, [text for *_, text in cells])]
    assert rows(file.getvalue(), formatted=False)[0][1][:2] == ["1200.4", "0.05"]


def test_prefixes_runs_and_cells_without_a_place():
    xml = """<x:worksheet xmlns:x="urn:x"><x:sheetData><x:row>
      <x:c t="inlineStr"><x:is>
        <x:r><x:t>東</x:t></x:r> <x:r><x:t>京 &amp;</x:t></x:r> <x:rPh><x:t>トウ</x:t></x:rPh>
      </x:is></x:c>
      <x:c/> <x:c><x:f>1+1</x:f><x:v>2</x:v></x:c> <x:c t="d"><x:v>2020-03-01</x:v></x:c>
    </x:row></x:sheetData></x:worksheet>"""
    assert rows(with_sheet(xml)) == [(1, ["東京 &", "", "2", "2020-03-01"])]


def test_a_far_cell_costs_only_its_row():
    row = '<row r="{0}"><c r="XFD{0}"><v>1</v></c></row>'
    xml = f'<worksheet><dimension ref="A1:XFD1048576"/>{row}</worksheet>'
    assert rows(with_sheet(xml.format(2**20))) == [(2**20, [""] * 16383 + ["1"])]
    with pytest.raises(TooLarge, match="more than 1,048,576 rows"):
        rows(with_sheet(xml.format(2**20 + 1)))


def test_a_formula_without_a_result_is_counted():
    texts = "".join(f'<row><c t="str"><v>{text}</v></c></row>' for text in ("text", "Hi."))
    xml = f'<worksheet>{texts}<row><c r="A3"><f>A2</f><v/></c></row></worksheet>'
    records, notes = read_all({"a.xlsx": with_sheet(xml)})
    assert [record.text for record in records] == ["Hi."]
    assert notes == {"formulas without a saved result": 1}
