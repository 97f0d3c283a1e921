"""What CuPy and pyclesperanto offer for each row of the benchmark, by the row's name.

Each function takes the row's inputs as the library's arrays. docs/performance.md says where they differ from ITK.
"""

import functools
import importlib
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

Rows = dict[str, Callable[..., Any]]


@dataclass
class Peer:
    version: str
    device: str
    upload: Callable[[Any], Any]
    download: Callable[[Any], Any]
    wait: Callable[[], object]
    rows: Rows
    release: Callable[[], object] = lambda: None
    pinned: Callable[[Callable[..., Any], list[Any]], Callable[[], object]] | None = None
    """As through_pinned(), where the peer has pinned memory."""


def ball(dimension: int, radius: int) -> npt.NDArray[np.bool_]:
    offsets = np.indices([2 * radius + 1] * dimension) - radius
    return np.asarray((offsets**2).sum(0) <= (radius + 0.5) ** 2)


def ramp(dimension: int) -> npt.NDArray[np.float32]:
    return np.arange(1, 5**dimension + 1, dtype=np.float32).reshape([5] * dimension)


def rotation(shape: tuple[int, ...]) -> npt.NDArray[np.float64]:
    """The homogeneous matrix of FilteringRows.cxx, from output to input, with x first."""
    count = len(shape)
    matrix = np.eye(count + 1)
    for plane in itertools.combinations(range(count), 2):
        turn = np.eye(count + 1)
        turn[np.ix_(plane, plane)] = [[np.cos(0.2), np.sin(0.2)], [-np.sin(0.2), np.cos(0.2)]]
        matrix = turn @ matrix
    centre = np.array(shape[::-1]) / 2
    matrix[:count, count] = centre - matrix[:count, :count] @ centre
    return matrix


