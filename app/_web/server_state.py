"""Everything that outlasts a request: the data folder, the club, its evenings and their jobs."""

from collections.abc import Sequence
from threading import Event

from flask import current_app

from movesmith._web.club import Club
from movesmith._web.data_folder import DataFolder
from movesmith._web.evening_store import EveningStore
from movesmith._web.job_store import JobStore


class ServerState:
    """There is one ServerState for a running server. Routes reach it through `state()`."""

    def __init__(self, folder: DataFolder, library: Sequence[str] = ()) -> None:
        self.folder = folder
        self.library = library  # the files named on the command line, besides the club's
        self.club = Club(folder)
        self.evenings = EveningStore(folder, self.club)
        self.jobs = JobStore(folder, self.evenings)
        self.quitting = Event()


def state() -> ServerState:
    """Return the state of the server that is answering this request."""
    current: ServerState = current_app.extensions["state"]
    return current
