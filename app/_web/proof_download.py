"""The download of the proof that a request is impossible, as one zip file."""

from collections.abc import Iterator
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

import movesmith
from movesmith._web.addresses import find_job
from movesmith._web.downloads import attachment
from movesmith._web.questions import PRINTING_SECONDS, Design
from movesmith._web.server_state import state
from movesmith.models.errors import InputError
from movesmith.models.messages import say
from movesmith.models.request import Progress

FILE_NAME = "proof.zip"
NOT_COMPLETE = "This proof is not complete."

pages = Blueprint("proofs", __name__)


class ZippedProof(NamedTuple):
    """This asks a design's question again, for its proof. A saved answer holds only words."""

    design: Design

    @property
    def is_search(self) -> bool:
        return False

    @property
    def seconds(self) -> float:
        return 2 * self.design.seconds + PRINTING_SECONDS

    def answers(self, progress: Progress) -> Iterator[tuple[bytes, tuple[str, ...]]]:
        """Yield the zip file's content, with the sentences on any gaps in the proof."""
        request, searching = self.design.parse()
        if wishes := self.design.numbered_wishes():
            request = wishes.request
        content = BytesIO()
        with TemporaryDirectory() as folder, ZipFile(content, "w", ZIP_DEFLATED) as archive:
            outcome = movesmith.design(
                request, **asdict(searching), progress=progress, proof=folder
            )
            if not (outcome.proof and outcome.proof.files):
                template = (
                    "this time the search did not prove it impossible. Try a longer {time_limit}."
                )
                raise InputError(say(template))
            for name in outcome.proof.files:
                archive.write(Path(folder, name), name)
        yield content.getvalue(), outcome.proof.gaps


@pages.post("/jobs/<key>/proof")
def download(key: str) -> ResponseReturnValue:
    """Send the proof, with a notice of any gaps in it."""
    asked = find_job(key)
    is_impossible = asked.answer and asked.answer.status == "impossible"
    if not (isinstance(asked.question, Design) and is_impossible):
        abort(404)
    job = state().jobs.export(ZippedProof(asked.question))
    if job.problem:
        raise InputError(job.problem)
    content, gaps = job.answer
    notices = [NOT_COMPLETE, *gaps] if gaps else []
    return attachment(content, FILE_NAME, notices)
