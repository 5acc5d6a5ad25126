"""Tell what kind of file this is from its content, and get its text or its pages out of it.

A kind that cannot be read is refused by name, with advice on how to save it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from movesmith.formats.files import (
    OLD_OFFICE,
    decode,
    is_json,
    is_packed,
    is_pdf,
    is_picture,
    is_zipped,
)
from movesmith.formats.sheet import sheet_as_text
from movesmith.formats.sources.pages import Page, rows_of_sheet
from movesmith.formats.sources.size_limits import require_few_enough_lines
from movesmith.models.errors import InputError
from movesmith.models.reading import Transcript

# Each key matches the first bytes of such a file: for example, b"GIF89a" starts a picture.
_REFUSED = {
    rb"GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|avi|mif1)": (
        "this is a picture of a kind that cannot be read, such as HEIC or TIFF. "
        "Save it as JPEG or PNG."
    ),
    rb"....Standard (?:Jet|ACE) DB": (
        "this is an Access database, such as Bridgemate's .bws. Export its RoundData and Section "
        "tables as CSV or to a workbook."
    ),
    rb"\{\\rtf": "this is rich text (.rtf). Save it as .docx, PDF or plain text.",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd.oasis.opendocument.text": (
        "this is an OpenDocument text (.odt). Save it as .docx or PDF."
    ),
}
# For example "<USEBIO Version=...>".
_USEBIO = re.compile(r"<(?:!DOCTYPE )?USEBIO\b")
# For example "<table border=1>".
_HTML = re.compile(r"<(!doctype html|html|body|table|pre|p|div)(?:\s[^<>]*)?>", re.IGNORECASE)


class Source(NamedTuple):
    """A Source is a file's transcript, with its pages. Plain text has none."""

    transcript: Transcript
    pages: list[Page]


def open_source(content: bytes, encoding: str | None, wanted: Sequence[range]) -> Source:
    """Return the text of any file, and its pages with their lines numbered as in that text."""
    extracted = extract_content(content, encoding, wanted)
    if isinstance(extracted, list) and is_pdf(content):
        from movesmith.formats.sources.scan.scanned_pages import with_pictures_read

        extracted = with_pictures_read(extracted, content, wanted)
    if isinstance(extracted, str):
        require_few_enough_lines(extracted)
        if "=== end of " not in extracted and not _is_web_page(extracted):
            return Source(Transcript(text=extracted), [])
    return _transcribed(extracted)


def _transcribed(extracted: str | list[Page]) -> Source:
    from movesmith.formats.sources import transcript  # A program's file need not wait for it.

    if isinstance(extracted, list):
        pages = extracted
    elif transcript.is_transcript(extracted):
        return Source(*transcript.read_transcript(extracted))
    elif _is_web_page(extracted):
        from movesmith.formats.sources.web_page import lines_of_html

        pages = [Page(lines=lines_of_html(extracted))]
    else:
        return Source(Transcript(text=extracted), [])
    if len(pages) == 1 and _is_only_paragraphs(pages[0]):
        text = transcript.as_plain_text(pages[0])
        if not _is_web_page(text):  # as it would be if the page showed some HTML
            require_few_enough_lines(text)
            return Source(Transcript(text=text), [])
    source = Source(*transcript.transcribe(pages))
    require_few_enough_lines(source.transcript.text)
    return source


def _is_web_page(text: str) -> bool:
    """Say whether the text is HTML, and not a CSV file or Markdown that has a tag or two."""
    if "<" not in text or is_json(text):
        return False
    tags = [name.lower() for name in _HTML.findall(text)]
    if not tags:
        return False
    if text.lstrip().startswith("<") or not set(tags) <= {"p", "div"}:
        return True
    return 2 * len(tags) > text.count("\n")


def _is_only_paragraphs(page: Page) -> bool:
    """Say whether a Word document or a web page is no more than plain text."""
    return not page.name and not page.why_unread and all(line.as_typed for line in page.lines)


