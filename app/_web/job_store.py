"""The questions of every evening, with their answers: saved as they are made, and read again."""

import re
import secrets
import threading
import time
from collections import OrderedDict
from contextlib import suppress

from msgspec import Struct, field

from movesmith._web.data_folder import DataFolder, UnreadableError
from movesmith._web.fields import opening
from movesmith._web.job import Job
from movesmith._web.questions import Check, Design, Export, Repair, Replan, SwissDraw
from movesmith._web.replies import Reply
from movesmith._web.saved_evening import NIGHT_KEY, Nights, Stage, now
from movesmith.models.errors import InputError
from movesmith.models.messages import Mention, joined, options_in

MOST_AT_ONCE = 3  # searches; and as many again of other jobs
MOST_HELD = 20  # in memory
FORGOTTEN = 5.0  # seconds without a look, after which a search gives way to a new one
JOB_KEY = re.compile(rf"{NIGHT_KEY.pattern}\.[0-9a-f]{{8}}")

AnyQuestion = Design | Check | Repair | Replan | SwissDraw


class BusyError(InputError):
    """There is no room for another job."""


class SavedJob(Struct, omit_defaults=True):
    question: AnyQuestion
    answer: Reply | None = None
    finished: bool = False
    cancelled: bool = False
    problem: str = ""
    boxes: list[str] = field(default_factory=list)  # that the problem names


def night_of(key: str) -> str:
    return key.partition(".")[0]


def file_of(key: str) -> str:
    return f"evenings/{key.replace('.', '/')}.json"


class Jobs:
    def __init__(self, folder: DataFolder, nights: Nights) -> None:
        self._folder, self._nights = folder, nights
        self._held: OrderedDict[str, Job] = OrderedDict()
        self.lock = threading.RLock()  # taken before the folder's, never after

    def begin(
        self, night: str, question: AnyQuestion, source: str = "", answer: Reply | None = None
    ) -> Job:
        """As the next stage of that evening. Given its `answer`, there is nothing to work out."""
        job = Job(f"{night}.{secrets.token_hex(4)}", question, self._keep)
        job.answer, job.finished = answer, bool(answer)
        request = question.values if isinstance(question, Design) else None
        with self.lock:
            self._make_way_for(job)
            with self._nights.editing(night) as evening:
                self._folder.write(file_of(job.key), SavedJob(question))
                stage = Stage(job.key, question.about, request, source, begun=now())
                if earlier := evening.stage(source):
                    stage.source_choice = earlier.chosen
                    stage.printing = earlier.printing | {"resume": ""}
                evening.stages.append(stage)
                evening.in_play |= isinstance(question, Replan | SwissDraw)
            if answer:
                self._keep(job)
            return self._hold(job)

    def export(self, question: Export) -> Job:
        """When it has ended."""
        job = Job(secrets.token_hex(), question, lambda _: None)
        with self.lock:
            self._make_way_for(job)
            self._hold(job)
        job.wait()
        with self.lock:
            self._held.pop(job.key, None)
        return job

    def get(self, key: str) -> Job | None:
        """One that was saved unfinished starts again."""
        with self.lock:
            if job := self._held.get(key):
                self._held.move_to_end(key)
                job.looked_at = time.monotonic()
                return job
            if not (saved := JOB_KEY.fullmatch(key) and self._folder.read(file_of(key), SavedJob)):
                return None
            job = Job(key, saved.question, self._keep)
            job.answer, job.cancelled, job.finished = saved.answer, saved.cancelled, saved.finished
            marks = (Mention(each, aside=True) for each in saved.boxes)
            job.problem = saved.problem and joined([saved.problem, *marks], "")
            self._make_way_for(job)
            return self._hold(job)

    def resume(self) -> None:
        """Tonight's unfinished work. Any other starts when its page is opened."""
        for stage in [e for night in self._nights.tonights() for e in night.stages if not e.result]:
            with suppress(InputError):
                self.get(stage.key)

    def running(self, *, searches: bool) -> list[Job]:
        with self.lock:
            jobs = self._held.values()
            return [job for job in jobs if job.running and job.question.is_search == searches]

    def abandon(self, night: str = "") -> None:
        """Those of that evening, or all."""
        with self.lock:
            for key in [each for each in self._held if each.startswith(night)]:
                self._held.pop(key).abandon()

    def _make_way_for(self, job: Job) -> None:
        is_search = job.question.is_search
        if job.finished or len(rivals := self.running(searches=is_search)) < MOST_AT_ONCE:
            return
        oldest = min(rivals, key=lambda each: each.looked_at)
        if not is_search or time.monotonic() - oldest.looked_at < FORGOTTEN:
            what = "searches are running" if is_search else "files are in hand"
            raise BusyError(f"{MOST_AT_ONCE} {what} already. Try again when one has ended.")
        oldest.cancel()

    def _hold(self, job: Job) -> Job:
        if not job.finished:
            job.start()
        for old in [each for each in self._held.values() if not each.running][:-MOST_HELD]:
            del self._held[old.key]
        self._held[job.key] = job
        return job

    def _keep(self, job: Job) -> None:
        assert isinstance(job.question, AnyQuestion)
        answer: Reply | None = job.answer
        proposals = answer.proposals if answer else []
        finished = job.finished or bool(proposals)  # so that a movement is never found twice
        problem = opening(job.problem), options_in(job.problem)
        saved = SavedJob(job.question, answer, finished, job.cancelled, *problem)
        self._folder.write(file_of(job.key), saved)
        with suppress(UnreadableError), self._nights.editing(night_of(job.key)) as night:
            if (stage := night.stage(job.key)) and finished:
                refusal = answer.status if answer else "cancelled" if job.cancelled else "not done"
                stage.result = proposals[stage.chosen].title if proposals else refusal
                stage.has_movement = bool(proposals)
