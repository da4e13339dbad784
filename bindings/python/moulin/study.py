"""Study material from a database: statistics, openings, summaries, puzzles and data sets.

Each function gives what the command of its name prints with `--json`, or as a `.npy` file.
"""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias

from moulin import _core
from moulin._database import Database
from moulin._position import Position
from moulin._values import Color, Outcome

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

JsonObject: TypeAlias = dict[str, Any]
# The text of one file of games, or those of several by their names.
Records: TypeAlias = str | Mapping[str, str]


def _named(records: Records) -> Iterable[tuple[str, str]]:
    if isinstance(records, str):
        return [("", records)]
    if not isinstance(records, Mapping) or not all(isinstance(t, str) for t in records.values()):
        raise TypeError("records are a text, such as path.read_text(), or a dict of texts by name")
    return [(str(name), text) for name, text in records.items()]


def _listed(sectors: str | Iterable[str]) -> list[str]:
    return [sectors] if isinstance(sectors, str) else list(sectors)


def databases(home: str | PathLike[str] | None = None) -> list[JsonObject]:
    """What `moulin list` gives: the databases in that folder, or where the command keeps them."""
    return list(json.loads(_core.databases(home)))


def stats(
    database: Database, sectors: str | Iterable[str] = (), *, reachable: bool = False
) -> JsonObject:
    """The wins, draws and losses of those sectors, or of all that are solved.

    `reachable` also counts the classes that play can reach, which takes minutes for `nine`.
    """
    return dict(json.loads(_core.stats(database._core, _listed(sectors), reachable)))


def compare(first: Database, second: Database) -> JsonObject:
    """How the outcomes differ between two databases of one board."""
    if not isinstance(first, Database) or not isinstance(second, Database):
        raise TypeError("compare takes two databases, such as moulin.Database(folder)")
    return dict(json.loads(_core.compare(first._core, second._core)))


def openings(
    database: Database,
    position: Position | str | None = None,
    *,
    plies: int = 2,
    sound: bool = False,
    repertoire: Color | str | None = None,
) -> JsonObject:
    """The tree of the next plies from the position or the start, each symmetry class once."""
    root = database._situation(Position(rules=database.rules) if position is None else position)
    side = None if repertoire is None else Color(repertoire).value
    return dict(json.loads(_core.openings(database._core, root, plies, sound, side)))


def summary(database: Database, records: Records, *, top: int = 10) -> JsonObject:
    """Each player's chances and mistakes, and the `top` positions where most were made.

    A game with a fault raises InputError, and moves that are taken as a remark give a warning.
    """
    return dict(json.loads(_core.summarize(database._core, _named(records), top)))


def standings(database: Database, records: Records) -> JsonObject:
    """The `standings` and `match` that a tournament prints, for the games that have a result.

    The match's interval takes the games two by two, in the order of their names.
    """
    return dict(json.loads(_core.standings(database._core, sorted(_named(records)))))


def puzzles(
    database: Database,
    *,
    plies: int = 5,
    count: int = 10,
    seed: int = 0,
    sectors: str | Iterable[str] = (),
) -> list[JsonObject]:
    """Wins of that length, from quick computer games or else from those sectors' boards."""
    return list(json.loads(_core.puzzles(database._core, plies, count, seed, _listed(sectors))))


def puzzles_from(
    database: Database,
    records: Records,
    *,
    plies: int | None = None,
    count: int | None = None,
    missed: bool = False,
) -> list[JsonObject]:
    """The positions of the games in which one move wins or one move holds. Faults are as above."""
    found = _core.puzzles_from(database._core, _named(records), plies, count, missed)
    return list(json.loads(found))


def sample(
    database: Database,
    count: int = 100,
    *,
    seed: int = 0,
    sectors: str | Iterable[str] = (),
    value: Outcome | None = None,
    balance_sectors: bool = False,
    from_play: bool = False,
    no_repeats: bool = False,
    all_boards: bool = False,
    moves: bool = False,
) -> NDArray[np.void]:
    """Random unfinished positions, as a structured array with the fields of `export`.

    Boards that are proved not to arise in play are left out, unless `all_boards` is set. With
    `moves` it also has the fields `moves`, `move_values` and `move_distances`.
    """
    import numpy as np  # Only here, since it takes longer to import than a query takes.

    file = io.BytesIO()
    outcome = None if value is None else Outcome(value).value
    choices = _listed(sectors), outcome, balance_sectors, from_play, no_repeats, all_boards
    _core.write_sample(database._core, file.write, count, seed, *choices, moves)
    file.seek(0)
    rows: NDArray[np.void] = np.load(file)
    return rows


def export(database: Database, sector: str, file: BinaryIO) -> int:
    """Writes each symmetry class of a sector such as "3-3" as a `.npy` file; returns how many."""
    return _core.write_sector(database._core, file.write, sector)


def zugzwangs(database: Database, sector: str, *, listed: int | None = None) -> JsonObject:
    """The counts of a sector's zugzwangs, with all of them or so many of each kind."""
    return dict(json.loads(_core.zugzwangs(database._core, sector, listed)))
