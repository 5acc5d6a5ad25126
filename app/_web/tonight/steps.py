"""Every change to an evening's game is made through here, so that none is made from an old page."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import request

from movesmith._web import fields
from movesmith._web.addresses import require_evening_key
from movesmith._web.fields import Values
from movesmith._web.saved_evening import SavedEvening, first_key_of_today, new_evening_key
from movesmith._web.server_state import state
from movesmith._web.stale_pages import ask_first
from movesmith._web.tonight.game import Game, now
from movesmith._web.tonight.requests import counted_in
from movesmith._web.tonight.roster import NAME_BOXES, rows_in
from movesmith._web.tonight.wishes import ChosenWish, follow_corrections, with_wishes
from movesmith.models.errors import InputError
from movesmith.models.words import count, listed

MOST_TO_FOLLOW = 2  # names that come or go at once; with more, the list is being replaced
LONGEST_VALUE = 60  # characters of a box that the history shows
LONGEST_SLIP = 3  # characters that can be rubbed out of the names without making a new step


def tonight() -> SavedEvening:
    """Return tonight's evening. If there is none yet it is a new one, which is not saved."""
    evenings = state().evenings
    if evening := evenings.tonight():
        return evening
    try:
        is_taken = evenings.find(first_key_of_today()) is not None
    except InputError:  # its file is damaged, and is left as it is
        is_taken = True
    return with_a_game(evenings.get(new_evening_key() if is_taken else first_key_of_today()))


def with_a_game(evening: SavedEvening) -> SavedEvening:
    evening.game = evening.game or Game()
    return evening


def game_of(evening: SavedEvening) -> Game:
    assert evening.game
    return evening.game


def is_open(evening: SavedEvening) -> bool:
    """Say whether an evening can be changed without asking. One that is over is only shown."""
    if not evening.is_of_today:
        return False
    if game_of(evening).is_aside:
        return True
    current = state().evenings.tonight()
    return current.key == evening.key if current else evening.key[:10] == first_key_of_today()[:10]


def take_up(evening: SavedEvening) -> None:
    """Make this tonight's evening."""
    game = game_of(evening)
    game.taken_up_at = game.used_at = now()
    game.is_aside = False


@contextmanager
def changing(key: str, *, as_shown: bool = True) -> Iterator[SavedEvening]:
    """Yield an evening for this request to change, and then save it.

    The director is asked first if the evening is over. With `as_shown`, they are also asked if it
    has changed since the page with the form was made.
    """
    with state().evenings.editing(require_evening_key(key)) as evening:
        game = game_of(with_a_game(evening))
        if not is_open(evening):
            ask_first(
                "That page shows an evening that is no longer tonight's.",
                "Make it tonight's evening, and change it",
                back=f"/?evening={key}",
            )
            take_up(evening)
        if as_shown and request.form.get("version", str(game.version)) != str(game.version):
            ask_first(
                f"The evening has changed since that page was opened. {_last_change(game)}",
                "Go ahead all the same",
                back=f"/?evening={key}",
            )
        yield evening
        game.used_at = now()


def _last_change(game: Game) -> str:
    if game.undone and not (game.steps and game.steps[-1].at > game.undone[-1].at):
        return f"This was undone: {game.undone[-1].what}."
    return f"The last change was this: {game.steps[-1].what}." if game.steps else ""


def change_boxes(evening: SavedEvening, changes: Values) -> None:
    """Take what was typed as the evening's next step. What makes no sense is kept, to be mended."""
    game, before = game_of(evening), evening.settings()
    if not all(_goes_on_typing(name, before.get(name, ""), changes[name]) for name in changes):
        end_step(game)
    game.begin_step(_in_words(changes), sorted(changes))
    for name, text in changes.items():
        # A box that is put back to the club's value follows the club again. But with no part
        # ticked, the club's value would tick them all.
        if text == evening.club_settings.get(name, "") and name not in ("entrants", "parts"):
            game.state.settings.pop(name, None)
        else:
            game.state.settings[name] = text
    if not changes.keys().isdisjoint(NAME_BOXES):
        with suppress(InputError):  # the names cannot be read
            old, new = ([row.name for row in rows_in(e)] for e in (before, evening.settings()))
            follow_corrections(game.state, old, new)
    is_named = not changes.keys().isdisjoint(NAME_BOXES) and "turnout" not in changes
    if is_named and not (game.state.in_play or game.state.is_given):
        _let_the_turnout_follow(evening, before)


def change_wishes(game: Game, what: str, wishes: list[ChosenWish]) -> None:
    """Take a step after which the evening has these wishes."""
    game.begin_step(what)
    game.state.settings = with_wishes(game.state.settings, wishes)


def end_step(game: Game) -> None:
    """Have Undo stop at the present state, even if the same box is changed again at once."""
    if game.steps:
        game.steps[-1].boxes = []


def _goes_on_typing(name: str, before: str, after: str) -> bool:
    """Say whether a change loses nothing that the director might want Undo to bring back."""
    if name != "names":
        return after.startswith(before)
    lost = Counter(before) - Counter(after)
    return lost.total() <= LONGEST_SLIP


def _let_the_turnout_follow(evening: SavedEvening, before: Values) -> None:
    """If the turnout was just the number of names, keep it so when one is added or taken away."""
    game, per_table = game_of(evening), 2 if counted_in(before) == "tables" else 1
    with suppress(InputError):
        names_before, names = len(rows_in(before)), len(rows_in(evening.settings()))
        was_the_same = before.get("turnout") == f"{names_before / per_table:g}"
        if was_the_same and abs(names - names_before) <= MOST_TO_FOLLOW:
            game.state.settings["turnout"] = f"{names / per_table:g}"


def _in_words(changes: Values) -> str:
    said = []
    for name, text in changes.items():
        if name in NAME_BOXES:
            said.append(f"{fields.FIELDS[name].label}: {count(len(text.splitlines()), 'line')}")
        elif name == "parts":
            said.append(fields.FIELDS[name].label)
        elif name != "at":
            said.append(fields.labelled_value(name, text[:LONGEST_VALUE]))
    return listed(said)
