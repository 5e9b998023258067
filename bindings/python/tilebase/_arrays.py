"""Frames, their rows and masked arrays as bare values. Columns go by their numbers, and a masked cell is NaN."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from ._core import Board, cell_columns

if TYPE_CHECKING:
    from numpy.typing import NDArray

_cell_columns = lru_cache(cell_columns)  # The rows of a frame all ask the same.


def as_array(value: Any) -> NDArray[Any]:
    """Many boards. A Series of them keeps its order."""
    return _arranged(value, _column_names(value))


def as_list(value: Any) -> object:
    """One board, or one answer."""
    array = _arranged(value, _column_names(value) or _row_labels(value))
    is_frame_of_one = array.ndim == 3 and len(array) == 1
    return (array[0] if is_frame_of_one else array).tolist()


def is_batch(value: Any, blank: int | str | None) -> bool:
    """Are its first two items boards of some shape? Two rows of one board cannot both hold the blank."""

    def is_board(item: Any) -> bool:
        for rows in (None, 2, 3, 5, 7):  # Flat cells that fit any shape fit one of these, or are too many to guess.
            try:
                return bool(Board(item, rows and (rows, len(item) // rows), blank))  # type: ignore[arg-type]
            except (TypeError, ValueError):
                continue
        return False

    if isinstance(value, str) or not isinstance(value, Iterable):
        return False
    items = as_array(value) if hasattr(value, "__array__") else value
    first = list(islice(items, 2)) if getattr(items, "ndim", 1) else []
    return bool(first) and all(map(is_board, first))


def _arranged(value: Any, names: tuple[str, ...]) -> NDArray[Any]:
    import numpy as np

    array: NDArray[Any] = np.asanyarray(value, object if isinstance(value, tuple) else None)
    if array.dtype.names:
        array = np.ma.stack([array[name] for name in array.dtype.names], -1)
    if np.any(getattr(array, "mask", False)):  # In a list, a masked cell would be None, which is the blank.
        array = np.ma.filled(array.astype(object), np.nan)
    columns = _cell_columns(names)
    return array if columns is None else array[..., columns]


def _column_names(value: Any) -> tuple[str, ...]:
    """Those of an Arrow table, a data frame, a named tuple or numpy's records."""
    for attribute in ("column_names", "columns", "_fields"):
        if hasattr(type(value), attribute):
            return tuple(map(str, getattr(value, attribute)))
    return getattr(getattr(value, "dtype", None), "names", None) or ()


def _row_labels(value: Any) -> tuple[str, ...]:
    """Those of a Series, if they are texts. Integers only tell where its items once stood, as before a sort."""
    labels = tuple(value.keys()) if hasattr(value, "keys") else ()
    return labels if all(isinstance(label, str) for label in labels) else ()
