"""Word documents and spreadsheets."""

import io
import zipfile
from datetime import date

from movesmith.formats.files import LARGEST_FILE
from movesmith.formats.sheet import Row
from movesmith.formats.sources.pages import Page, Snippet, Strip, ruled_lines
from movesmith.models.errors import InputError

LARGEST_UNPACKED = 20_000_000  # bytes, pictures aside
MOST_CELLS = 2_000_000  # counting the empty ones before the last
SMALLER = "Copy the movement into a new file, or save it as text."


def unpack(content: bytes) -> io.BytesIO:
    """The same archive uncompressed, so that no part can be larger than it claims."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = [part for part in packed.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise InputError(f"it unpacks to over {LARGEST_UNPACKED // 10**6} MB. {SMALLER}")
        for part in parts:
            with packed.open(part) as file:
                copy.writestr(part.filename, file.read(part.file_size))
    plain.seek(0)
    return plain


def word_pages(archive: io.BytesIO) -> list[Page]:
    import mammoth

    from movesmith.formats.sources.web_page import strips_of_html

    html = mammoth.convert_to_html(
        archive,
        style_map="p => div:fresh",
        include_embedded_style_map=False,
        ignore_empty_paragraphs=False,
        convert_image=lambda _: [],
    ).value
    strips = strips_of_html(html.replace("<div></div>", "<hr>"), keeps_spaces=True)
    return [Page(strips=strips)]


def sheet_pages(file: io.BytesIO) -> list[Page]:
    """A formula gives its saved value."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, pages = CalamineWorkbook.from_filelike(file), []
    cells = characters = 0
    for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        page, sheet = Page(f"sheet {about.name!r:.40}"), book.get_sheet_by_name(about.name)
        if not sheet.end:
            continue
        pages.append(page)
        page.title = about.name
        if about.visible != SheetVisibleEnum.Visible:
            page.unread = "it is hidden, so it was not read. Unhide it to have it checked."
            continue
        if (cells := cells + (sheet.end[0] + 1) * (sheet.end[1] + 1)) > MOST_CELLS:
            raise InputError(f"the workbook spans over {MOST_CELLS:,} cells. {SMALLER}")
        rows = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
        widths = {}
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
            for number, row in enumerate(
                rows[top : bottom + 1] if left < len(rows[0]) else (), top
            ):
                widths[number, left] = right - left + 1
                row[left] = rows[top][left] if number == top or _repeats(rows[top][left]) else ""
        if (characters := characters + sum(len(c) for row in rows for c in row)) > LARGEST_FILE:
            raise InputError(
                f"the workbook holds over {LARGEST_FILE // 10**6} MB of text. {SMALLER}"
            )
        for at, row in ((at, row) for at, row in enumerate(rows) if any(row)):
            page.sheet.append(Row(at + 1, [" ".join(cell.split("\n")) for cell in row]))
            spans = [Snippet(t, x, x + widths.get((at, x), 1)) for x, t in enumerate(row) if t]
            page.strips += [Strip(at + 1, line, ruled=True) for line in ruled_lines(spans)]
    return pages


def _repeats(merged: str) -> bool:
    """A merged cell is given in each of its rows, unless it has lines of its own."""
    return "\n" not in merged and len(merged) < 30


def _shown(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "\n".join(filter(None, str(value).splitlines())).strip()
