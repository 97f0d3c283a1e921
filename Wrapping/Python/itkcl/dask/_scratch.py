"""Rechunking through files.

From lines along one axis to lines along another, each new chunk needs a piece of very many old ones. Dask's own methods
then hold much of the image in the workers' memory. Here each old chunk is first written as a file of its pieces.
"""

from __future__ import annotations

import os
import shutil
import tempfile
import uuid
import weakref
from pathlib import Path
from typing import Any

import dask.config
import numpy as np
from dask.task_spec import DataNode, Task, TaskRef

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


def rechunked(array: Any, chunks: Chunks) -> Any:
    """It computes the array now."""
    if array.chunks == tuple(map(tuple, chunks)):
        return array
    folder, old, new = _Folder(), Grid(array.chunks), Grid(chunks)
    token = os.path.basename(folder)
    shared: Graph = {name: DataNode(name, value) for name, value in [(token, folder), (f"old-{token}", old)]}
    first = [TaskRef(name) for name in shared]
    keys = {block: (f"stash-{token}", *block) for block in old}
    graph: Graph = {**shared, f"new-{token}": DataNode(f"new-{token}", new)}
    for block, key in keys.items():
        graph[key] = Task(key, _write, *first, TaskRef(f"new-{token}"), block, TaskRef((array.name, *block)))
    evaluate(graph, merged(graph, list(keys.values()), len), [array])
    name = f"rechunked-{token}"
    reads = {(name, *b): Task((name, *b), _read, *first, new.box(b), b, array.dtype) for b in new}
    return new_array(name, shared | reads, [], chunks, array.dtype)
