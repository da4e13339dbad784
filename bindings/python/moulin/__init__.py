"""Perfect play for Nine Men's Morris and the other mill games.

`moulin solve` makes a database. Then:

    database = moulin.Database()
    position = moulin.Position()
    position.push_moves("d6 f4 b4")
    best = database.rate_moves(position)[0]
"""

from moulin import _core, study
from moulin._database import Database
from moulin._errors import (
    DamagedError,
    DatabaseError,
    Error,
    InexpressibleError,
    InputError,
    NewerFormatError,
    NoDatabaseError,
    NoDistancesError,
    NotSolvedError,
    WrongRulesError,
)
from moulin._position import Position
from moulin._rules import Rules
from moulin._values import (
    Cause,
    Color,
    Ending,
    Evaluation,
    Gain,
    Move,
    Outcome,
    RatedMove,
    Reason,
    Spoilt,
)

__version__ = _core.VERSION

__all__ = [
    "Cause",
    "Color",
    "DamagedError",
    "Database",
    "DatabaseError",
    "Ending",
    "Error",
    "Evaluation",
    "Gain",
    "InexpressibleError",
    "InputError",
    "Move",
    "NewerFormatError",
    "NoDatabaseError",
    "NoDistancesError",
    "NotSolvedError",
    "Outcome",
    "Position",
    "RatedMove",
    "Reason",
    "Rules",
    "Spoilt",
    "WrongRulesError",
    "study",
]
