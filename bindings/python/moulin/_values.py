"""The small immutable types."""

from __future__ import annotations

import enum
import functools
from dataclasses import dataclass
from typing import NoReturn

from moulin._errors import InexpressibleError, InputError


class Outcome(enum.IntEnum):
    """The numbers are those of `Database.probe_batch`."""

    LOSS = -1
    DRAW = 0
    WIN = 1

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class _Word(str, enum.Enum):
    """Equal to, and printed as, the word that the command's JSON uses."""

    def __str__(self) -> str:
        return str(self.value)


class Color(_Word):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> Color:
        return Color.BLACK if self is Color.WHITE else Color.WHITE


class Cause(_Word):
    """Why a game is over."""

    TWO_STONES = "two_stones"
    MILL = "mill"
    BLOCKED = "blocked"
    FULL_BOARD = "full_board"
    MOVE_LIMIT = "move_limit"
    REPETITION = "repetition"


class Reason(_Word):
    """Something that a move does, in terms that a learner can use."""

    CLOSES_MILL = "closes_mill"
    BLOCKS_MILL = "blocks_mill"
    OPENS_MILL = "opens_mill"
    THREATENS_MILL = "threatens_mill"
    DOUBLE_MILL = "double_mill"
    DOUBLE_THREAT = "double_threat"
    SHUTS_IN = "shuts_in"
    ONLY_MOVE = "only_move"


class Gain(_Word):
    """What the winner gets at the end of a forced gain."""

    STONE = "stone"
    GAME = "game"
    STONE_OR_GAME = "stone_or_game"


@dataclass(frozen=True, repr=False)
class Move:
    """One side's whole turn, by the names of its points. `str` gives `d6`, `d6-d5` or `d6-d5xg1`.

    A placement has no `from_point`, and a capture that was pending has only a `victim`. A move
    may take a stone for each mill, as `d6xg1xa4` does: `taking` makes it, `victims` reads it, and
    its `victim` raises InexpressibleError.
    """

    from_point: str | None
    to_point: str | None
    victim: str | None = None

    @property
    def victims(self) -> tuple[str, ...]:
        """Every stone that it takes, in an order in which they may be taken."""
        return (self.victim,) if self.victim else ()

    def taking(self, *victims: str) -> Move:
        """The same move with these victims too. Orders that take the same stones are equal."""
        every = self.victims + victims
        if len(set(every)) < len(every):
            raise InputError(f"a move cannot take a stone twice, as in {' '.join(every)}")
        if len(every) > 1:
            return _MultipleCapture(self.from_point, self.to_point, every)
        return Move(self.from_point, self.to_point, *every)

    def __str__(self) -> str:
        start = f"{self.from_point}-" if self.from_point else ""
        capture = "".join(f"x{victim}" for victim in self.victims)
        return f"{start}{self.to_point or ''}{capture}"

    def __repr__(self) -> str:
        return f"<Move {self}>"


class _MultipleCapture(Move):
    """A class of its own, so that `Move` keeps its three fields and they never tell half a move."""

    _victims: tuple[str, ...]

    def __init__(
        self, from_point: str | None, to_point: str | None, victims: tuple[str, ...]
    ) -> None:
        vars(self).update(from_point=from_point, to_point=to_point, _victims=victims)

    @property
    def victim(self) -> NoReturn:
        raise InexpressibleError(f"{self} takes {len(self._victims)} stones; read its `victims`")

    @property
    def victims(self) -> tuple[str, ...]:
        return self._victims

    def _key(self) -> tuple[object, ...]:
        return self.from_point, self.to_point, frozenset(self._victims)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _MultipleCapture) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


@functools.cache
def move_of(text: str) -> Move:
    """Reads what `str` gives. There are only so many moves, so each is made once."""
    step, *victims = text.split("x")
    from_point, _, to_point = step.rpartition("-")
    return Move(from_point or None, to_point or None).taking(*victims)


@dataclass(frozen=True)
class Ending:
    cause: Cause
    winner: Color | None


@dataclass(frozen=True)
class Spoilt:
    """The win or loss that the move limit or repetition turns into a draw.

    `proved` is false if the search for repetitions reached its limit, so `outcome` may still hold.
    """

    cause: Cause
    outcome: Outcome
    distance: int | None
    proved: bool = True


@dataclass(frozen=True)
class Evaluation:
    """The result of perfect play for the side to move.

    `distance` is in plies. It is None for a draw, for a side that can only place (with distance to
    capture), and from a database of values only.
    """

    outcome: Outcome
    distance: int | None
    spoilt: Spoilt | None = None


@dataclass(frozen=True)
class RatedMove:
    """A move with its evaluation for the side that plays it, counting the move itself.

    `traps`, on request, is the chance from 0 to 1 that the opponent goes wrong soon after it.
    `symmetric`, on request, holds the other moves that this one stands for.

    `forced` is the number of plies until the winner takes a stone or ends the game by force, and
    `gain` says which. Both are None for a draw, for a move that has a distance, and beyond the
    horizon. `cut_short` tells that a budget of blocks has left out `forced` or `traps`.
    """

    move: Move
    outcome: Outcome
    distance: int | None
    spoilt: Spoilt | None
    reasons: tuple[Reason, ...]
    traps: float | None
    symmetric: tuple[Move, ...] = ()
    forced: int | None = None
    gain: Gain | None = None
    cut_short: bool = False
