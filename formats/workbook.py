"""Excel workbooks, as rows of text: the only place that uses openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from datetime import date

from movesmith.formats.files import LARGEST_FILE
from movesmith.formats.sheet import Row, Sheet
from movesmith.models.errors import InputError

LARGEST_UNPACKED = 20_000_000  # bytes
MOST_CELLS = 2_000_000  # counting the empty ones before the last
_TOO_LARGE = "Copy the movement into a new workbook, or save it as CSV."


def sheets_in(content: bytes) -> dict[str, Sheet]:
    """The rows that hold anything, by sheet. A formula gives its saved value."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return _sheets(_unpacked(content))
    except InputError:
        raise
    except Exception:  # a damaged workbook can raise anything from inside the libraries
        raise InputError(
            "this is not an Excel workbook, or it is damaged. "
            "Save the movement again as .xlsx, CSV or text."
        ) from None


def _unpacked(content: bytes) -> io.BytesIO:
    """The same archive uncompressed, so that no part can be larger than it claims."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(plain, "w") as copy:
        if "word/document.xml" in packed.namelist():
            raise InputError(
                "this is a Word document. Copy the movement out of it, or save it as plain text."
            )
        if sum(part.file_size for part in packed.infolist()) > LARGEST_UNPACKED:
            limit = f"{LARGEST_UNPACKED // 10**6} MB"
            raise InputError(f"the workbook unpacks to over {limit}. {_TOO_LARGE}")
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as file:
                copy.writestr(part.filename, file.read(part.file_size))
    return plain


def _sheets(archive: io.BytesIO) -> dict[str, Sheet]:
    from openpyxl import load_workbook

    sheets: dict[str, Sheet] = {}
    cells = characters = 0
    book = load_workbook(archive, read_only=True, data_only=True, keep_links=False)
    for page in book.worksheets:
        page.reset_dimensions()  # the stated size may be anything
        for number, values in enumerate(page.iter_rows(values_only=True), 1):
            cells += len(values) + 1
            texts = []
            for value in values:
                texts.append(_text(value))
                if (characters := characters + len(texts[-1])) > LARGEST_FILE:
                    limit = f"{LARGEST_FILE // 10**6} MB"
                    raise InputError(f"the workbook holds over {limit} of text. {_TOO_LARGE}")
            if cells > MOST_CELLS:
                raise InputError(f"the workbook spans over {MOST_CELLS:,} cells. {_TOO_LARGE}")
            if any(texts):
                sheets.setdefault(page.title, []).append(Row(number, texts))
    return sheets


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(str(value).splitlines()).strip()


def packed(sheets: Mapping[str, Sequence[Sequence[int | str]]]) -> bytes:
    """A workbook whose sheets each start with a row of headings."""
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
