"""Made-up scans for the jobs that have no public sample of modest size."""

from pathlib import Path

import numpy as np
import tifffile
from scipy import ndimage

import itkcl

NUCLEI_SPACING = (0.8, 0.4, 0.4)


def write_nuclei(folder: Path, shape: tuple[int, int, int]) -> int:
    """Writes stack.ome.tif and psf.tif, and gives the number of nuclei that lie clear of the border.

    Channel 0 has balls of 3.5 um radius in touching pairs, and channel 1 is 200 brighter in and around them. Both are
    blurred, on an uneven background, and have shot noise. The last row of pairs is cut by the border.
    """
    random = np.random.default_rng(0)
    lengths = np.multiply(shape, NUCLEI_SPACING)
    grid = np.meshgrid(*(np.arange(10, n - m, 18) for n, m in zip(lengths, (9, 9, 15), strict=True)))
    whole = np.stack(grid, -1).reshape(-1, 3) + random.uniform(-1, 1, (grid[0].size, 3))
    cut = whole[whole[:, 0] < 12] * (0, 1, 1)
    is_empty = np.ones(shape, bool)
    for centres in (whole, whole + (0, 0, 6.2), cut):
        is_empty[tuple(np.round(centres / NUCLEI_SPACING).astype(int).T)] = False
    distance = ndimage.distance_transform_edt(is_empty, sampling=NUCLEI_SPACING)
    psf = np.exp(-((np.indices((7, 9, 9)).T - (3, 4, 4)).T ** 2).sum(0) / 4).astype(np.float32)
    background = np.linspace(100, 400, shape[2])
    sharp = (600.0 * (distance < 3.5), 200.0 * (distance < 6))
    stack = random.poisson([ndimage.gaussian_filter(each, 2**0.5) + background for each in sharp]).astype(np.uint16)
    sizes = {f"PhysicalSize{axis}": size for axis, size in zip("ZYX", NUCLEI_SPACING, strict=True)}
    tifffile.imwrite(folder / "stack.ome.tif", stack, metadata={"axes": "CZYX", **sizes})
    tifffile.imwrite(folder / "psf.tif", psf, photometric="minisblack")
    return 2 * len(whole)


def write_bone(path: Path, side: int) -> np.ndarray:
    """Writes a noisy scan of a random sponge with voxels of 0.02 mm, and gives the sponge."""
    random = np.random.default_rng(0)
    field = ndimage.gaussian_filter(random.standard_normal((side,) * 3, np.float32), 5)
    solid = field > np.percentile(field, 70)
    scan = ndimage.gaussian_filter(1000.0 * solid, 0.7) + random.normal(0, 150, solid.shape)
    itkcl.Image(scan.astype(np.int16), spacing=0.02).write(path)
    return np.asarray(solid)