def extract_content(
    content: bytes, encoding: str | None = None, wanted: Sequence[range] = ()
) -> str | list[Page]:
    """Return the pages of an Office file, a PDF or a picture, or else the text.

    Text is not made into pages here, since it may be a program's file. If only some pages are
    `wanted`, a long PDF's others are left empty.
    """
    for signature, advice in _REFUSED.items():
        if re.match(signature, content, re.DOTALL):
            raise InputError(advice)
    if is_picture(content):
        from movesmith.formats.sources.scan.scanned_pages import pages_of_picture

        return pages_of_picture(content)
    if is_packed(content):
        from movesmith.formats.sources import sandbox

        return sandbox.pages_of_packed(content, _packed_kind(content), wanted)
    text = decode(content, encoding)
    if _USEBIO.search(text, 0, 2000):
        raise InputError(
            "this is a USEBIO results file. It has the scores, but need not say in which round or "
            "at which table boards were played. Export the movement from the scoring program."
        )
    return text


def read_sheet_text(content: bytes, encoding: str | None = None) -> str:
    """Return a list or a table as text. A workbook gives its first sheet, divided by tabs."""
    if is_picture(content):
        raise InputError("this is a picture. Type the list in, as text or in a workbook.")
    if not is_packed(content):
        return str(extract_content(content, encoding))
    from movesmith.formats.sources import sandbox

    is_workbook = _packed_kind(content) == sandbox.WORKBOOK
    pages = sandbox.pages_of_packed(content, sandbox.SAVED_VALUES) if is_workbook else []
    sheets = (rows_of_sheet(page.lines) for page in pages if page.lines)
    sheet = next(sheets, None)
    if not sheet:
        raise InputError("it has no sheet of cells. Save it as a workbook, as CSV or as text.")
    return sheet_as_text(sheet)


def read_list_as_seen(content: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """Do as `read_sheet_text` does, but leave out whatever is hidden or struck out in a workbook.

    The text comes with a sentence on each part of the workbook that it lacks.
    """
    text = read_sheet_text(content, encoding)
    if not is_packed(content):
        return text, []
    from movesmith.formats.sources import sandbox

    sheets = [page for page in sandbox.pages_of_packed(content, sandbox.WORKBOOK) if page.lines]
    seen = sheet_as_text(rows_of_sheet(sheets[0].lines)) if sheets else ""
    notes = []
    if not set(text.split()) <= set(seen.split()):
        notes.append("Whatever is hidden or struck out in the workbook was left out.")
    if len(sheets) > 1:
        notes.append(f"Only the first of the workbook's sheets, {sheets[0].title!r:.40}, was read.")
    return seen, notes


def pages_of_text(text: str) -> list[Page]:
    """Return plain text as one page."""
    from movesmith.formats.sources.typed_text import lines_of_text

    return [Page(lines=list(lines_of_text(text)))]


def _packed_kind(content: bytes) -> str:
    """Tell a packed file's kind by the names of its parts, which are never compressed."""
    from movesmith.formats.sources.sandbox import PDF, WORD, WORKBOOK

    if is_zipped(content):
        if b"word/document" in content:
            return WORD
        if b"xl/workbook" in content or b"opendocument.spreadsheet" in content:
            return WORKBOOK
        raise InputError(
            "this archive is not an Excel workbook or a Word document, or it is damaged. "
            "Unpack it, or save the movement again."
        )
    if not content.startswith(OLD_OFFICE):
        return PDF
    if "WordDocument".encode("utf-16-le") in content:
        raise InputError("this is an old Word document (.doc). Save it as .docx or PDF.")
    if "Workbook".encode("utf-16-le") in content:
        return WORKBOOK
    raise InputError(
        "this is an old Office file (.doc), or a locked one. "
        "Save it as .docx or .xlsx, with no password."
    )
