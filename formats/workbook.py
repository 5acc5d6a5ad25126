"""Write rows of cells as an Excel workbook. `sources/office.py` reads workbooks."""

import io
from collections.abc import Mapping, Sequence


def write_workbook(sheets: Mapping[str, Sequence[Sequence[float | str]]]) -> bytes:
    """Return a workbook of these sheets, by title. Each must start with a row of headings."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        page.freeze_panes = "A2"
        for number, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                cell = page.cell(number, column)
                if isinstance(value, str):
                    cell.value = "".join(c if c.isprintable() else " " for c in value)
                    # Text stays text, even if it starts with "=", and even once it is edited.
                    cell.data_type, cell.number_format = "s", "@"
                else:
                    cell.value = value
        for top, *below in page.columns:
            top.font = Font(bold=True)
            longest = max(len(str(cell.value or "")) for cell in (top, *below))
            page.column_dimensions[top.column_letter].width = min(max(longest, 6), 60) + 2
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
