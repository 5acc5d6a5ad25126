"""Start, save and find again the jobs of every evening, and limit how many run at once."""

import re
import secrets
import threading
import time
from collections import OrderedDict
from contextlib import suppress

from msgspec import Struct, field

from movesmith._web.data_folder import DataFolder, UnreadableError
from movesmith._web.evening_store import EveningStore
from movesmith._web.fields import page_sentence
from movesmith._web.job import Job, Question
from movesmith._web.questions import Check, Design, Repair, Replan, SwissDraw
from movesmith._web.replies import Reply
from movesmith._web.saved_evening import CANCELLED, EVENING_KEY, FAILED, Stage
from movesmith._web.tonight.game import now
from movesmith.models.errors import InputError
from movesmith.models.messages import Mention, joined, options_in

MOST_AT_ONCE = 3  # searches; and as many again of other jobs
MOST_IN_MEMORY = 20  # jobs that have ended
UNWATCHED_SECONDS = 5.0  # without a look, after which a search gives way to a new one
JOB_KEY = re.compile(rf"{EVENING_KEY.pattern}\.[0-9a-f]{{8}}")  # 2026-12-30-099aeb05e69b.d6a8cb27

AnyQuestion = Design | Check | Repair | Replan | SwissDraw


class BusyError(InputError):
    """There is no room for another job."""


class SavedJob(Struct, omit_defaults=True):
    """This is the record in a job's file."""

    question: AnyQuestion
    answer: Reply | None = None
    finished: bool = False
    cancelled: bool = False
    problem: str = ""
    boxes: list[str] = field(default_factory=list)  # that the problem names


def evening_key_of(job_key: str) -> str:
    return job_key.partition(".")[0]


def question_in(job: Job) -> AnyQuestion:
    """Return the question of a job that is a stage, as any is that has been found by its key."""
    assert isinstance(job.question, AnyQuestion)
    return job.question


def job_file(key: str) -> str:
    """Return where a job is saved, within the data folder."""
    return f"evenings/{key.replace('.', '/')}.json"


class JobStore:
    """The store has running and recent jobs in memory, and reads any other from its file."""

    def __init__(self, folder: DataFolder, evenings: EveningStore) -> None:
        self._folder = folder
        self._evenings = evenings
        self._in_memory: OrderedDict[str, Job] = OrderedDict()  # the last to be wanted comes last
        self.lock = threading.RLock()  # taken before the folder's, never after

    def begin(
        self,
        evening_key: str,
        question: AnyQuestion,
        source: tuple[str, int] = ("", 0),
        answer: Reply | None = None,
    ) -> Job:
        """Start a job as the evening's next stage. Given its `answer`, there is nothing to run.

        `source` is the movement that it repairs or re-plans, as a stage's key and an index.
        """
        job = Job(f"{evening_key}.{secrets.token_hex(4)}", question, self._save)
        if answer:
            job.answer = answer
            job.finished = True
        request = question.values if isinstance(question, Design) else None
        with self.lock:
            self._make_way_for(job)
            with self._evenings.editing(evening_key) as evening:
                self._folder.write(job_file(job.key), SavedJob(question))
                stage = Stage(job.key, question.about, request, *source, begun_at=now())
                evening.stages.append(stage)
            if answer:
                self._save(job)
            return self._add(job)

    def export(self, question: Question) -> Job:
        """Make a file to download, and return the job when it has ended. It is not saved."""
        job = Job(secrets.token_hex(), question, lambda _: None)
        with self.lock:
            self._make_way_for(job)
            self._add(job)
        job.wait()
        with self.lock:
            self._in_memory.pop(job.key, None)
        return job

    def get(self, key: str) -> Job | None:
        """Return the job with this key. One that was saved unfinished starts again."""
        with self.lock:
            if job := self._in_memory.get(key):
                self._in_memory.move_to_end(key)
                job.looked_at = time.monotonic()
                return job
            job = self._load(key)
            if not job:
                return None
            self._make_way_for(job)
            return self._add(job)

    def resume(self) -> None:
        """Start tonight's unfinished jobs again. Any other starts when its page is opened."""
        stages = [stage for evening in self._evenings.of_today() for stage in evening.stages]
        for stage in stages:
            if not stage.result:
                with suppress(InputError):
                    self.get(stage.key)

    def running(self, *, searches: bool) -> list[Job]:
        """Return the running searches, or else the other running jobs."""
        with self.lock:
            jobs = self._in_memory.values()
            return [job for job in jobs if job.running and job.question.is_search == searches]

    def abandon(self, evening_key: str = "") -> None:
        """Stop and forget that evening's jobs, or all of them."""
        with self.lock:
            for key in list(self._in_memory):
                if key.startswith(evening_key):
                    self._in_memory.pop(key).abandon()

    def _make_way_for(self, job: Job) -> None:
        """If too many are running, cancel a search that nobody is watching, or raise BusyError."""
        is_search = job.question.is_search
        rivals = self.running(searches=is_search)
        if job.finished or len(rivals) < MOST_AT_ONCE:
            return
        least_watched = min(rivals, key=lambda rival: rival.looked_at)
        if not is_search or time.monotonic() - least_watched.looked_at < UNWATCHED_SECONDS:
            what = "searches are running" if is_search else "files are in hand"
            raise BusyError(f"{MOST_AT_ONCE} {what} already. Try again when one has ended.")
        least_watched.cancel()

    def _add(self, job: Job) -> Job:
        """Start the job unless it is finished, and keep it in memory in place of the oldest."""
        if not job.finished:
            job.start()
        ended = [other for other in self._in_memory.values() if not other.running]
        for old in ended[:-MOST_IN_MEMORY]:
            del self._in_memory[old.key]
        self._in_memory[job.key] = job
        return job

    def _load(self, key: str) -> Job | None:
        saved = self._folder.read(job_file(key), SavedJob) if JOB_KEY.fullmatch(key) else None
        if not saved:
            return None
        job = Job(key, saved.question, self._save)
        job.answer = saved.answer
        job.cancelled = saved.cancelled
        job.finished = saved.finished
        if saved.problem:  # the page leaves an aside out of the text, but still marks its box
            boxes = (Mention(name, aside=True) for name in saved.boxes)
            job.problem = joined([saved.problem, *boxes], "")
        return job

    def _save(self, job: Job) -> None:
        answer: Reply | None = job.answer
        proposals = answer.proposals if answer else []
        finished = job.finished or bool(proposals)  # so that a movement is never found twice
        saved = SavedJob(
            question_in(job),
            answer,
            finished,
            job.cancelled,
            problem=page_sentence(job.problem),
            boxes=options_in(job.problem),
        )
        self._folder.write(job_file(job.key), saved)
        with suppress(UnreadableError), self._evenings.editing(evening_key_of(job.key)) as evening:
            stage = evening.stage(job.key)
            if not stage or not finished:
                return
            stage.has_movement = bool(proposals)
            if proposals:
                stage.result = proposals[0].title
            elif answer:
                stage.result = answer.status
            else:
                stage.result = CANCELLED if job.cancelled else FAILED
