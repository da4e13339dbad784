"""A solved game."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from moulin import _core
from moulin._errors import InputError
from moulin._position import Position
from moulin._rules import Rules
from moulin._values import Evaluation, Move, RatedMove

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def _not_negative(name: str, number: int | None) -> None:
    if number is not None and number < 0:
        raise InputError(f"{name} must not be negative, and is {number}")


class Database:
    """A folder that `moulin solve` has made, open for reading.

    Given rules in place of a folder, it looks where the command does; given neither, it opens the
    standard game. `cache_bytes` bounds the decoded blocks that are kept.

    Any number of threads may use one object, and every lookup releases the GIL. A position may be
    given as text, which is read under the database's rules.
    """

    def __init__(
        self,
        source: str | os.PathLike[str] | Rules | None = None,
        cache_bytes: int = _core.DEFAULT_CACHE_BYTES,
    ) -> None:
        if source is None:
            source = Rules()
        _not_negative("cache_bytes", cache_bytes)
        folder = source._core.folder() if isinstance(source, Rules) else Path(source)
        self._folder = folder.absolute()  # Sectors are opened later, perhaps after a chdir.
        self._cache_bytes = cache_bytes
        self._core = _core.Database(self._folder, cache_bytes)
        if isinstance(source, Rules):
            self._core.require_rules(source._core)
        self._rules = Rules.from_json(self._core.rules_json())

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def has_distances(self) -> bool:
        """False after `moulin repack --values-only`."""
        return self._core.has_distances()

    def probe(self, position: Position | str) -> Evaluation:
        """The value for the side to move, with the move limit and repetition applied."""
        return self._core.probe(self._situation(position))

    def rate_moves(
        self,
        position: Position | str,
        *,
        traps: bool = False,
        seed: int | None = None,
        merge_symmetric: bool = False,
        horizon: int = _core.DEFAULT_HORIZON,
        blocks: int | None = None,
    ) -> list[RatedMove]:
        """Every legal move, best first.

        Every forced gain within `horizon` plies is found, unless the search would read more than
        `blocks` of the database's blocks. Among moves that are equally good, `traps` puts first
        those that leave the opponent the most ways to go wrong, and a `seed` shuffles those that
        are still equal. With `merge_symmetric`, one move stands for all that lead to symmetric
        positions.
        """
        _not_negative("blocks", blocks)
        return self._core.rate_moves(
            self._situation(position), traps, seed, horizon, blocks, merge_symmetric
        )

    def best_line(
        self,
        position: Position | str,
        *,
        max_plies: int = 1000,
        max_drawn_plies: int = 12,
        seed: int | None = None,
        horizon: int = _core.DEFAULT_HORIZON,
        blocks: int | None = None,
    ) -> list[Move]:
        """Best play by both sides, to the end of the game or the length that is asked.

        The other options are those of `rate_moves`, and a budget of `blocks` may end it sooner.
        """
        _not_negative("blocks", blocks)
        return self._core.best_line(
            self._situation(position), max_plies, max_drawn_plies, seed, horizon, blocks
        )

    def choose_move(
        self,
        position: Position | str,
        level: str = "perfect",
        *,
        seed: int = 0,
        horizon: int = _core.DEFAULT_HORIZON,
        blocks: int | None = None,
    ) -> tuple[Move, bool]:
        """The move of a level, and whether it is exact: proved to have the best outcome.

        Where the database lacks the position, `hard` and `perfect` search.
        """
        _not_negative("blocks", blocks)
        return self._core.choose_move(self._situation(position), level, seed, horizon, blocks)

    def probe_batch(
        self,
        mover: ArrayLike,
        opponent: ArrayLike,
        hand_mover: ArrayLike = 0,
        hand_opponent: ArrayLike = 0,
        quiet_plies: ArrayLike = 0,
        ban_mover: ArrayLike = 0,
        ban_opponent: ArrayLike = 0,
    ) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
        """The outcomes and distances of many positions, each block being read once.

        The arguments are integers or arrays of them, broadcast against each other. Bit i of `mover`
        and `opponent` stands for `rules.points[i]`. A ban is the bits of its two points, or 0 for
        none. An outcome is 1, 0 or -1 for the side to move, and a distance is -1 where there is
        none. One bad position fails the call.
        """
        import numpy as np  # Only here, since it takes longer to import than a query takes.

        given = mover, opponent, hand_mover, hand_opponent, quiet_plies, ban_mover, ban_opponent
        fields = [np.asarray(field) for field in given]
        for field in fields:
            if field.size > 0 and field.dtype.kind not in "iu":
                raise TypeError(f"positions are given as integers, not as {field.dtype}")
        columns = np.broadcast_arrays(*(field.astype(np.int64, copy=False) for field in fields))
        results = np.empty((*columns[0].shape, 2), np.int16)
        self._core.probe_batch(np.ascontiguousarray(np.stack(columns, axis=-1)), results)
        return results[..., 0].astype(np.int8), results[..., 1].copy()

    def _situation(self, position: Position | str) -> _core.Situation:
        return (Position(position, self.rules) if isinstance(position, str) else position)._core

    def __reduce__(self) -> tuple[type[Database], tuple[Path, int]]:
        """A copy in another process opens the folder again."""
        return type(self), (self.folder, self._cache_bytes)

    def __repr__(self) -> str:
        return f"Database({str(self.folder)!r})"
