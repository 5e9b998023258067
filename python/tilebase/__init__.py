"""The fewest moves for sliding puzzles of up to 16 cells.

>>> import tilebase
>>> tilebase.distance("8 6 7/2 5 4/3 0 1")
31

The functions are the methods of one `Tablebase`, which describes the arguments that they share.
"""

from . import svg
from ._core import Board, __version__
from ._tablebase import BoardError, Grade, Tablebase, TableError, default

distance = default.distance
distances = default.distances
solve = default.solve
solutions = default.solutions
best_moves = default.best_moves
check = default.check
sample = default.sample
histogram = default.histogram
generate = default.generate
del default

__all__ = [
    "Board",
    "BoardError",
    "Grade",
    "TableError",
    "Tablebase",
    "__version__",
    "best_moves",
    "check",
    "distance",
    "distances",
    "generate",
    "histogram",
    "sample",
    "solutions",
    "solve",
    "svg",
]
