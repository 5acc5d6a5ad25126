"""Tell what a file is from its content: text, pages, or something to be saved another way."""

import re

from movesmith.formats.files import OLD_OFFICE, decode, is_packed, is_zipped
from movesmith.formats.sheet import as_text
from movesmith.formats.sources.pages import Page
from movesmith.models.errors import InputError

_PICTURE = "this is a picture, such as a scan, with no text in it to read. Type the cards in."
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
_USEBIO = re.compile(r"<(?:!DOCTYPE )?USEBIO\b")
_HTML = re.compile(r"<(?:!doctype html|html|body|table|pre|p|div)(?:\s[^<>]*)?>", re.IGNORECASE)


def extract_content(content: bytes, encoding: str | None = None) -> str | list[Page]:
    """Text is given as it is, since it may be a program's file."""
    for mark, what in _REFUSED.items():
        if re.match(mark, content, re.DOTALL):
            raise InputError(what)
    if is_packed(content):
        from movesmith.formats.sources import sandbox

        return sandbox.pages_of_packed(content, _packed_kind(content))
    if _USEBIO.search(text := decode(content, encoding), 0, 2000):
        raise InputError(
            "this is a USEBIO results file. It has the scores, but need not say in which round or "
            "at which table boards were played. Export the movement from the scoring program."
        )
    return text


def read_sheet_text(content: bytes, encoding: str | None = None) -> str:
    """A list or a table as text: a workbook's first sheet has tabs between its cells."""
    if isinstance(source := extract_content(content, encoding), str):
        return source
    if not (sheet := next((page.sheet for page in source if page.sheet), None)):
        raise InputError("it has no sheet of cells. Save it as a workbook, as CSV or as text.")
    return as_text(sheet)


def pages_of_text(text: str) -> list[Page]:
    if _HTML.search(text):
        from movesmith.formats.sources.web_page import strips_of_html

        return [Page(strips=strips_of_html(text))]
    from movesmith.formats.sources.typed_text import strips_in

    return [Page(strips=list(strips_in(text)))]


def _packed_kind(content: bytes) -> str:
    """By the names of its parts, which are never compressed."""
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
