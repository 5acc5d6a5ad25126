"""Tell what kind of file this is from its content, and get its text or its pages out of it.

A kind that cannot be read is refused by name, with advice on how to save it.
"""

import re

from movesmith.formats.files import OLD_OFFICE, decode, is_packed, is_zipped
from movesmith.formats.sheet import sheet_as_text
from movesmith.formats.sources.pages import Page
from movesmith.models.errors import InputError

_PICTURE = "this is a picture, such as a scan, with no text in it to read. Type the cards in."
# Each key matches the first bytes of such a file: for example, b"GIF89a" starts a picture.
_REFUSED = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei|avi)": _PICTURE,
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
_HTML = re.compile(r"<(?:!doctype html|html|body|table|pre|p|div)(?:\s[^<>]*)?>", re.IGNORECASE)


def extract_content(content: bytes, encoding: str | None = None) -> str | list[Page]:
    """Return the pages of an Office file or a PDF, or else the text.

    Text is not made into pages here, since it may be a program's file.
    """
    for signature, advice in _REFUSED.items():
        if re.match(signature, content, re.DOTALL):
            raise InputError(advice)
    if is_packed(content):
        from movesmith.formats.sources import sandbox

        return sandbox.pages_of_packed(content, _packed_kind(content))
    text = decode(content, encoding)
    if _USEBIO.search(text, 0, 2000):
        raise InputError(
            "this is a USEBIO results file. It has the scores, but need not say in which round or "
            "at which table boards were played. Export the movement from the scoring program."
        )
    return text


def read_sheet_text(content: bytes, encoding: str | None = None) -> str:
    """Return a list or a table as text. A workbook gives its first sheet, divided by tabs."""
    text_or_pages = extract_content(content, encoding)
    if isinstance(text_or_pages, str):
        return text_or_pages
    sheet = next((page.sheet for page in text_or_pages if page.sheet), None)
    if not sheet:
        raise InputError("it has no sheet of cells. Save it as a workbook, as CSV or as text.")
    return sheet_as_text(sheet)


def pages_of_text(text: str) -> list[Page]:
    """Return plain text or HTML as one page."""
    if _HTML.search(text):
        from movesmith.formats.sources.web_page import lines_of_html

        return [Page(lines=lines_of_html(text))]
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
