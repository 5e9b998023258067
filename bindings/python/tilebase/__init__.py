"""The fewest moves for sliding puzzles, and short solutions for those of up to 100x100.

>>> import tilebase
>>> tilebase.distance("8 6 7/2 5 4/3 0 1")
31

The functions are the methods of one `Tablebase`, which describes the arguments that they share.
"""

from . import svg
from ._core import Board, __version__
from ._results import BoardError, Grade, QuickSolution, TableError
from ._tablebase import Tablebase, default

distance = default.distance
distances = default.distances
solvable = default.solvable
solve = default.solve
quick_solve = default.quick_solve
play = default.play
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
    "QuickSolution",
    "TableError",
    "Tablebase",
    "__version__",
    "best_moves",
    "check",
    "distance",
    "distances",
    "generate",
    "histogram",
    "play",
    "quick_solve",
    "sample",
    "solutions",
    "solvable",
    "solve",
    "svg",
]