def cupy_rows(cp: Any, ndi: Any) -> Rows:
    near = {"mode": "nearest"}
    device_ball = functools.cache(lambda dimension, radius: cp.asarray(ball(dimension, radius)))
    device_ramp = functools.cache(lambda dimension: cp.asarray(ramp(dimension)))
    difference = cp.array([-0.5, 0, 0.5], cp.float32)
    # The kernel would otherwise be named "<lambda>", which does not compile.
    fuse = cp.fuse(kernel_name="fused")
    length = fuse(lambda first, *others: cp.sqrt(sum((other * other for other in others), first * first)))
    squared_distance = fuse(lambda a, mean: cp.square(a.astype(cp.float32) - mean))

    @functools.cache
    def device_rotation(shape: tuple[int, ...]) -> Any:
        order = [*reversed(range(len(shape))), len(shape)]
        return cp.asarray(rotation(shape)[np.ix_(order, order)])

    def resample(order: int) -> Callable[[Any], Any]:
        return lambda a: ndi.affine_transform(a, device_rotation(a.shape), order=order, mode="constant")

    def slopes(a: Any) -> list[Any]:
        return [ndi.correlate1d(a, difference, axis, cp.float32, **near) for axis in reversed(range(a.ndim))]

    def three_steps(a: Any) -> Any:
        return ndi.gaussian_filter(ndi.median_filter(a, 3, **near), 2, output=cp.float32, truncate=3, **near) >= 150

    def moments(a: Any) -> tuple[Any, Any]:
        # Its own `std` takes about a hundred times as long on a whole volume.
        mean = a.mean().astype(cp.float32)
        return mean, cp.sqrt(squared_distance(a, mean).sum() / (a.size - 1))

    def normalize(a: Any) -> Any:
        mean, deviation = moments(a)
        return (a - mean) / deviation

    def otsu(a: Any) -> Any:
        counts, edges = cp.histogram(a, 256)
        below, moment = counts.cumsum()[:-1], (counts * edges[:-1]).cumsum()
        between = (moment[-1] * below / a.size - moment[:-1]) ** 2 / (below * (a.size - below))
        return a >= edges[between.argmax() + 1].astype(cp.float32)

    def label_statistics(a: Any, labels: Any) -> Any:
        # It has no fast path for 8 and 16-bit values.
        a, index = a.astype(cp.float32, copy=False), cp.arange(1025)
        return cp.stack([ndi.mean(a, labels, index), ndi.standard_deviation(a, labels, index)])

    return {
        "BSplineDecomposition": lambda a: ndi.spline_filter(a, output=cp.float32),
        "Binary dilation, ball 3": lambda a: ndi.binary_dilation(a, device_ball(a.ndim, 3)),
        "Connected components": lambda a: ndi.label(a)[0],
        "Convolution, radius 2": lambda a: ndi.convolve(a, device_ramp(a.ndim), **near),
        "Copy": lambda a: a.copy(),
        "Gaussian, variance 4": lambda a: ndi.gaussian_filter(a, 2, truncate=3, **near),
        "Gradient magnitude": lambda a: length(*slopes(a)),
        "Grey dilation, ball 3": lambda a: ndi.grey_dilation(a, footprint=device_ball(a.ndim, 3), **near),
        "Hole filling": ndi.binary_fill_holes,
        "Label statistics": label_statistics,
        "Laplacian of Gaussian, sigma 2": lambda a: ndi.gaussian_laplace(a, 2, **near),
        "Laplacian": lambda a: ndi.laplace(a, **near),
        "Log": cp.log,
        "Maximum projection": lambda a: a.max(0),
        "Mean, radius 2": lambda a: ndi.uniform_filter(a, 5, **near),
        "Median, radius 1": lambda a: ndi.median_filter(a, 3, **near),
        "Normalize": normalize,
        "Otsu's threshold": otsu,
        "Recursive Gaussian, sigma 8": lambda a: ndi.gaussian_filter(a, 8, **near),
        "Resample, cubic": resample(3),
        "Resample, linear": resample(1),
        "Sigmoid": fuse(lambda a: 1 / (1 + cp.exp(a * -0.01))),
        "Signed distance map": lambda a: ndi.distance_transform_edt(a == 0, float64_distances=False),
        "Sin": cp.sin,
        "Statistics": lambda a: cp.stack([a.min(), a.max(), *moments(a)]),
        "The five-step chain": lambda a: ndi.label(ndi.binary_closing(three_steps(a), device_ball(a.ndim, 3)))[0],
        "The three-step chain": three_steps,
        "Threshold": lambda a: a >= 150,
        "Transpose": lambda a: cp.ascontiguousarray(a.T),
        "Windowing to uint8": fuse(lambda a: (cp.clip(a, -160, 240) * cp.float32(0.6375) + 102).astype(cp.uint8)),
    }


