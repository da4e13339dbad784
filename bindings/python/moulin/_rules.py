"""A board and the rules of play on it."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from moulin._core import Rules as CoreRules
from moulin._core import variant_json
from moulin._errors import InexpressibleError
from moulin._values import Color


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Rules:
    """A variant, with changes under the keys of a board file.

    For example `Rules("nine", move_limit=None)` or `Rules("six", distance="end", flying=True)`.
    A handicap is White's stones and Black's, as in `stones=(9, 7)`.
    Rules that differ in their name alone are equal.
    """

    # The defaults are those of the keys that a board file may leave out.
    name: str
    #: In reading order: bit i of a set of stones stands for `points[i]`.
    points: tuple[str, ...]
    #: Two points are an edge; three are a mill and two edges.
    lines: tuple[tuple[str, ...], ...]
    #: The quiet plies after which a game is drawn.
    move_limit: int | None
    #: What a database of these rules counts the plies to.
    distance: Literal["capture", "end"]
    _core: CoreRules
    _stones: dict[Color, int]
    #: The board file less its name.
    _identity: str
    #: What a move takes that closes several mills.
    captures: Literal["one", "each-mill"] = "one"
    #: Whether a stone that has gone from one mill into another may go straight back.
    shuttle: Literal["allowed", "banned"] = "allowed"
    #: Where there is flying, a side flies with so many stones or fewer.
    fly_at: int = 3
    #: Whether a side that may slide with stones in hand may fly too.
    fly_while_placing: bool = True
    #: The move limit once both hands are empty and a side has three stones, if shorter.
    endgame_limit: int | None = None

    def __init__(self, variant: str = "nine", **changes: int | str | Sequence[int] | None) -> None:
        fields = json.loads(variant_json(variant))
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
        core = CoreRules(text)
        fields = json.loads(core.json())
        stones = fields["stones"] if isinstance(fields["stones"], list) else [fields["stones"]] * 2
        vars(self).update(
            fields,
            points=tuple(fields["points"].split()),
            lines=tuple(tuple(line.split("-")) for line in fields["lines"]),
            _core=core,
            _stones=dict(zip(Color, stones, strict=True)),
            _identity=json.dumps(fields | {"name": ""}),
        )

    def to_json(self) -> str:
        """The complete rules as a board file."""
        return self._core.json()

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
        return self._stones[Color(color)]

    def coordinates(self, point: str) -> tuple[int, int]:
        """File and rank, with a1 at (0, 0)."""
        if point not in self.points:
            raise KeyError(point)
        return ord(point[0]) - ord("a"), int(point[1:]) - 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Callable[[str], Rules], tuple[str]]:
        return self.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Rules {self.name}, move limit {self.move_limit}, distance to {self.distance}>"
