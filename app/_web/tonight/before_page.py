"""The screen before play, which has the turnout, the names and the limits beside their answer."""

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import find_job
from movesmith._web.answers import original_view
from movesmith._web.fields import LONGEST_SEARCH, SEARCH_OPTIONS
from movesmith._web.job_store import evening_key_of, question_in
from movesmith._web.questions import Design, Replan
from movesmith._web.saved_evening import SavedEvening, room_as_settings
from movesmith._web.server_state import state
from movesmith._web.stale_pages import ask_first, changes_typed
from movesmith._web.tonight.design_address import is_a_design_address, page_for_address
from movesmith._web.tonight.plan import put_in_force, start_again, use_request
from movesmith._web.tonight.requests import DESIGNED_BOXES, QUESTIONS, noun_for
from movesmith._web.tonight.screen import back_to, box_values, render_screen, screen_asked_for
from movesmith._web.tonight.steps import change_boxes, change_wishes, changing, game_of
from movesmith._web.tonight.wish_boxes import box_name, wish_values, with_choices
from movesmith._web.tonight.wishes import ChosenWish, next_id, wishes_in
from movesmith._web.uploads import read_room_upload, read_sheet_upload
from movesmith.models.words import listed

LONGER_SEARCH = 5  # times as long as one that ran out of time
SCREENS = "before.page", "files.page"  # that have boxes

pages = Blueprint("before", __name__)


@pages.get("/")
def page() -> ResponseReturnValue:
    if is_a_design_address():
        return page_for_address()
    return render_screen("before", screen_asked_for(), questions=QUESTIONS)


@pages.post("/evenings/<key>/settings")
def save(key: str) -> ResponseReturnValue:
    """Save the boxes that were changed on any screen. The script is told the new version."""
    with changing(key, as_shown=False) as evening:
        game = game_of(evening)
        version_before = game.version
        _take_what_was_typed(evening)
    if request.accept_mimetypes.best == "text/plain":
        return {"before": version_before, "after": game.version}
    screen = request.form.get("screen", "")
    return back_to(screen if screen in SCREENS else SCREENS[0], key)


def _take_what_was_typed(evening: SavedEvening) -> None:
    wishes = wishes_in(evening.settings())
    labels = dict.fromkeys(wish_values(wishes), "A part of that wish")
    changes = changes_typed(box_values(evening), labels, back=f"/?evening={evening.key}")
    others = {name: text for name, text in changes.items() if name not in labels}
    needs_a_design = not changes.keys().isdisjoint([*DESIGNED_BOXES, *labels])
    if needs_a_design:
        _ask_if_in_play(evening)
    chosen = [with_choices(each, changes) for each in wishes]
    if changed := [each for each in chosen if each not in wishes]:
        noun = noun_for(evening.settings())
        change_wishes(game_of(evening), listed(each.in_words(noun) for each in changed), chosen)
    if others:
        change_boxes(evening, others)
    if needs_a_design and game_of(evening).state.in_play:
        start_again(evening)


def _ask_if_in_play(evening: SavedEvening) -> None:
    if game_of(evening).state.in_play:
        question = "Play has begun, and that change needs a new movement."
        ask_first(question, "Start again from round 1", back=f"/?evening={evening.key}")


@pages.post("/evenings/<key>/wishes/<any(stay, away, apart, meet):kind>")
def add_wish(key: str, kind: str) -> ResponseReturnValue:
    """Add a sentence whose people are still to be chosen, and lead to its first choice."""
    with changing(key, as_shown=False) as evening:
        _take_what_was_typed(evening)
        wishes = wishes_in(evening.settings())
        new = ChosenWish(next_id(wishes), kind, first="1" if kind == "away" else "")
        change_wishes(game_of(evening), "Began a wish", [*wishes, new])
    return back_to("before.page", key, _anchor=box_name(new, "who"))


@pages.post("/evenings/<key>/wishes/<kind>/<int:number>/remove")
def remove_wish(key: str, kind: str, number: int) -> ResponseReturnValue:
    with changing(key, as_shown=False) as evening:
        _ask_if_in_play(evening)
        _take_what_was_typed(evening)
        game, wishes = game_of(evening), wishes_in(evening.settings())
        for wish in (each for each in wishes if (each.kind, each.id) == (kind, number)):
            what = f"Removed: {wish.in_words(noun_for(evening.settings()))}"
            change_wishes(game, what, [each for each in wishes if each != wish])
            if game.state.in_play:
                start_again(evening)
    return back_to("before.page", key, _anchor="add-stay")


@pages.post("/entry-list")
def text_of_entry_list() -> Response:
    """Send back an uploaded sheet as text, for a box of names."""
    return Response(read_sheet_upload(request.files["file"]), mimetype="text/plain")


@pages.post("/evenings/<key>/room")
def upload_room(key: str) -> ResponseReturnValue:
    room = read_room_upload(request.files["file"])
    with changing(key, as_shown=False) as evening:
        game_of(evening).begin_step("The room was taken from a file")
        game_of(evening).state.settings |= room_as_settings(room)
    return "", 204


@pages.post("/movements/<key>/<int:index>/use")
def use_movement(key: str, index: int) -> ResponseReturnValue:
    """Put in force one of the movements that this evening has had, such as an alternative."""
    job = find_job(key)
    original_view(job, index)  # which refuses an index that the answer lacks
    is_a_replan = isinstance(job.question, Replan)
    with changing(evening_key_of(key)) as evening:
        game = game_of(evening)
        if game.state.in_play and game.state.job != key and not is_a_replan:
            question = "Play has begun, and this puts aside anything that has happened since."
            ask_first(question, "Use this movement", back=f"/play?evening={evening.key}")
        game.begin_step(f"Chose {job.answer.proposals[index].title}")
        put_in_force(evening, job, index)
    return back_to("play.page" if is_a_replan else "before.page", evening.key)


@pages.post("/jobs/<key>/nearby/<int:number>")
def ask_nearby(key: str, number: int) -> ResponseReturnValue:
    """Change the limits to those of one of the nearest requests that work."""
    job = find_job(key)
    if not (job.answer and number < len(job.answer.nearby)):
        abort(404)
    other = job.answer.nearby[number]
    searching = {
        n: text
        for n, text in question_in(job).values.items()
        if n in (*SEARCH_OPTIONS, "no_library")
    }
    with changing(evening_key_of(key)) as evening:
        game_of(evening).begin_step(other.change)
        typed = evening.settings().get("turnout", "")
        counted = evening.settings().get("entrants", "")
        use_request(evening, searching | other.request)
        # The turnout stays as it was typed, which may be in tables, or left to the list of names.
        game_of(evening).state.settings |= {"turnout": typed} | (
            {"entrants": counted} if counted else {}
        )
    return back_to("before.page", evening.key)


@pages.post("/evenings/<key>/design-again")
def design_again(key: str) -> ResponseReturnValue:
    """Design for the settings as they are, whatever has been played, printed or given."""
    job = state().jobs.get(request.form.get("longer_than", ""))
    with changing(key) as evening:
        game = game_of(evening)
        game.begin_step("Started again from round 1" if game.state.in_play else "Designed again")
        start_again(evening)
        if "seed_again" in request.form:
            game.printed = ""
        if job and isinstance(job.question, Design):
            seconds = min(LONGER_SEARCH * job.question.seconds, LONGEST_SEARCH)
            game.state.settings["time_limit"] = f"{seconds:g}"
    return back_to("before.page", key)
