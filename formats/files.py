"""Files in and out: the only place that touches the disk."""

import os
import re
from pathlib import Path

from movesmith.models.errors import InputError, place

LARGEST_FILE = 5_000_000  # bytes; twenty times a whole library of movements
TOO_LARGE = f"the file is over {LARGEST_FILE // 10**6} MB. Save the movement by itself."
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
NARROW, WIDE = ["utf_8", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be"]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        why = "this is a folder, not a file" if path.is_dir() else _why(error)
        raise InputError(f"{why}. Check the name and the folder.") from None
    if len(content) > LARGEST_FILE:
        raise InputError(TOO_LARGE)
    return content


def is_zipped(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    if content.startswith(OLD_OFFICE):
        raise InputError("this is an old Office file, or a locked one. Save it as .xlsx or text.")
    # Digits in UTF-16 hold zero bytes. Without any, rows of numbers could pass for Chinese.
    match = from_bytes(content, cp_isolation=WIDE if 0 in content else NARROW, threshold=1.0).best()
    text = "\0" if match is None else str(match)
    if "\0" in text or text.startswith("%PDF"):
        raise InputError(
            "this is not a text file. Copy the movement out of it and save it as text."
        )
    return text


def require_writable(path: Path) -> None:
    """Fail now, not after a minute's search."""
    with place(f"cannot write {path}"):
        try:
            if path.is_dir():
                raise InputError("it is a folder. Add a file name.")
            if not path.parent.is_dir():
                raise InputError(f"there is no folder {path.parent}. Make it first.")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise InputError("permission denied. Choose another place.")
        except OSError as error:
            raise InputError(f"{_why(error)}. Choose another name.") from None


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that it is either the old one or all of the new one."""
    require_writable(path)
    target = path.resolve()
    draft = target.with_name(f".movesmith-{os.urandom(4).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
            path.write_bytes(content)
            return
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {_why(error)}. Nothing was changed: close the file if another "
            "program has it open, or choose another place."
        ) from None


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def is_json(text: str) -> bool:
    return '"format_version"' in text or bool(re.match(r"\s*(\{\s*(\"|\}|$)|\[\s*[\[{\]])", text))
