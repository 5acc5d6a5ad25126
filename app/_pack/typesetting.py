"""Turns a movement into the pack's PDF, or into its announcement as plain text.

Users' words reach the Typst templates only as JSON strings, so they are never run as markup.
"""

import json

from movesmith._pack.announcement import announcement
from movesmith._pack.contents import contents
from movesmith._pack.options import PackOptions
from movesmith._pack.session import PackSession, pack_sessions
from movesmith._text.layout import page, wrapped
from movesmith.models.movement import Movement

TEMPLATES = ("pack.typ", "common.typ", "cards.typ", "sheet.typ", "plan.typ")
BUILT_IN_LETTERS = (
    range(0x530),  # Latin, Greek and Cyrillic
    range(0x1E00, 0x2200),  # accented Latin and Greek, punctuation and signs
    range(0x2660, 0x2668),  # the suits
)


def render_pack(
    movement: Movement, options: PackOptions, *, whole: bool
) -> tuple[bytes, list[str]]:
    """Return the whole pack as a PDF, or else only its announcement as text, with any notices."""
    sessions = pack_sessions(movement, options)
    notices = list(sessions[0].notices)
    if not whole:
        paragraphs = [wrapped(each, indent="") for s in sessions for each in announcement(s)]
        return page(*paragraphs).encode("utf-8"), notices
    if letters := _letters_not_built_in(sessions[0]):
        notices.append(
            f"The built-in fonts may lack some letters ({letters[:10]}), so this computer's fonts "
            "were tried too. Look at the names before you print."
        )
    return pdf(*sessions), notices


def pdf(*sessions: PackSession) -> bytes:
    """Typeset the pack for these sessions."""
    from importlib.resources import files

    import typst

    folder = files("movesmith._pack")
    sources = {name: folder.joinpath(name).read_bytes() for name in TEMPLATES}
    typeset: bytes = typst.compile(  # type: ignore[call-overload]  # its stubs lack the dict
        {"main.typ": sources.pop("pack.typ"), **sources},
        sys_inputs={"pack": json.dumps(contents(*sessions))},
        pdf_tags=False,
        ignore_system_fonts=not _letters_not_built_in(sessions[0]),
    )
    return typeset


def _letters_not_built_in(session: PackSession) -> str:
    """Return the letters, in users' own words, that the built-in fonts lack."""
    texts = [session.title, session.club, session.movement_name]
    texts += [entrant.name for each in session.sections for entrant in each.movement.entrants]
    lacking = [
        letter
        for letter in set("".join(texts))
        if not any(ord(letter) in block for block in BUILT_IN_LETTERS)
    ]
    return "".join(sorted(lacking))
