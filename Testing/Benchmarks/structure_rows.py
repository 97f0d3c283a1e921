"""Bias correction, denoising, percentiles and measures of structure, for most of which no peer has a call."""

from typing import Any

import numpy as np
from everyday_rows import Row

import itkcl

SIGMAS = (2, 8, 32)


def structure_inputs(side: int) -> dict[str, Any]:
    """A foam is the upper half of smoothed noise, so its thickness grows with the sigma."""
    noise = np.random.default_rng(3).standard_normal((side,) * 3, np.float32)
    smooth = {sigma: np.asarray(itkcl.smoothing_recursive_gaussian(noise, sigma=sigma)) for sigma in SIGMAS}
    waves = smooth[SIGMAS[0]] / smooth[SIGMAS[0]].std()
    foams = {f"foam{sigma}": (each > np.median(each)).astype(np.uint8) for sigma, each in smooth.items()}
    return {"speckled": (300 * waves + 100 * noise).astype(np.int16), "speeds": np.exp(waves / 3), **foams}


def structure_rows(lib: Any) -> list[Row]:
    def row(name: str, image: str, function: Any, **arguments: Any) -> Row:
        return Row(name, image, lambda a: function(a, **arguments))

    def percentiles(name: str, image: str) -> Row:
        peers = {"cupy": lambda a: lib.cp.percentile(a, (0.5, 99.5))}
        return Row(f"Two percentiles, {name}", image, lambda a: itkcl.percentile(a, (0.5, 99.5)), peers)

    n4, equalize = itkcl.n4_bias_field_correction, itkcl.adaptive_histogram_equalization
    return [
        row(
            "N4 of the scan, 4×50 iterations",
            "scan",
            n4,
            maximum_number_of_iterations=[50] * 4,
            convergence_threshold=0,
        ),
        row("N4 of the scan, until it converges", "scan", n4),
        row("Non-local means of the scan", "scan", itkcl.non_local_means),
        *(row(f"Non-local means, patch radius {r}", "scan", itkcl.non_local_means, patch_radius=r) for r in (2, 4, 7)),
        *(row(f"Adaptive equalisation, radius {r}", "bytes", equalize, radius=r) for r in (5, 10, 20, 40)),
        row("Adaptive equalisation in float, radius 20", "scan", equalize, radius=20),
        row("Total variation, int16", "speckled", itkcl.total_variation),
        *(row(f"Local thickness of a foam of sigma {s}", f"foam{s}", itkcl.local_thickness) for s in SIGMAS),
        *(row(f"Thinning of a foam of sigma {s}", f"foam{s}", itkcl.binary_thinning) for s in SIGMAS),
        row("Fast marching", "speeds", itkcl.fast_marching, trial_points=(0, 0, 0)),
        percentiles("int16", "shorts"),
        percentiles("float", "reals"),
    ]
