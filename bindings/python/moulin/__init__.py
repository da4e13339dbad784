"""Perfect play for Nine Men's Morris and the other mill games.

`moulin solve` makes a database. Then:

    database = moulin.Database()
    position = moulin.Position()
    position.push_moves("d6 f4 b4")
    best = database.rate_moves(position)[0]
"""

# `as` marks a name as exported, for type checkers.
from moulin import _core
from moulin import study as study
from moulin._database import Database as Database
from moulin._errors import DamagedError as DamagedError
from moulin._errors import DatabaseError as DatabaseError
from moulin._errors import Error as Error
from moulin._errors import InexpressibleError as InexpressibleError
from moulin._errors import InputError as InputError
from moulin._errors import NewerFormatError as NewerFormatError
from moulin._errors import NoDatabaseError as NoDatabaseError
from moulin._errors import NoDistancesError as NoDistancesError
from moulin._errors import NotSolvedError as NotSolvedError
from moulin._errors import WrongRulesError as WrongRulesError
from moulin._position import Position as Position
from moulin._rules import Rules as Rules
from moulin._values import Cause as Cause
from moulin._values import Color as Color
from moulin._values import Ending as Ending
from moulin._values import Evaluation as Evaluation
from moulin._values import Gain as Gain
from moulin._values import Move as Move
from moulin._values import Outcome as Outcome
from moulin._values import RatedMove as RatedMove
from moulin._values import Reason as Reason
from moulin._values import Spoilt as Spoilt

__version__ = _core.VERSION
