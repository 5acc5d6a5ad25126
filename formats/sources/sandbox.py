"""Open a packed file in a process of its own, which is stopped if it takes too long or too much.

A small PDF or archive can unpack to anything, and a compiled reader can abort.
"""

import io
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile

from movesmith.formats.files import is_zipped
from movesmith.formats.sources import office
from movesmith.formats.sources.pages import Page
from movesmith.models.errors import InputError, message_of

MOST_SECONDS = 60
MOST_MEMORY = 700_000_000  # bytes
PDF, WORD, WORKBOOK = "PDF", "Word document", "workbook"


def pages_of_packed(content: bytes, kind: str) -> list[Page]:
    import psutil

    deadline = time.monotonic() + MOST_SECONDS
    # Files, not pipes, so that neither side can block the watch.
    with TemporaryFile() as given, TemporaryFile() as answer:
        given.write(content)
        given.seek(0)
        child = psutil.Popen(
            [sys.executable, "-P", "-m", __name__, kind],
            stdin=given,
            stdout=answer,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        try:
            while child.poll() is None:
                with suppress(psutil.Error):  # it has just ended
                    used = sum(each.memory_info().rss for each in (child, *child.children()))
                    if used > MOST_MEMORY or time.monotonic() > deadline:
                        limit = (
                            f"{MOST_MEMORY // 10**6} MB"
                            if used > MOST_MEMORY
                            else f"{MOST_SECONDS} s"
                        )
                        raise InputError(
                            f"this {kind} takes over {limit} to read. {office.SMALLER}"
                        )
                time.sleep(0.01)
        finally:
            with suppress(psutil.Error):
                for each in (*child.children(), child):
                    each.kill()
                child.wait()
        answer.seek(0)
        pages = None if child.returncode else pickle.load(answer)
    if not isinstance(pages, list):
        also = f", or spans over {office.MOST_CELLS:,} cells" * (kind == WORKBOOK)
        raise InputError(pages or f"this is a {kind}, but it is damaged{also}. {office.SMALLER}")
    return pages


def _opened(content: bytes, kind: str) -> list[Page]:
    if kind == PDF:
        from movesmith.formats.sources.pdf_text import pdf_pages

        return pdf_pages(io.BytesIO(content))
    file = office.unpack(content) if is_zipped(content) else io.BytesIO(content)
    return office.word_pages(file) if kind == WORD else office.sheet_pages(file)


def _serve(kind: str) -> list[Page] | str:
    try:
        return _opened(sys.stdin.buffer.read(), kind)
    except InputError as error:
        return str(message_of(error))


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(_serve(sys.argv[1])))
