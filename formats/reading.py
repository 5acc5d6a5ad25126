"""Tell a file's format from its content, and read it."""

import re

from movesmith.formats import document, own_csv, own_json
from movesmith.formats.files import decode
from movesmith.formats.hints import Hints
from movesmith.formats.sheet import find_sheet
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement


def movements_in(content: bytes, hints: Hints) -> list[Movement]:
    text = decode(content)
    if not text.strip():
        raise InputError("the file is empty. Save the movement into it first.")
    if re.match(r"\s*(\{|\[\s*[\[{\]])", text):
        return own_json.read(text, hints)
    if sheet := find_sheet(text, own_csv.is_header):
        return own_csv.read(sheet, hints)
    if movements := document.read(text, hints):
        return movements
    raise InputError(
        "no movement was found in it. Give table cards ('Table 1', then rows like "
        "'1 1-NS 3-EW 3-4'), a listing by rounds, JSON, or CSV headed "
        "round,table,ns,ew,first_board,last_board,kind."
    )
