"""The round clock, which is kept on the server so that every screen agrees."""

from datetime import UTC, datetime

from msgspec import Struct, structs


class RoundClock(Struct):
    """This says how far play has got. Undo puts it back only if a step has moved it.

    It counts the time that is used, so what is left follows any change in the length of the round.
    """

    round: int = 1  # counted through the whole event; one more than there are, once play is over
    has_begun: bool = False  # or else the room is waiting for that round, as it is in a break
    seconds_used: float = 0  # when it was last started or stopped
    running_since: datetime | None = None
    session_lengths: tuple[int, ...] = ()  # in rounds, of the plan by which `round` is counted

    @classmethod
    def at(cls, place: int) -> "RoundClock":
        """Return a clock that is stopped at the beginning of that place."""
        return cls(place // 2, bool(place % 2))

    @property
    def place(self) -> int:
        """This counts both the wait for each round and its play, so that places can be compared."""
        return 2 * self.round + self.has_begun

    @property
    def played(self) -> int:
        """This is the number of rounds that have been begun."""
        return self.round if self.has_begun else self.round - 1

    @property
    def seconds_gone(self) -> float:
        if not self.running_since:
            return self.seconds_used
        return self.seconds_used + (datetime.now(UTC) - self.running_since).total_seconds()

    def counted_by(self, session_lengths: tuple[int, ...]) -> "RoundClock":
        """Return the clock at the same round of the same session, in a plan with these lengths."""
        played, kept, is_dropped = self.played, 0, False
        if len(self.session_lengths) != len(session_lengths):  # it has not been counted yet
            return structs.replace(self, session_lengths=session_lengths)
        for old, new in zip(self.session_lengths, session_lengths, strict=True):
            if played <= old:
                kept, is_dropped = kept + min(played, new), played > new
                break
            played, kept = played - old, kept + new
        if is_dropped:
            return RoundClock(kept + 1, session_lengths=session_lengths)
        number = kept if self.has_begun else kept + 1
        return structs.replace(self, round=number, session_lengths=session_lengths)

    def start(self) -> None:
        self.running_since = self.running_since or datetime.now(UTC)

    def pause(self) -> None:
        self.seconds_used, self.running_since = self.seconds_gone, None
