"""Read the files that a form has uploaded."""

from werkzeug.datastructures import FileStorage

from movesmith._entry_lists import text_for_a_box
from movesmith._web.forms import require_layout
from movesmith.formats.files import LARGEST_SCAN, require_small_enough
from movesmith.formats.room_file import read_room
from movesmith.models.errors import place
from movesmith.models.room import layout_of_points

LONGEST_NAME = 120


def read_upload(file: FileStorage) -> tuple[str, bytes]:
    """Return the name that the browser gave the file, and its content."""
    content = file.read(LARGEST_SCAN + 1)
    require_small_enough(content)
    return (file.filename or "")[-LONGEST_NAME:], content


def read_sheet_upload(file: FileStorage) -> str:
    """Return the text of a list or a workbook."""
    name, content = read_upload(file)
    with place(name):
        return text_for_a_box(content)


def read_room_upload(file: FileStorage) -> str:
    """Return the room in a file of tables, as a list such as at:0,0/1,0."""
    name, content = read_upload(file)
    with place(name):
        return require_layout(layout_of_points(read_room(content)))
