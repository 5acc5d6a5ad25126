"""These helpers take a pack's PDF apart, as other programs may."""

import io

import pypdfium2


def without_attachment(pack: bytes) -> bytes:
    """Return only the pages, which is all that the first release's packs had."""
    pages = pypdfium2.PdfDocument.new()
    pages.import_pages(pypdfium2.PdfDocument(pack))
    return _saved(pages)


def with_attachment(pack: bytes, name: str, content: bytes) -> bytes:
    """Return the pack's pages, with this attachment in place of its own."""
    document = pypdfium2.PdfDocument(without_attachment(pack))
    document.new_attachment(name).set_data(content)
    return _saved(document)


def attached_to(pack: bytes) -> bytes:
    return bytes(pypdfium2.PdfDocument(pack).get_attachment(0).get_data())


def page_texts(pack: bytes) -> list[str]:
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pack)]


def _saved(document: pypdfium2.PdfDocument) -> bytes:
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
