"""A board and the rules of play on it."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Literal

from moulin import _core
from moulin._errors import InexpressibleError
from moulin._values import Color


class Rules:
    """A variant, with changes under the keys of a board file.

    For example `Rules("nine", move_limit=None)` or `Rules("six", distance="end", flying=True)`.
    A handicap is White's stones and Black's, as in `stones=(9, 7)`.
    Rules that differ in their name alone are equal.
    """

    def __init__(self, variant: str = "nine", **changes: int | str | Sequence[int] | None) -> None:
        fields = json.loads(_core.variant_json(variant))
        if changes.get("distance") == "end":
            fields["move_limit"] = fields["endgame_limit"] = None
        self._load(json.dumps(fields | changes))

    @classmethod
    def from_json(cls, text: str) -> Rules:
        """Reads the text of a board file."""
        rules = cls.__new__(cls)
        rules._load(text)
        return rules

    def _load(self, text: str) -> None:
        self._core = _core.Rules(text)
        self._fields = json.loads(self._core.json())
        self._places = {name: (file, rank) for name, file, rank in self._core.points()}

    def to_json(self) -> str:
        """The complete rules as a board file."""
        return self._core.json()

    @property
    def name(self) -> str:
        return str(self._fields["name"])

    @property
    def stones(self) -> int:
        """Each side's. Under a handicap it raises InexpressibleError."""
        white, black = map(self.stones_of, Color)
        if white != black:
            raise InexpressibleError(
                f"White has {white} stones and Black {black}; ask `stones_of` for each"
            )
        return white

    def stones_of(self, color: Color) -> int:
        """The stones that this side begins with."""
        stones = self._fields["stones"]
        white, black = stones if isinstance(stones, list) else (stones, stones)
        return int(white if Color(color) is Color.WHITE else black)

    @property
    def captures(self) -> Literal["one", "each-mill"]:
        """What a move takes that closes several mills."""
        return "each-mill" if self._fields.get("captures") == "each-mill" else "one"

    @property
    def shuttle(self) -> Literal["allowed", "banned"]:
        """Whether a stone that has gone from one mill into another may go straight back."""
        return "banned" if self._fields.get("shuttle") == "banned" else "allowed"

    @property
    def fly_at(self) -> int:
        """Where there is flying, a side flies with so many stones or fewer."""
        return int(self._fields.get("fly_at", 3))

    @property
    def fly_while_placing(self) -> bool:
        """Whether a side that may slide with stones in hand may fly too."""
        return bool(self._fields.get("fly_while_placing", True))

    @property
    def endgame_limit(self) -> int | None:
        """The move limit once both hands are empty and a side has three stones, if shorter."""
        limit: int | None = self._fields.get("endgame_limit")
        return limit

    @property
    def move_limit(self) -> int | None:
        """The quiet plies after which a game is drawn."""
        limit: int | None = self._fields["move_limit"]
        return limit

    @property
    def distance(self) -> Literal["capture", "end"]:
        """What a database of these rules counts the plies to."""
        return "end" if self._fields["distance"] == "end" else "capture"

    @property
    def points(self) -> tuple[str, ...]:
        """In reading order: bit i of a set of stones stands for `points[i]`."""
        return tuple(self._places)

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """Two points are an edge; three are a mill and two edges."""
        points = self.points
        return tuple(tuple(points[number] for number in line) for line in self._core.lines())

    def coordinates(self, point: str) -> tuple[int, int]:
        """File and rank, with a1 at (0, 0)."""
        return self._places[point]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._core.equals(other._core)

    def __hash__(self) -> int:
        return hash((self.points, *map(self.stones_of, Color), self.move_limit))

    def __reduce__(self) -> tuple[Callable[[str], Rules], tuple[str]]:
        return self.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Rules {self.name}, move limit {self.move_limit}, distance to {self.distance}>"
