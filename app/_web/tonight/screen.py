"""What every screen of an evening shows: its one state, as it is now."""

from dataclasses import dataclass
from zlib import crc32

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import cached_property  # functools' takes a lock, and can deadlock

from movesmith._pack.options import PARTS
from movesmith._web import fields
from movesmith._web.addresses import require_evening_key
from movesmith._web.answers import current_view, view_in
from movesmith._web.data_folder import UnreadableError
from movesmith._web.fields import PAPERWORK, Values
from movesmith._web.job import Job
from movesmith._web.movement_view import MovementView
from movesmith._web.replies import Reply
from movesmith._web.saved_evening import SavedEvening
from movesmith._web.server_state import state
from movesmith._web.tonight.game import Game
from movesmith._web.tonight.plan import library_files, up_to_date
from movesmith._web.tonight.requests import (
    DESIGNED_BOXES,
    FOR_A_FILE_TOO,
    LIMIT_BOXES,
    applies,
    counted_in,
    families_for_other_events,
)
from movesmith._web.tonight.roster import NAME_BOXES, club_list
from movesmith._web.tonight.steps import game_of, is_open, tonight
from movesmith._web.tonight.wish_boxes import WishBoxes, wish_values
from movesmith._web.tonight.wishes import wishes_in
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import WISH_KINDS
from movesmith.models.messages import options_in
from movesmith.models.movement import entrant_name, session_rounds
from movesmith.models.request import TURNOUTS
from movesmith.models.shape import shape_for
from movesmith.models.wishes import Who

BOXES = ["turnout", "entrants", *NAME_BOXES, *LIMIT_BOXES, *PAPERWORK, "parts"]


@dataclass(frozen=True)
class Screen:
    """A Screen has an evening with its plan in force, or with the reason why it has none."""

    evening: SavedEvening
    job: Job | None  # of the plan in force
    running: bool
    answer: Reply | None
    view: MovementView | None
    problem: str
    can_be_designed_again: bool = False  # since no box is to blame for the problem

    @property
    def game(self) -> Game:
        return game_of(self.evening)

    @cached_property
    def is_open(self) -> bool:
        return is_open(self.evening)

    @property
    def is_tonights(self) -> bool:
        return self.is_open and not self.game.is_aside

    @cached_property
    def values(self) -> Values:
        return box_values(self.evening)

    @cached_property
    def wishes(self) -> WishBoxes:
        return WishBoxes(self.evening.settings(), self.view.movement if self.view else None)

    @property
    def wishes_not_kept(self) -> list[str]:
        """These say which wishes the movement was made without, and why."""
        if self.game.state.in_play or self.game.state.is_given:
            return []
        return list(self.wishes.cautions(self.answer.left_out if self.answer else []))

    @property
    def numbers_exchanged(self) -> list[str]:
        """These say who has each number that changed hands for a wish, as in 'EW 7 is Ann'."""
        if not (self.view and self.answer) or self.game.state.in_play:
            return []
        movement = self.view.movement
        return [
            f"{entrant_name(movement, each)} is {each.name}"
            for each in movement.entrants
            if each.name and str(Who.of(each)) in self.answer.exchanged
        ]

    @property
    def hidden(self) -> list[str]:
        """These are the boxes that do not bear on this event."""
        names = [name for name in LIMIT_BOXES if not applies(name, self.values)]
        if self.game.state.is_given:
            names += [name for name in LIMIT_BOXES if name not in FOR_A_FILE_TOO]
        if not library_files():
            names.append("no_library")
        if not (self.values["ticked"] or _club_list_suits(self.evening.settings())):
            names.append("ticked")
        return names

    @property
    def unoffered(self) -> dict[str, list[str]]:
        """These are the choices, in each list box, that are for another kind of event."""
        return {"movement": families_for_other_events(self.values)}

    @property
    def session(self) -> int:
        """This is the session that is being played, or 0 if the event has only one."""
        if not self.view or self.view.movement.sessions == 1:
            return 0
        sessions = session_rounds(self.view.movement)
        number = self.game.clock.round if self.game.state.in_play else 1
        return next((n for n, rounds in sessions.items() if number in rounds), len(sessions))

    @property
    def session_shown(self) -> int:
        """This is the session that the address asks for, or else the one being played."""
        asked = request.args.get("session", self.session, type=int)
        sessions = self.view.movement.sessions if self.view else 0
        return asked if self.session and 1 <= asked <= sessions else self.session

    @property
    def locked(self) -> list[str]:
        """These are the boxes that cannot be changed now."""
        if not self.is_open:
            return [*BOXES, *self.wishes.boxes]
        return [*DESIGNED_BOXES, *self.wishes.boxes] if self.game.state.in_play else []

    @property
    def wrong(self) -> list[str]:
        """These are the boxes that a problem names."""
        problems = [self.problem, *(self.view.problems if self.view else ())]
        named = [name for each in problems for name in options_in(each)]
        named = ["wishes" if name in WISH_KINDS else name for name in named]
        return ["turnout" if n in TURNOUTS else "names" if n == "entrants" else n for n in named]

    @property
    def is_not_as_printed(self) -> bool:
        """This says whether the last pack that was made is for other seatings."""
        printed = self.game.printed
        if not (printed and self.view) or printed == self.game.state.plan:
            return False
        key, _, choice = printed.partition("/")
        try:
            job = state().jobs.get(key)
            return (
                not job
                or current_view(key, int(choice)).movement.seatings != self.view.movement.seatings
            )
        except UnreadableError:
            return True

    @property
    def paper_checksum(self) -> int:
        """This changes with whatever a pack shows besides the seatings."""
        if not self.view:
            return 0
        movement = self.view.movement
        names = [each.name for each in movement.entrants]
        return crc32(ascii((names, movement.breaks, movement.clock, movement.room)).encode("ascii"))

    @property
    def stamp(self) -> str:
        """This changes whenever the screen would, so that an open page can ask if it has."""
        saved_at = self.evening.changed_at if self.game.version else None
        club = sorted(self.evening.club_settings.items())
        at_work = self.running, self.game.replanning
        shown = saved_at, club, at_work, self.is_open, self.problem, state().folder.problem
        return str(crc32(ascii(shown).encode("ascii")))

    def said_of(self, boxes: tuple[str, ...]) -> list[str]:
        """Return each of these boxes that is filled in, with its value."""
        shown = [name for name in boxes if name not in self.hidden]
        said = [fields.labelled_value(n, self.values[n]) for n in shown if self.values.get(n)]
        return [*self.wishes.sentences, *said] if "wishes" in shown else said

    def link(self, route: str, **parameters: str | int) -> str:
        """Return the address of another screen of this evening."""
        if not self.is_tonights:
            parameters["evening"] = self.evening.key
        return url_for(route, **parameters)  # type: ignore[arg-type]


