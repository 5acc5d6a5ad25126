"""`movesmith serve`, which starts the page and opens it in the browser."""

import threading
import webbrowser
from pathlib import Path

import click

import movesmith
from movesmith._cli.flags import flag
from movesmith._cli.input_file import unread_notices
from movesmith._cli.printing import notify
from movesmith.models.request import Request

USUAL_PORT = 8452  # fixed, so that bookmarks keep working


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    metavar="P",
    help=f"0 takes any free port.  [default: {USUAL_PORT}]",
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="This computer's address on the club's network, to use the page from a tablet.  "
    "[default: this computer only]",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where evenings and the club's settings are kept.  [default: your own data folder]",
)
@flag("library", Request)
def serve(
    port: int, host: str, no_browser: bool, data: Path | None, library: tuple[str, ...]
) -> int:
    """Design, check and print movements in your browser."""
    from movesmith._web.data_folder import require_folder, usual_folder
    from movesmith._web.folder_lock import AlreadyRunningError, FolderLock
    from movesmith._web.server import Server

    for path in library:  # so that a file which cannot be read is reported here, and at once
        notify(*unread_notices(path, movesmith.read_entries(path)))
    folder = require_folder(data) if data else usual_folder()
    with FolderLock(folder) as lock:
        try:
            listening = lock.take(host, [port])
        except AlreadyRunningError as running:
            if running.address and not no_browser:
                webbrowser.open(running.address)
            raise
        server = Server(listening, host, lock, library)
        click.echo(f"movesmith is at {server.address}")
        if not server.is_private:
            notify("Anybody on this network can use the page: it asks for no password.")
        notify(f"Evenings are saved in {folder}")
        notify(
            "Leave this window open while you use the page. Quit there, or Ctrl-C here, stops it."
        )
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()
    return 0
