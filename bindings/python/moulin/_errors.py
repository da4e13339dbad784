"""The exceptions. core.cpp raises them by name."""


class Error(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(Error, ValueError):
    """A bad position, move or rule."""


class InexpressibleError(Error):
    """The answer would lose a victim, a ban, a pending capture or a handicap."""


class DatabaseError(Error):
    """A fault in the data, or a file that the system refuses to read."""


class NoDatabaseError(DatabaseError):
    """The folder holds no database."""


class NotSolvedError(DatabaseError):
    """The position's sector has no file yet."""


class DamagedError(DatabaseError):
    """A file fails a check, or belongs elsewhere."""


class WrongRulesError(DatabaseError):
    """The database was made for other rules."""


class NewerFormatError(DatabaseError):
    """A later version of moulin wrote the database."""


class NoDistancesError(DatabaseError):
    """The call needs distances, and the database holds values only."""
