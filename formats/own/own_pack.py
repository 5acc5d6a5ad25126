"""Read a director's pack by the movement that is attached to it, in place of its pages."""

from dataclasses import replace

from movesmith.formats.files import decode
from movesmith.formats.hints import Hints
from movesmith.formats.own import own_json
from movesmith.formats.remarks import assumption, what_was_read
from movesmith.formats.sources import sandbox
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement

ATTACHMENT_WAS_READ = (
    "The movement was read from the pack's attachment, so the printed pages were not checked."
)


def read(content: bytes, hints: Hints) -> tuple[list[Movement], list[str]]:
    """Return the movements attached to a PDF, and a sentence on each attachment that is not one."""
    movements, problems = [], []
    for name, attached, why_unread in sandbox.attachments_of_pdf(content):
        which = f"The PDF's attachment {name!r:.60}" if name else "An attachment of the PDF"
        if why_unread:
            problems.append(f"{which} was not read, because {why_unread}.")
            continue
        try:
            found = own_json.read(decode(attached), hints)
        except InputError as error:
            why = error.fault if isinstance(error, own_json.DamageError) else error
            problems.append(f"{which} was not read: {why}")
            continue
        if not found:
            problems.append(f"{which} was not read, because it holds no movement.")
        for movement in found:
            read_from = what_was_read("The movement that is attached to a director's pack.")
            saved = [each for each in movement.remarks if each.rule != read_from.rule]
            remarks = (assumption(ATTACHMENT_WAS_READ), *saved, read_from)
            movements.append(replace(movement, remarks=remarks))
    return movements, problems
