"""Read and write the bytes of a user's file, and tell from them what sort of file it is.

The readers and writers of the formats work on bytes, and leave the disk to this module.
"""

import codecs
import os
import re
from pathlib import Path

from movesmith.models.errors import InputError, place
from movesmith.models.messages import Mention, say

LARGEST_FILE = 5_000_000  # bytes; twenty times a whole library of movements
TOO_LARGE = f"the file is over {LARGEST_FILE // 10**6} MB. Save the movement by itself."
LARGEST_SCAN = 40_000_000  # bytes, of a picture or a PDF
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # how a .doc or an .xls begins
# These are the names of a pack's attachment. The second marks a Swiss, or an evening with rounds
# played, so that any other pack can be replaced without being opened.
ATTACHED_MOVEMENT = "movesmith-movement.json"
ATTACHED_EVENT_IN_PLAY = "movesmith-event-in-play.json"
# A web page that declares one of these is really in UTF-8 or cp1252, as browsers know.
_NOT_MEANT = ("iso-8859-1", "latin1", "utf-16")
# Matches `{"name": ...`, `{}` and `[{...`, but not a line of text such as `[1] Table 1`.
_START_OF_JSON = re.compile(r"\s*(\{\s*(\"|\}|$)|\[\s*[\[{\]])")


def read_bytes(path: Path) -> bytes:
    """Return a file's content. Raise InputError if it cannot be read, or is too large."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
            if len(content) > LARGEST_FILE:
                content += file.read(LARGEST_SCAN - LARGEST_FILE)
    except (OSError, ValueError) as error:
        why = "this is a folder, not a file" if path.is_dir() else cause_of(error)
        raise InputError(f"{why}. Check the name and the folder.") from None
    require_small_enough(content)
    return content


def require_small_enough(content: bytes) -> None:
    """Raise InputError if a file is too large. A photograph or a scan may be larger than most."""
    if is_picture(content) or is_pdf(content):
        if len(content) > LARGEST_SCAN:
            raise InputError(
                f"the file is over {LARGEST_SCAN // 10**6} MB. Save a smaller copy of it."
            )
    elif len(content) > LARGEST_FILE:
        raise InputError(TOO_LARGE)


def is_picture(content: bytes) -> bool:
    """Tell whether it is a JPEG or a PNG."""
    return content.startswith((b"\xff\xd8\xff", b"\x89PNG"))


def is_zipped(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:20]


def has_attachments(content: bytes) -> bool:
    """Tell whether it is a PDF with a file inside. What heads such a file is never compressed."""
    return is_pdf(content) and b"/EmbeddedFile" in content


def is_packed(content: bytes) -> bool:
    """Tell whether it is an Office file or a PDF, which must be unpacked to be read."""
    return is_zipped(content) or content.startswith(OLD_OFFICE) or is_pdf(content)


def decode(content: bytes, encoding: str | None = None) -> str:
    """Return a file's text: in `encoding`, as a web page declares, or in Unicode or cp1252."""
    if not content or (content.isascii() and b"\0" not in content and not encoding):
        return content.decode("ascii")  # There is nothing to decode, and bs4 is slow to load.
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if encoding:
        expected = [require_encoding(encoding)]
    elif 10 * content.count(0) > len(content):  # UTF-16 need not have a byte-order mark.
        expected = ["utf-16-le" if content.index(0) % 2 else "utf-16-be"]
    else:
        declared = EncodingDetector.find_declared_encoding(content, is_html=True)
        expected = [declared or "utf-8", "utf-8", "cp1252"]
    excluded = [name for name in _NOT_MEANT if name not in expected[-1:]]
    decoded = UnicodeDammit(content, user_encodings=expected, exclude_encodings=excluded)
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise InputError(
            "this is not a text file. Copy the words out of it, and save them as text."
        )
    allowed = map(decoded.find_codec, [*expected, decoded.detector.sniffed_encoding or ""])
    if decoded.original_encoding not in allowed:  # The library has only guessed.
        template = "its letters are not in {}. Save it as UTF-8, or give its code page with {}."
        raise InputError(say(template, encoding or "UTF-8 or Windows-1252", Mention("encoding")))
    return text


def require_encoding(name: str) -> str:
    """Return the encoding's usual spelling. Raise InputError if there is no such encoding."""
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, TypeError, ValueError):
        template = "{} must name a code page, such as cp1250 or shift_jis, not {!r:.40}."
        raise InputError(say(template, Mention("encoding"), name)) from None


def require_writable(path: Path) -> None:
    """Raise InputError if the path cannot be written, so that no search is made in vain."""
    with place(f"cannot write {path}"):
        try:
            if path.is_dir():
                raise InputError("it is a folder. Add a file name.")
            if not path.parent.is_dir():
                raise InputError(f"there is no folder {path.parent}. Make it first.")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise InputError("permission denied. Choose another place.")
        except OSError as error:
            raise InputError(f"{cause_of(error)}. Choose another name.") from None


def write_file(path: Path, content: bytes) -> None:
    """Write all of `content`, or else raise InputError and leave any old file as it was."""
    require_writable(path)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
            path.write_bytes(content)
        else:
            replace_atomically(path.resolve(), content)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {cause_of(error)}. Nothing was changed: close the file if "
            "another program has it open, or choose another place."
        ) from None


def replace_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that it is either the old one or all of the new one."""
    draft = path.with_name(f".movesmith-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def cause_of(error: Exception) -> str:
    """Return the system's reason for an error, such as "permission denied"."""
    return str(getattr(error, "strerror", None) or error).lower()


def is_json(text: str) -> bool:
    """Tell whether the text is meant as JSON, even if it is damaged."""
    return '"format_version"' in text or bool(_START_OF_JSON.match(text))