def _club_list_suits(settings: Values) -> bool:
    """Say whether the club's list might be of tonight's kind. Its pairs are no use for teams."""
    try:
        kind = club_list(settings).kind
    except InputError:
        return True
    return kind is None or shape_for(kind).plural == counted_in(settings).replace("tables", "pairs")


def box_values(evening: SavedEvening) -> Values:
    """Return what each of the evening's boxes holds."""
    settings = evening.settings()
    values = {name: settings.get(name, "") for name in BOXES}
    # Fixtures are printed for a league alone, unless the director has chosen the parts.
    usual = [part for part in PARTS if part != "fixtures"]
    values["parts"] = "\n".join(settings["parts"].split() if "parts" in settings else usual)
    if values["movement"] in families_for_other_events(settings):
        values["movement"] = ""
    del values["wishes"]  # which have boxes of their own
    return values | {"entrants": counted_in(settings)} | wish_values(wishes_in(settings))


def screen_of(key: str, *, wait: bool = True) -> Screen:
    """Return the screen for an evening, once its plan has been brought up to date."""
    try:
        evening, problem = up_to_date(require_evening_key(key), wait=wait)
        job = state().jobs.get(game_of(evening).state.job)
        # The job may end at any moment. In this order, one that is not running has its answer.
        running = bool(job and job.running)
        answer = job.answer if job and not problem else None
        view = None
        if job and answer and answer.proposals:
            evening, problem = up_to_date(key, wait=False)
            if problem or game_of(evening).state.job != job.key:  # by a change made meanwhile
                return screen_of(key, wait=wait)
            view = view_in(evening, job, game_of(evening).state.choice)
    except UnreadableError as error:
        # If only an answer's file is damaged, the evening can go on with another.
        evening = state().evenings.get(key)
        if not evening.game:
            raise
        return Screen(evening, None, False, None, None, message_of(error), is_open(evening))
    if job and job.problem and not problem:
        return Screen(evening, job, running, answer, view, job.problem, is_open(evening))
    return Screen(evening, job, running, answer, view, problem)


def screen_asked_for() -> Screen:
    """Return the screen of the evening that the address names, or else of tonight's."""
    return screen_of(request.args.get("evening") or tonight().key)


def render_screen(template: str, screen: Screen, **context: object) -> ResponseReturnValue:
    """Return the page, or nothing if an open page has asked for news and there is none."""
    if request.args.get("since") == screen.stamp and not screen.running:
        return "", 204
    page = render_template(
        f"tonight/{template}.html",
        screen=screen,
        evening=screen.evening,
        game=screen.game,
        job=screen.job,
        index=screen.game.state.choice,
        answer=screen.answer,
        view=screen.view,
        **context,
    )
    return page, 400 if screen.problem and "since" not in request.args else 200


def back_to(route: str, key: str, **parameters: str | int) -> ResponseReturnValue:
    """Lead from a form to one of its evening's screens."""
    if tonight().key != key:
        parameters["evening"] = key
    return redirect(url_for(route, **parameters), 303)  # type: ignore[arg-type]
