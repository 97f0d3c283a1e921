"""Rechunking through files.

From lines along one axis to lines along another, each new chunk needs a piece of very many old ones. Dask's own methods
then hold much of the image in the workers' memory, and for halos several layers of chunks. Here each old chunk
is first written as a file of its pieces.
"""

from __future__ import annotations

import os
import shutil
import tempfile
import uuid
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import dask.config
import numpy as np
from dask.task_spec import Task, TaskRef

from .._arrays import unmasked
from .._layout import Array
from ._blocks import IS_WAITING, Box, Chunks, Graph, Grid, evaluate, merged, new_array, shape_of, within


class _Folder:
    """It lasts as long as a graph holds it. Workers get only its path."""

    def __init__(self) -> None:
        self.path = os.path.abspath(tempfile.mkdtemp(prefix="itkcl-", dir=dask.config.get("temporary-directory", None)))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)

    def __fspath__(self) -> str:
        return self.path

    def __dask_tokenize__(self) -> str:
        return self.path

    def __reduce__(self) -> tuple[Any, ...]:
        if not IS_WAITING.get():
            # After persist(), a cluster works on with no graph left here.
            _kept_until_exit.add(self)
        return str, (self.path,)


_kept_until_exit: set[_Folder] = set()


class _Overlapping(Grid):
    """Its blocks reach so many pixels before and after their own."""

    def __init__(self, chunks: Chunks, halo: tuple[int, int]) -> None:
        super().__init__(chunks)
        self._before, self._after = halo

    def _padded(self, box: Box, before: int, after: int) -> Box:
        sides = zip(box, self._edges, strict=True)
        return tuple(slice(max(side.start - before, 0), min(side.stop + after, edges[-1])) for side, edges in sides)

    def box(self, block: Sequence[int]) -> Box:
        return self._padded(super().box(block), self._before, self._after)

    def touching(self, box: Box) -> Iterator[tuple[int, ...]]:
        return super().touching(self._padded(box, self._after, self._before))


def _file(folder: _Folder | str, block: tuple[int, ...]) -> Path:
    if not os.path.isdir(folder):
        raise FileNotFoundError(
            f"A worker does not see {os.fspath(folder)}. Set Dask's temporary-directory to a folder that all share."
        )
    return Path(folder, f"{_name(block)}.npz")


def _name(block: tuple[int, ...]) -> str:
    return "-".join(map(str, block))


def _write(folder: _Folder | str, old: Grid, new: Grid, block: tuple[int, ...], array: Array) -> None:
    file, box, array = _file(folder, block), old.box(block), unmasked(array)
    pieces: Any = {_name(target): array[within(new.box(target), box)] for target in new.touching(box)}
    # Dask may run a task twice at once.
    np.savez(draft := file.with_stem(uuid.uuid4().hex), **pieces)
    draft.replace(file)


def _read(folder: _Folder | str, old: Grid, box: Box, block: tuple[int, ...], dtype: Any) -> Array:
    array = np.empty(shape_of(box), dtype)
    for source in old.touching(box):
        with np.load(_file(folder, source)) as pieces:
            array[within(old.box(source), box)] = pieces[_name(block)]
    return array


def rechunked(array: Any, chunks: Chunks, halo: tuple[int, int] = (0, 0)) -> Any:
    """It computes the array now. With a halo, each block also has so many of its neighbours' pixels on each side."""
    if not array.size or (array.chunks == tuple(map(tuple, chunks)) and not any(halo)):
        return array
    folder, old, new = _Folder(), Grid(array.chunks), _Overlapping(chunks, halo)
    stash, name = (f"{verb}-{uuid.uuid4().hex}" for verb in ("stash", "rechunked"))
    graph: Graph = {(stash, *b): Task((stash, *b), _write, folder, old, new, b, TaskRef((array.name, *b))) for b in old}
    evaluate(graph, merged(graph, list(graph), len), [array])
    # These depend on no other task, or a cluster would run them all before their results are wanted.
    graph = {(name, *b): Task((name, *b), _read, folder, old, new.box(b), b, array.dtype) for b in new}
    sizes = [
        [shape_of(new.box([i * (other == axis) for other in range(array.ndim)]))[axis] for i in range(len(each))]
        for axis, each in enumerate(chunks)
    ]
    return new_array(name, graph, [], sizes, array.dtype)
