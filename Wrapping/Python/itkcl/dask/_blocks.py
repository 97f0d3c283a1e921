"""Boxes of Dask arrays, and the tasks that gather them from the blocks. Axes are in NumPy's order here."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import List, Task, TaskRef

from .._layout import Array

Box: TypeAlias = tuple[slice, ...]
Chunks: TypeAlias = Sequence[Sequence[int]]
Graph: TypeAlias = dict[Any, Any]


def as_dask(array: Any) -> Any:
    """With chunks of known sizes, none of them empty."""
    array = da.asarray(array)
    if np.isnan(array.shape).any():
        raise ValueError("The array's chunks have unknown sizes. Call its compute_chunk_sizes() first.")
    return array.rechunk(tuple(tuple(size for size in sizes if size > 0) or (0,) for sizes in array.chunks))


def shape_of(box: Box) -> tuple[int, ...]:
    return tuple(side.stop - side.start for side in box)


def within(box: Box, outer: Box) -> Box:
    """The part of a box that lies in another, counted from the other's start."""
    return tuple(
        slice(max(side.start, bound.start) - bound.start, min(side.stop, bound.stop) - bound.start)
        for side, bound in zip(box, outer, strict=True)
    )


class Grid:
    """Where an array's blocks lie."""

    def __init__(self, chunks: Chunks) -> None:
        self._edges = [[0, *itertools.accumulate(sizes)] for sizes in chunks]

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return itertools.product(*(range(len(edges) - 1) for edges in self._edges))

    def box(self, block: Sequence[int]) -> Box:
        return tuple(slice(edges[i], edges[i + 1]) for edges, i in zip(self._edges, block, strict=True))

    def touching(self, box: Box) -> Iterator[tuple[int, ...]]:
        return itertools.product(
            *(
                range(bisect.bisect_right(edges, side.start) - 1, bisect.bisect_left(edges, side.stop))
                for edges, side in zip(self._edges, box, strict=True)
            )
        )


def _cut(block: Any, part: Box) -> Array:
    # A view would keep the whole block in memory.
    return np.array(block[part])


def _join(shape: tuple[int, ...], dtype: Any, places: list[Box], parts: list[Any]) -> Array:
    if len(parts) == 1:
        return np.asarray(parts[0], dtype)
    joined = np.empty(shape, dtype)
    for place, part in zip(places, parts, strict=True):
        joined[place] = part
    return joined


class Source:
    """An array that tasks read boxes of. Only the strips that a halo needs travel between workers."""

    def __init__(self, array: Any, name: str, graph: Graph) -> None:
        self._array, self._name, self._graph = array, name, graph
        self._grid = Grid(array.chunks)
        self._count = itertools.count()

    def read(self, box: Box) -> Task:
        places, parts = [], []
        for block in self._grid.touching(box) if all(shape_of(box)) else ():
            own = self._grid.box(block)
            key = (self._array.name, *block)
            if shape_of(part := within(box, own)) != shape_of(own):
                source, key = key, (self._name, next(self._count))
                self._graph[key] = Task(key, _cut, TaskRef(source), part)
            places.append(within(own, box))
            parts.append(TaskRef(key))
        return Task(None, _join, shape_of(box), self._array.dtype, places, List(*parts))


def new_array(name: str, graph: Graph, inputs: Sequence[Any], chunks: Chunks, dtype: Any) -> Any:
    layers = HighLevelGraph.from_collections(name, graph, dependencies=inputs)
    return da.Array(layers, name, tuple(map(tuple, chunks)), meta=np.empty((0,) * len(chunks), dtype))