def clesperanto_rows(cle: Any) -> Rows:
    device_ramp = functools.cache(lambda dimension: cle.push(np.flip(ramp(dimension)).copy()))

    def each(a: Any, value: float) -> tuple[float, float, float]:
        return value, value, value if a.ndim == 3 else 0

    def like(a: Any, dtype: Any = None) -> Any:
        return cle.create(a.shape, dtype or a.dtype)

    def three_steps(a: Any) -> Any:
        smooth = cle.gaussian_blur(cle.median(a, None, *each(a, 1)), None, *each(a, 2))
        return cle.greater_or_equal_constant(smooth, None, 150)

    def five_steps(a: Any) -> Any:
        closed = cle.binary_closing(three_steps(a), None, *each(a, 3), "sphere")
        return cle.connected_component_labeling(closed, None, "sphere")

    def gradient_magnitude(a: Any) -> Any:
        slopes = [cle.gradient_x, cle.gradient_y, cle.gradient_z][: a.ndim]
        parts = {name: slope(a, like(a, np.float32)) for name, slope in zip("abc", slopes, strict=False)}
        return cle.evaluate(f"sqrt({' + '.join(f'{name} * {name}' for name in parts)})", parts)

    def laplacian_of_gaussian(a: Any) -> Any:
        orders = {name: [2 * (name == other) for other in "abc"] for name in "abc"[: a.ndim]}
        parts = {name: cle.gaussian_derivative(a, None, *each(a, 2), *order) for name, order in orders.items()}
        return cle.evaluate(" + ".join(parts), parts)

    def statistics(a: Any) -> Any:
        kinds = ("minimum", "maximum", "mean", "standard_deviation")
        return np.array([getattr(cle, f"{kind}_of_all_pixels")(a) for kind in kinds])

    def resample(a: Any) -> Any:
        matrix = np.linalg.inv(rotation(a.shape)).ravel().tolist()
        return cle.affine_transform(a, like(a), matrix, interpolate=True)

    return {
        "Binary dilation, ball 3": lambda a: cle.binary_dilate(a, None, *each(a, 3), "sphere"),
        "Connected components": lambda a: cle.connected_component_labeling(a, None, "sphere"),
        "Convolution, radius 2": lambda a: cle.convolve(a, device_ramp(a.ndim)),
        "Copy": cle.copy,
        "Gaussian, variance 4": lambda a: cle.gaussian_blur(a, like(a), *each(a, 2)),
        "Gradient magnitude": gradient_magnitude,
        "Grey dilation, ball 3": lambda a: cle.maximum_filter(a, None, *each(a, 3), "sphere"),
        "Label statistics": lambda a, labels: np.array(cle.labels_statistics(labels, a)["mean_intensity"]),
        "Laplacian of Gaussian, sigma 2": laplacian_of_gaussian,
        "Maximum projection": lambda a: (cle.maximum_z_projection if a.ndim == 3 else cle.maximum_y_projection)(a),
        "Mean, radius 2": lambda a: cle.mean_filter(a, like(a), *each(a, 2)),
        "Median, radius 1": lambda a: cle.median(a, None, *each(a, 1)),
        "Otsu's threshold": cle.threshold_otsu,
        "Recursive Gaussian, sigma 8": lambda a: cle.gaussian_blur(a, None, *each(a, 8)),
        "Resample, linear": resample,
        "Sigmoid": lambda a: cle.evaluate("1 / (1 + exp(a * b))", {"a": a, "b": -0.01}),
        "Statistics": statistics,
        "The five-step chain": five_steps,
        "The three-step chain": three_steps,
        "Threshold": lambda a: cle.greater_or_equal_constant(a, None, 150),
        "Transpose": lambda a: (cle.transpose_xz if a.ndim == 3 else cle.transpose_xy)(a),
        "Windowing to uint8": lambda a: cle.add_images_weighted(
            shifted := cle.evaluate("min(max(a, b), c) - b", {"a": a, "b": -160.0, "c": 240.0}),
            shifted,
            like(a, np.uint8),
            0.6375,
            0,
        ),
    }


def through_pinned(function: Callable[..., Any], arrays: list[Any]) -> Callable[[], object]:
    """A run of a CuPy function from host to host, with all the arrays made beforehand and the host's pinned."""
    cp, cupyx = map(importlib.import_module, ("cupy", "cupyx"))
    resident, pinned = list(map(cp.asarray, arrays)), list(map(cupyx.empty_like_pinned, arrays))
    for copy, array in zip(pinned, arrays, strict=True):
        copy[...] = array
    result = function(*resident)
    target = cupyx.empty_pinned(result.shape, result.dtype)

    def run() -> None:
        for device, host in zip(resident, pinned, strict=True):
            device.set(host)
        function(*resident).get(out=target)

    return run


def load_cupy(_device: str) -> Peer:
    cp = importlib.import_module("cupy")
    rows = cupy_rows(cp, importlib.import_module("cupyx.scipy.ndimage"))
    name = cp.cuda.runtime.getDeviceProperties(0)["name"].decode()
    wait = cp.cuda.Device().synchronize
    release = cp.get_default_memory_pool().free_all_blocks
    return Peer(cp.__version__, name, cp.asarray, cp.asnumpy, wait, rows, release, through_pinned)


def load_clesperanto(device: str) -> Peer:
    cle = importlib.import_module("pyclesperanto")
    chosen = cle.select_device(device)
    # It has no call that waits for all its work.
    cle.wait_for_kernel_to_finish(True)
    return Peer(cle.__version__, chosen.name, cle.push, np.asarray, lambda: None, clesperanto_rows(cle))


LOADERS = {"cupy": load_cupy, "pyclesperanto": load_clesperanto}
