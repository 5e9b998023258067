"""The fewest moves for sliding puzzles, and short solutions for those of up to 100x100.

>>> import tilebase
>>> tilebase.distance("8 6 7/2 5 4/3 0 1")
31

The functions are the methods of one `Tablebase`, which describes the arguments that they share.
"""

from . import svg
from ._core import Board, __version__
from ._results import BoardError, Estimates, Grade, Puzzle, QuickSolution, TableError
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
move_distances = default.move_distances
estimate = default.estimate
estimates = default.estimates
step = default.step
checks = default.checks
read = default.read
sample = default.sample
histogram = default.histogram
generate = default.generate
del default

__all__ = [
    "Board",
    "BoardError",
    "Estimates",
    "Grade",
    "Puzzle",
    "QuickSolution",
    "TableError",
    "Tablebase",
    "__version__",
    "best_moves",
    "check",
    "checks",
    "distance",
    "distances",
    "estimate",
    "estimates",
    "generate",
    "histogram",
    "move_distances",
    "play",
    "quick_solve",
    "read",
    "sample",
    "solutions",
    "solvable",
    "solve",
    "step",
    "svg",
]
