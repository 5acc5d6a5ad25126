"""An odd call differs from the usual one, so the room goes astray if it is forgotten."""

from dataclasses import replace

from movesmith.models.instructions.record import Instructions, Moment


def with_the_usual_move(moment: Moment, instructions: Instructions) -> Moment:
    """Return the moment as it is if only the usual call is made."""
    people, boards, switched = moment.people, moment.boards, moment.switched
    if instructions.usual_people and not moment.triangle:
        # Teams who have gone home to score start from there, whatever is called.
        people = instructions.usual_people._replace(from_home=people.from_home)
    if instructions.usual_boards and not (boards.collect_all or moment.triangle):
        boards = instructions.usual_boards
    if any(each.switched != switched for each in instructions.between_rounds):
        switched = ()
    return replace(moment, people=people, boards=boards, switched=switched)


def rounds_before_odd_calls(instructions: Instructions) -> list[int]:
    """Return the rounds after which the usual move would be the wrong one."""
    moments = instructions.between_rounds
    return [each.round - 1 for each in moments if with_the_usual_move(each, instructions) != each]
