"""A position with the moves that led to it."""

from __future__ import annotations

import copy
import functools

from moulin import _core
from moulin._errors import InexpressibleError
from moulin._rules import Rules
from moulin._values import Color, Ending, Move

_named_rules = functools.cache(Rules)


class Position:
    """A game in progress: the stones, whose turn it is, and the moves so far.

    `text` is `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [QUIET_PLIES]`, with any bans such as
    `ban:d6-d5` after it, or a Sanmill FEN; without it the game is at its start. `rules` may be the
    name of a variant.
    """

    def __init__(self, text: str | None = None, rules: Rules | str = "nine") -> None:
        self._rules = _named_rules(rules) if isinstance(rules, str) else rules
        self._start = text
        self._core = _core.Situation(self._rules._core, text)
        # A text does not say which move closed the mill, nor what that has taken so far.
        self._assumed = self._core.moves()
        self._first_captures = {move: move for move in self.legal_moves} if self._assumed else {}

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def turn(self) -> Color:
        return Color(self._core.turn())

    @property
    def quiet_plies(self) -> int:
        """Since the last capture or placement."""
        return self._core.numbers()[4]

    @property
    def move_limit(self) -> int | None:
        """The quiet plies that draw the game from here: the move limit, or the endgame limit."""
        return self._core.move_limit()

    @property
    def capture_pending(self) -> bool:
        """Whether a mill has been closed and still lacks a victim. The legal moves are captures."""
        return self.captures_owed > 0

    @property
    def captures_owed(self) -> int:
        """How many victims the turn that has begun still lacks."""
        return self._core.owed()

    @property
    def capturable(self) -> list[str]:
        """The stones that a pending capture may take next, in reading order."""
        return self._points_in(self._core.capturable())

    def ban(self, color: Color) -> Move | None:
        """The way back from a shuttle, which that side may not take on its next turn."""
        own = 0 if Color(color) is self.turn else 1
        numbers = self._core.numbers()
        stones, both = numbers[own], numbers[5 + own]
        if not both:
            return None
        [origin], [target] = self._points_in(both & stones), self._points_in(both & ~stones)
        return Move(origin, target)

    def numbers(self) -> tuple[int, int, int, int, int]:
        """The arguments of `Database.probe_batch` that stand for this position.

        It raises InexpressibleError if there is a ban or a pending capture, which they would lose.
        """
        numbers = self.numbers_with_bans()
        if any(numbers[5:]):
            raise InexpressibleError("the position has a ban; use `numbers_with_bans`")
        return numbers[:5]

    def numbers_with_bans(self) -> tuple[int, int, int, int, int, int, int]:
        """The same five numbers, then `ban_mover` and `ban_opponent`."""
        if self.capture_pending:
            raise InexpressibleError("a capture is pending; use `Database.probe`, or push it first")
        return self._core.numbers()

    def stones(self, color: Color) -> list[str]:
        """The points on which that side stands, in reading order."""
        return self._points_in(self._core.numbers()[0 if Color(color) is self.turn else 1])

    def _points_in(self, bits: int) -> list[str]:
        return [point for number, point in enumerate(self.rules.points) if bits >> number & 1]

    def in_hand(self, color: Color) -> int:
        return self._core.numbers()[2 if Color(color) is self.turn else 3]

    @property
    def legal_moves(self) -> list[Move]:
        """Every whole turn, in a fixed order; none once the game is over."""
        return self._core.legal_moves()

    @property
    def move_stack(self) -> list[Move]:
        """The moves that have been pushed. A mill and its captures are one."""
        moves = self._core.moves()
        if self._assumed:
            # Only the captures that the text owed were ever played.
            taken = [point for point in moves[0].victims if point not in self._assumed[0].victims]
            first = Move(None, None).taking(*taken)
            moves[:1] = [self._first_captures.get(first, first)] if taken else []
        return moves

    def push(self, move: Move | str) -> None:
        """Plays a move, or raises InputError, which lists the legal ones.

        A move that closes a mill may leave out any of its victims; a capture is then pending.
        """
        self._core.play(str(move))

    def push_moves(self, moves: str) -> None:
        """Plays a list such as "d6 f4 b4": all of it, or nothing if a move is bad."""
        played = self._core.copy()
        played.play_moves(moves)
        self._core = played

    def pop(self) -> Move:
        """Takes back the last move and returns it. Raises IndexError if there is none."""
        moves = self.move_stack
        if not moves:
            raise IndexError("no move has been played")
        if len(moves) == 1:
            self._core = _core.Situation(self.rules._core, self._start)
        else:
            self._core.undo()
        return moves[-1]

    def ending(self) -> Ending | None:
        """How the game has ended, if it has."""
        return self._core.ending()

    def is_game_over(self) -> bool:
        return self._core.ending() is not None

    def canonical(self) -> Position:
        """The one position that stands for all the symmetric images of this one.

        It has White to move and no history. A pending capture raises InexpressibleError.
        """
        if self.capture_pending:
            raise InexpressibleError("a capture is pending; push it first")
        return Position(self.rules._core.canonical(self._core), self.rules)

    def text(self) -> str:
        """As the `moulin` command reads it, bans included.

        While a capture is pending, that is a FEN. On a board that has none, it is the board as it
        stands and an `x` for each capture that is owed.
        """
        return self._core.text()

    def fen(self, *, move_number: int = 1, fields: int = 17) -> str:
        """Sanmill's FEN, of 11, 12, 16 or 17 fields. The board must have the standard 24 points."""
        return self._core.fen(move_number, fields)

    def svg(self, size: int = 360) -> str:
        """A picture, `size` pixels on its longer side. Notebooks show it unasked."""
        last = self.move_stack[-1:]
        return self._core.svg(round(size), last[0].to_point if last else None)

    def _repr_svg_(self) -> str:
        return self.svg()

    def copy(self) -> Position:
        return copy.copy(self)

    def __copy__(self) -> Position:
        twin = type(self).__new__(type(self))
        twin.__dict__.update(self.__dict__, _core=self._core.copy())
        return twin

    def __reduce__(self) -> tuple[type[Position], tuple[str | None, Rules], list[Move]]:
        return type(self), (self._start, self.rules), self.move_stack

    def __setstate__(self, moves: list[Move]) -> None:
        for move in moves:
            self.push(move)

    def __eq__(self, other: object) -> bool:
        """Compares the rules and what stands now, not the history."""
        return isinstance(other, Position) and self._key() == other._key()

    def _key(self) -> tuple[object, ...]:
        numbers = list(self._core.numbers())
        if self.capture_pending:
            numbers[4] = 0  # The capture will restart the count, whichever move closed the mill.
        return self.rules, self.turn, numbers, self.captures_owed

    def __str__(self) -> str:
        return self._core.drawing().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Position {self.rules.name} {self.text()!r}>"
