"""Steps that need all of an image, by reductions and by passes along lines. No task sees more than about a chunk.

The library says which reduction a step waits for, and which stages lead to it or to the output. Each stage becomes a
Dask array. One that reads whole lines gets thin chunks that hold them.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from dask.base import tokenize
from dask.task_spec import DataNode, List, Task, TaskRef

from .. import _core
from .._arrays import unmasked
from .._core import Reduction
from .._image import named_results
from .._layout import Array, Layout, Region
from . import _devices, _scratch
from ._blocks import Chunks, Graph, Grid, Source, chunks_for, evaluate, merged, new_array, to_box, to_region
from ._image import Image

Maker: TypeAlias = Callable[[_core.Session, list[Layout], Sequence[Array]], _core.StagedStep]


@dataclass(frozen=True)
class _Call:
    """All that a worker needs to find the stages."""

    name: str
    make: Maker
    layouts: list[Layout]
    totals: tuple[Array, ...] = ()
    expected: Any = None

    def staged(self) -> _core.StagedStep:
        staged = self.make(_devices.session(), self.layouts, self.totals)
        if self.expected not in (None, staged.stages):
            raise RuntimeError(f"The workers' devices divide {self.name} differently. Give them like devices.")
        return staged


class _Stage(NamedTuple):
    layout: Layout
    inputs: list[int]
    lines: list[int]
    """The axes, x first, along which it reads whole lines."""
    needs: Sequence[Sequence[Region]]
    """For each block, and each input."""


def _chunks(first: Chunks, source: Layout, layout: Layout, lines: Sequence[int] = ()) -> Chunks:
    """Like the first input's; or whole along some axes, and about as large."""
    chunks = chunks_for(first, source, layout)
    if not lines:
        return chunks
    lengths = layout.size[::-1]
    sizes = [max(each) for each in chunks[: layout.dimension]]
    most = math.prod(sizes)
    others = [axis for axis in range(layout.dimension) if layout.dimension - 1 - axis not in lines]
    sizes = [size if axis in others else lengths[axis] for axis, size in enumerate(sizes)]
    while math.prod(sizes) > most and any(sizes[axis] > 1 for axis in others):
        longest = max(others, key=sizes.__getitem__)
        sizes[longest] = -(-sizes[longest] // 2)
    if math.prod(sizes) > max(8 * most, 2**20):
        raise ValueError("It needs the whole image in one place, so it cannot run chunk by chunk.")
    thin = [
        [min(size, length - at) for at in range(0, length, size)] for size, length in zip(sizes, lengths, strict=True)
    ]
    return [*thin, *chunks[layout.dimension :]]


def _plan(call: _Call, first: Chunks) -> tuple[Any, ...]:
    staged = call.staged()
    layouts = [Layout(*fields) for fields, _ in staged.stages]
    stages = []
    for number, (layout, (_, inputs)) in enumerate(zip(layouts, staged.stages, strict=True)):
        home = chunks_for(first, layouts[0], layout)[: layout.dimension][::-1]
        corner = staged.needs(number, ([0] * layout.dimension, [min(length, 1) for length in layout.size]))
        lines = [
            axis
            for axis, sizes in enumerate(home)
            for input, (_, size) in zip(inputs, corner, strict=True)
            if axis < len(size) and size[axis] == layouts[input].size[axis] > max(sizes)
        ]
        blocks = Grid(_chunks(first, layouts[0], layout, lines))
        needs = [staged.needs(number, to_region(blocks.box(block), layout)) for block in blocks if inputs]
        stages.append(_Stage(layout, inputs, lines, needs))
    results = named_results(staged.results) or _table(*staged.table)
    return stages, staged.stages, staged.ends, staged.pending, staged.halo, results


def _table(columns: Sequence[tuple[str, str, bytes]], unit: str) -> dict[str, Array]:
    table = {name: np.frombuffer(values, dtype).copy() for name, dtype, values in columns}
    return {**table, "unit": np.full(len(table["label"]), unit)} if unit == "um" else table


def _pixels(staged: _core.StagedStep, stages: list[int], arrays: list[Array]) -> list[Array]:
    layouts = staged.stages
    return [Layout(*layouts[stage][0]).to_bytes(array) for stage, array in zip(stages, arrays, strict=True)]


def _compute_stage(call: _Call, number: int, chunk: Region, arrays: list[Array]) -> Array:
    staged = call.staged()
    fields, inputs = staged.stages[number]
    return Layout(*fields).from_bytes(staged.compute(number, _pixels(staged, inputs, arrays), chunk), chunk[1])


def _reduce(call: _Call, chunk: Region, arrays: list[Array]) -> Array:
    staged = call.staged()
    return np.frombuffer(staged.reduce(_pixels(staged, staged.ends, list(map(unmasked, arrays))), chunk), np.uint64)


def _merge(kind: Reduction, parts: list[Array]) -> Array:
    if kind == Reduction.SUMMARY:
        return np.frombuffer(_core.merge_summaries(parts), np.uint64)
    if kind == Reduction.COUNTS:
        return functools.reduce(np.add, parts)
    if kind == Reduction.MEASURES:
        return np.frombuffer(_core.merge_measures(parts), np.uint64)
    rows = np.concatenate([part[1:].reshape(-1, int(part[0])) for part in parts])
    keys, places = np.unique(rows[:, 0], return_inverse=True)
    totals = np.zeros((len(keys), rows.shape[1]), np.uint64)
    np.add.at(totals, places, rows)
    totals[:, 0] = keys
    return np.concatenate([parts[0][:1], totals.ravel()])


class _Arrays:
    """A step's stages as Dask arrays."""

    def __init__(self, call: _Call, stages: list[_Stage], ends: list[int], inputs: list[Any]) -> None:
        self._call, self._stages, self._arrays = call, stages, list(inputs)
        self._chunks = functools.partial(_chunks, inputs[0].chunks, call.layouts[0])
        self._token = tokenize(call.make, call.layouts, call.totals)
        for number in range(len(inputs), len(stages)):
            self._arrays.append(self._stage(number))
            # Their files go with them.
            wanted = {*ends, *(input for later in stages[number + 1 :] for input in later.inputs)}
            for input in set(stages[number].inputs) - wanted:
                self._arrays[input] = None

    def get(self, number: int, lines: Sequence[int] = ()) -> Any:
        array, stage = self._arrays[number], self._stages[number]
        chunks = tuple(map(tuple, self._chunks(stage.layout, lines)))
        return _scratch.rechunked(array, chunks) if lines or stage.lines else array.rechunk(chunks)

    def _stage(self, number: int) -> Any:
        stage = self._stages[number]
        arrays = [self.get(input, stage.lines) for input in stage.inputs]
        token = tokenize(self._token, number, arrays)
        name, call = f"{self._call.name}-{token}", f"call-{token}"
        graph: Graph = {call: DataNode(call, self._call)}
        sources = [Source(array, f"halo{place}-{token}", graph) for place, array in enumerate(arrays)]
        layouts = [self._stages[input].layout for input in stage.inputs]
        blocks = Grid(chunks := self._chunks(stage.layout, stage.lines))
        for block, needs in zip(blocks, stage.needs, strict=True):
            reads = [s.read(to_box(need, of)) for s, need, of in zip(sources, needs, layouts, strict=True)]
            chunk = to_region(blocks.box(block), stage.layout)
            graph[name, *block] = Task((name, *block), _compute_stage, TaskRef(call), number, chunk, List(*reads))
        return new_array(name, graph, arrays, chunks, stage.layout.dtype)

    def total(self, ends: list[int], kind: Reduction, halo: int) -> Array:
        arrays = [self.get(end) for end in ends]
        blocks = Grid(arrays[0].chunks)
        arrays = [_scratch.rechunked(array, array.chunks, (halo, halo)) for array in arrays]
        token = tokenize(self._token, arrays)
        call = f"call-{token}"
        graph: Graph = {call: DataNode(call, self._call)}
        name = f"reduce-{token}"
        for block in blocks:
            chunk = to_region(blocks.box(block), self._stages[ends[0]].layout)
            reads = [TaskRef((array.name, *(*block, 0)[: array.ndim])) for array in arrays]
            graph[name, *block] = Task((name, *block), _reduce, TaskRef(call), chunk, List(*reads))
        key = merged(graph, [(name, *block) for block in blocks], functools.partial(_merge, kind))
        return np.asarray(evaluate(graph, key, arrays))


def apply(name: str, make: Maker, images: Sequence[Image]) -> tuple[Any, dict[str, Any]]:
    """The output if any, and the numbers. Each reduction, and each turn to other lines, reads the images now."""
    inputs = [image.array for image in images]
    call = _Call(name, make, [image._layout for image in images])
    while True:
        # Only a worker need have a device.
        key = f"plan-{tokenize(call, inputs[0].chunks)}"
        graph = {key: Task(key, _plan, call, inputs[0].chunks)}
        stages, expected, ends, pending, halo, results = evaluate(graph, key, [])
        arrays = _Arrays(replace(call, expected=expected), stages, ends, inputs)
        if pending is None:
            return arrays.get(ends[0]) if ends else None, results
        call = replace(call, totals=(*call.totals, arrays.total(ends, pending, halo)))
