"""The project report: its content is built once, and written as HTML or as a workbook."""

from annotation_app.report.build import report_of
from annotation_app.report.content import Report
from annotation_app.report.html import as_html

__all__ = ["CONTENT_TYPES", "Report", "report_file", "report_of"]

CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def report_file(report: Report, format: str) -> bytes:
    if format == "html":
        return as_html(report).encode()
    # Imported here because openpyxl would slow every start of the web process.
    from annotation_app.report.workbook import as_workbook

    return as_workbook(report)
