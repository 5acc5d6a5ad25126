"""A test module imports this fixture so that its packed files need no child process each.

test_sources.py reads each kind of packed file in a real one.
"""

import pytest

from movesmith.formats.sources import sandbox


@pytest.fixture(autouse=True)
def packed_files_in_process(monkeypatch):
    monkeypatch.setattr(sandbox, "pages_of_packed", sandbox._read_pages)
    monkeypatch.setattr(sandbox, "attachments_of_pdf", sandbox.attachments_of)
