"""Turns a movement into the pack's PDF, or into its announcement as plain text.

Users' words reach the Typst templates only as JSON strings, so they are never run as markup.
"""

import io
import json
from contextlib import closing
from threading import Lock

from movesmith._pack.announcement import announcement
from movesmith._pack.attachment import attachment
from movesmith._pack.batches import Contents, batches_of
from movesmith._pack.contents import contents
from movesmith._pack.options import PackOptions
from movesmith._pack.session import PackSession, pack_sessions
from movesmith._text.layout import page, wrapped
from movesmith.models.fixtures import is_a_league
from movesmith.models.late_entrants import LateSlip
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement

TEMPLATES = (
    "pack.typ",
    "common.typ",
    "cards.typ",
    "sheet.typ",
    "plan.typ",
    "wall.typ",
    "fixtures.typ",
    "late_slip.typ",
)
BUILT_IN_LETTERS = (
    range(0x530),  # Latin, Greek and Cyrillic
    range(0x1E00, 0x2200),  # accented Latin and Greek, punctuation and signs
    range(0x2660, 0x2668),  # the suits
)
DOCUMENTS_CACHED = 10  # Typst keeps a layout until it has made so many documents without it
_PDFIUM_IN_USE = Lock()  # since PDFium must not be called by two threads at once


def render_pack(
    movement: Movement, options: PackOptions, *, whole: bool, slip: LateSlip | None = None
) -> tuple[bytes, list[str]]:
    """Return the whole pack as a PDF, or else only its announcement as text, with any notices."""
    sessions = pack_sessions(movement, options)
    notices = list(sessions[0].notices)
    if not whole:
        paragraphs = [wrapped(each, indent="") for s in sessions for each in announcement(s)]
        return page(*paragraphs).encode("utf-8"), notices
    event = sessions[0].whole_event
    if is_a_league(event) and options.parts is None and not options.only_changed:
        way = Either("`cards --parts fixtures` prints", "The button under Fixtures gives")
        template = "This pack has cards for all {} sessions. {} the fixtures alone, on one page."
        notices.append(say(template, event.sessions, way))
    if letters := _letters_not_built_in(sessions[0]):
        notices.append(
            f"The built-in fonts may lack some letters ({letters[:10]}), so this computer's fonts "
            "were tried too. Look at the names before you print."
        )
    return pdf(*sessions, slip=slip), notices


def pdf(*sessions: PackSession, slip: LateSlip | None = None) -> bytes:
    """Typeset the pack for these sessions, with their event attached."""
    system_fonts = bool(_letters_not_built_in(sessions[0]))
    name, attached = attachment(sessions)
    first, *later = batches_of(contents(*sessions, slip=slip))
    opening = _typeset(first | {"attachment": name, "pages_before": 0}, attached, system_fonts)
    if not later:
        return opening

    import pypdfium2

    joined = io.BytesIO()
    with _PDFIUM_IN_USE, closing(pypdfium2.PdfDocument(opening)) as pack:
        for batch in later:
            _empty_typst_cache()
            more = batch | {"attachment": None, "pages_before": len(pack)}
            with closing(pypdfium2.PdfDocument(_typeset(more, b"", system_fonts))) as pages:
                pack.import_pages(pages)
        pack.save(joined)
    _empty_typst_cache()
    return joined.getvalue()


def _typeset(batch: Contents, attached: bytes, system_fonts: bool) -> bytes:
    from importlib.resources import files

    import typst

    folder = files("movesmith._pack")
    sources = {name: folder.joinpath(name).read_bytes() for name in TEMPLATES}
    typeset: bytes = typst.compile(  # type: ignore[call-overload]  # its stubs lack the dict
        {"main.typ": sources.pop("pack.typ"), "attachment.json": attached, **sources},
        sys_inputs={"pack": json.dumps(batch)},
        pdf_tags=False,
        ignore_system_fonts=not system_fonts,
    )
    return typeset


def _empty_typst_cache() -> None:
    """Make Typst free its layouts. It has no call for that, so it is given empty documents."""
    import typst

    for _ in range(DOCUMENTS_CACHED + 1):
        typst.compile(b"", ignore_system_fonts=True)


def _letters_not_built_in(session: PackSession) -> str:
    """Return the letters, in users' own words, that the built-in fonts lack."""
    texts = [session.title, session.club, session.movement_name]
    texts += [entrant.name for each in session.sections for entrant in each.movement.entrants]
    texts += [entrant.side for entrant in session.whole_event.entrants]
    lacking = [
        letter
        for letter in set("".join(texts))
        if not any(ord(letter) in block for block in BUILT_IN_LETTERS)
    ]
    return "".join(sorted(lacking))
