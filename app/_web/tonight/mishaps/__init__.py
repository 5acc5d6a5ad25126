"""The mishaps in a director's words: what each one asks, and the re-plan that its answers make."""

from movesmith._web.tonight.mishaps.at_a_table import WrongBoards, WrongSeat
from movesmith._web.tonight.mishaps.forgotten_call import Forgot
from movesmith._web.tonight.mishaps.form import Mishap
from movesmith._web.tonight.mishaps.lengths import Early, Late
from movesmith._web.tonight.mishaps.turnout import Arrived, Left

MISHAPS: dict[str, type[Mishap]] = {
    each.key: each for each in (Left, Arrived, Forgot, WrongBoards, WrongSeat, Late, Early)
}
