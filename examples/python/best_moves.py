"""Rates every move of a position, best first:  best_moves.py DATABASE [d6 f4 b4]"""

import sys

import moulin

if len(sys.argv) < 2:
    sys.exit("usage: best_moves.py DATABASE [MOVE...]")

try:
    database = moulin.Database(sys.argv[1])
    position = moulin.Position(rules=database.rules)
    position.push_moves(" ".join(sys.argv[2:]))
    for rated in database.rate_moves(position):
        print(rated.move, rated.outcome)
except moulin.Error as error:
    sys.exit(str(error))
