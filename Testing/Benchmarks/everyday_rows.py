"""Everyday calls on real pixels, with the parameters that people use: ours, and each way in which a peer offers them.

A row's functions take its inputs as the library's arrays. docs/performance.md says where a peer differs.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from peers import ball

import itkcl

Call = Callable[..., Any]

LEVEL = 100
STEP = 1 / 0.7


@dataclass
class Row:
    name: str
    inputs: str
    ours: Call
    peers: dict[str, Call] = field(default_factory=dict)
    """By the library's name, which a space and the way's name may follow."""
    from_host: bool = False


def inputs_from(scan: Any, picture: Any, enlargement: int, edge: int) -> dict[str, Any]:
    """The scan is enlarged and gets noise, and the picture is tiled."""
    random = np.random.default_rng(1)
    large = itkcl.expand(itkcl.cast(np.asarray(scan)), expand_factors=enlargement)
    reals = np.asarray(large) + 8 * random.standard_normal(large.shape, np.float32)
    markers = np.zeros(large.shape, np.uint32)
    markers.flat[random.choice(markers.size, min(2000, markers.size // 100), replace=False)] = 1
    plane = np.asarray(picture).astype(np.uint16)
    mask = (reals >= LEVEL).astype(np.uint8)
    smooth = np.asarray(itkcl.discrete_gaussian(reals, variance=4))
    inputs = {
        "reals": reals,
        "shorts": reals.astype(np.int16),
        "bytes": np.asarray(scan),
        "scan": np.asarray(scan).astype(np.float32),
        "plane": np.tile(plane, [-(-edge // length) for length in plane.shape])[:edge, :edge].copy(),
        "patch": plane[:64, :64].astype(np.float32),
        "mask": mask,
        "body": (smooth >= LEVEL).astype(np.uint8),
        "rim": (smooth >= 0.8 * LEVEL).astype(np.uint8),
        "markers": np.asarray(itkcl.connected_component(markers)),
        # About 120,000 objects at the usual size.
        "labels": np.asarray(itkcl.connected_component(reals >= 1.28 * LEVEL)),
    }
    for side in (9, 15, 31):
        # Not separable.
        spread = 1 / (1 + ((np.indices([side] * 3) - side // 2) ** 2).sum(0))
        inputs[f"kernel{side}"] = (spread / spread.sum()).astype(np.float32)
    return inputs


def five_steps(image: Any) -> Any:
    smooth = itkcl.discrete_gaussian(itkcl.median(image), variance=4, dtype="float32")
    return itkcl.connected_component(
        itkcl.binary_morphological_closing(itkcl.binary_threshold(smooth, lower_threshold=LEVEL), radius=3)
    )


def rows(lib: Any) -> list[Row]:
    """`lib` has the peers' modules as attributes: cp, ndi, signal, torch, and cuCIM's, such as filters."""
    near = {"mode": "nearest"}

    def element(radius: int, dimension: int = 3) -> Any:
        return lib.cp.asarray(ball(dimension, radius))

    def torch_fft(a: Any, kernel: Any) -> Any:
        size = [lib.fft.next_fast_len(n + k - 1, True) for n, k in zip(a.shape, kernel.shape, strict=True)]
        whole = lib.torch.fft.irfftn(lib.torch.fft.rfftn(a, size) * lib.torch.fft.rfftn(kernel, size), size)
        return whole[tuple(slice(k // 2, k // 2 + n) for n, k in zip(a.shape, kernel.shape, strict=True))].contiguous()

    def convolution(side: int) -> Row:
        peers: dict[str, Call] = {"cupy": lambda a, k: lib.signal.fftconvolve(a, k, "same"), "torch": torch_fft}
        peers |= {"cupy directly": lambda a, k: lib.ndi.convolve(a, k, **near)} if side < 10 else {}
        return Row(f"Convolution {side}³, float", f"reals kernel{side}", itkcl.convolution, peers)

    def median(radius: int, image: str) -> Row:
        side, is_flat = 2 * radius + 1, image == "plane"
        # CuPy sorts each window, which takes minutes for a large one.
        peers: dict[str, Call] = {"cupy": lambda a: lib.ndi.median_filter(a, side, **near)} if radius < 8 else {}
        peers |= {"cucim": lambda a: lib.filters.median(a, (side, side))} if is_flat else {}
        name = f"Median in 2D, radius {radius}" if is_flat else f"Median, int16, radius {radius}"
        return Row(name, image, lambda a: itkcl.median(a, radius=radius), peers)

    def resample(way: Any, order: int, mode: str) -> Row:
        peers: dict[str, Call] = {"cupy": lambda a: lib.ndi.zoom(a, 0.7, order=order, **near)}
        if mode:
            peers["torch"] = lambda a: lib.torch.nn.functional.interpolate(a[None, None], scale_factor=0.7, mode=mode)
        return Row(
            f"Resampling to 0.7, {way}",
            "reals",
            lambda a: itkcl.resample(a, output_spacing=STEP, interpolator=way),
            peers,
        )

    def gaussian(name: str, image: str, from_host: bool) -> Row:
        peers: dict[str, Call] = {
            "cupy": lambda a: lib.ndi.gaussian_filter(a, 2, truncate=3, **near),
            "cucim": lambda a: lib.filters.gaussian(a, 2, truncate=3),
        }
        return Row(name, image, lambda a: itkcl.discrete_gaussian(a, variance=4), peers, from_host)

    def chain(name: str, from_host: bool) -> Row:
        def in_cupy(a: Any) -> Any:
            smooth = lib.ndi.gaussian_filter(lib.ndi.median_filter(a, 3, **near), 2, output="f4", truncate=3, **near)
            return lib.ndi.label(lib.ndi.binary_closing(smooth >= LEVEL, element(3)))[0]

        return Row(name, "shorts", five_steps, {"cupy": in_cupy}, from_host)

    def table(labels: Any, image: Any) -> Any:
        wanted = ["label", "area", "centroid", "bbox", "intensity_mean", "intensity_std", "intensity_min"]
        return lib.measure.regionprops_table(labels, image, [*wanted, "intensity_max"])

    def hausdorff(a: Any, b: Any) -> Any:
        def farthest(one: Any, other: Any) -> Any:
            return (lib.ndi.distance_transform_edt(other == 0, float64_distances=False) * one).max()

        return max(float(farthest(a, b)), float(farthest(b, a)))

    def z_score(a: Any) -> Any:
        deviation, mean = lib.torch.std_mean(a)
        return (a - mean) / deviation

    return [
        *map(convolution, (9, 15, 31)),
        Row(
            "Richardson-Lucy, 15³, 10 iterations",
            "reals kernel15",
            lambda a, k: itkcl.richardson_lucy_deconvolution(a, k, number_of_iterations=10),
            {"cucim": lambda a, k: lib.restoration.richardson_lucy(a, k, 10, clip=False)},
        ),
        Row(
            "Measuring labels",
            "labels reals",
            lambda a, b: itkcl.measure(a, b, columns="volume,centroid,bbox,mean,sigma,minimum,maximum"),
            {"cucim": table},
        ),
        *(median(radius, "shorts") for radius in (2, 3)),
        *(median(radius, "plane") for radius in (3, 7, 15)),
        Row("Components", "mask", itkcl.connected_component, {"cupy": lambda a: lib.ndi.label(a)[0]}),
        Row(
            "Components, then relabelling",
            "labels",
            lambda a: itkcl.relabel_component(itkcl.connected_component(a)),
        ),
        Row("Watershed from 2,000 markers", "shorts markers", itkcl.morphological_watershed_from_markers),
        Row("Bilateral, sigma 1.5, float", "reals", lambda a: itkcl.bilateral(a, domain_sigma=1.5)),
        Row(
            "Vesselness, 4 scales",
            "reals",
            lambda a: itkcl.multi_scale_hessian_based_measure(
                a, sigma_minimum=1, sigma_maximum=4, number_of_sigma_steps=4
            ),
            {"cucim": lambda a: lib.filters.frangi(a, np.geomspace(1, 4, 4), black_ridges=False)},
        ),
        Row("Hausdorff distance", "body rim", lambda a, b: itkcl.hausdorff_distance(a, b).results, {"cupy": hausdorff}),
        resample("nearest", 0, "nearest"),
        resample("linear", 1, "trilinear"),
        resample("bspline", 3, ""),
        Row("Z-score", "reals", lambda a: itkcl.normalize(a, dtype="float32"), {"torch": z_score}),
        gaussian("Gaussian, sigma 2", "reals", False),
        Row(
            "Distance map",
            "body",
            itkcl.signed_maurer_distance_map,
            {"cupy": lambda a: lib.ndi.distance_transform_edt(a == 0, float64_distances=False)},
        ),
        Row("Otsu's threshold", "shorts", itkcl.otsu_threshold, {"cucim": lambda a: a > lib.filters.threshold_otsu(a)}),
        Row(
            "Top hat in 2D, ball 15",
            "plane",
            lambda a: itkcl.white_top_hat(a, radius=15),
            {"cupy": lambda a: lib.ndi.white_tophat(a, footprint=element(15, 2))},
        ),
        Row(
            "Binary closing, ball 3",
            "body",
            lambda a: itkcl.binary_morphological_closing(a, radius=3),
            {"cupy": lambda a: lib.ndi.binary_closing(a, element(3))},
        ),
        Row("Hole filling", "body", itkcl.binary_fillhole, {"cupy": lambda a: lib.ndi.binary_fill_holes(a)}),
        Row(
            "Gradient magnitude, sigma 2",
            "reals",
            lambda a: itkcl.gradient_magnitude_recursive_gaussian(a, sigma=2),
            {"cupy": lambda a: lib.ndi.gaussian_gradient_magnitude(a, 2, **near)},
        ),
        chain("The five-step chain", False),
        chain("The five-step chain, NumPy to NumPy", True),
        gaussian("Gaussian, NumPy to NumPy: the volume", "reals", True),
        gaussian("Gaussian, NumPy to NumPy: the scan", "scan", True),
        gaussian("Gaussian, NumPy to NumPy: 64²", "patch", True),
    ]
