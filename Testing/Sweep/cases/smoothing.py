import tempfile
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from sweep import INTEGERS, Case, as_type, truncated

# The sweep's own further images are as large as the input, which is too large for a kernel.
FOLDER = tempfile.TemporaryDirectory()
BORDERS = {"ZeroFluxNeumann": "ZERO_FLUX_NEUMANN_PAD", "Constant": "ZERO_PAD"}


def convolution(shape, border, mode):
    weights = np.random.default_rng(1).integers(1, 20, shape)
    file = Path(FOLDER.name) / f"{len(shape)}.mha"
    sitk.WriteImage(sitk.GetImageFromArray(weights.astype("uint8"), isVector=False), file)

    def reference(_, image):
        oracle = sitk.ConvolutionImageFilter()
        oracle.NormalizeOn()
        oracle.SetBoundaryCondition(getattr(oracle, BORDERS[border]))
        oracle.SetOutputRegionMode(getattr(oracle, mode.upper()))
        result = oracle.Execute(as_type(image, float), sitk.ReadImage(file, sitk.sitkFloat64))
        return truncated(result, sitk.GetArrayViewFromImage(image).dtype)

    reference.folder = FOLDER
    parameters = {"KernelImage": file, "Normalize": True, "BoundaryCondition": border, "OutputRegionMode": mode}
    return Case("Convolution", parameters, dimensions=(len(shape),), reference=reference)


def bilateral(parameters, image):
    result = Case("Bilateral", parameters).expected([as_type(image, float)])
    return truncated(result, sitk.GetArrayViewFromImage(image).dtype)


def sobel(_, image):
    kernel = sitk.GetImageFromArray(np.array([[1, 0, -1], [2, 0, -2], [1, 0, -1]], dtype="float64"))
    return sitk.Convolution(sitk.Cast(image, sitk.sitkFloat64), kernel)


def box_sigma(parameters, image):
    """On doubles, ITK's sums over the whole image lose more than the bound allows, so these are summed directly."""
    pixels = sitk.GetArrayFromImage(image).astype(np.longdouble)
    totals = np.stack([np.ones_like(pixels), pixels, pixels**2])
    for axis, radius in enumerate(parameters["Radius"][::-1], 1):
        padded = np.pad(totals, [(radius, radius) if other == axis else (0, 0) for other in range(totals.ndim)])
        totals = np.lib.stride_tricks.sliding_window_view(padded, 2 * radius + 1, axis).sum(axis=-1)
    count, total, squares = totals
    result = sitk.GetImageFromArray(np.sqrt((squares - total**2 / count) / (count - 1)).astype(float), isVector=False)
    result.CopyInformation(image)
    return result


def noise(parameters, image):
    """ITK gives NaN where rounding makes a variance negative."""
    theirs = sitk.Noise(image, parameters["Radius"])
    result = sitk.GetImageFromArray(np.nan_to_num(sitk.GetArrayFromImage(theirs)), isVector=False)
    result.CopyInformation(theirs)
    return result


SOBEL = {"Operator": [-1, 0, 1, -2, 0, 2, -1, 0, 1], "Radius": 1, "Type": "double"}

CASES = [
    Case("Mean", {"Radius": (2, 1, 1, 1)}),
    Case("Mean", {"Radius": (9, 5, 0, 0)}, components=3),
    Case("BoxMean", {"Radius": (3, 30, 2, 1)}),
    Case("BoxSigma", {"Radius": (6, 5, 2, 1)}, types=(*INTEGERS, "float32")),
    Case("BoxSigma", {"Radius": (6, 5, 2, 1)}, types=("float64",), reference=box_sigma),
    Case("Noise", {"Radius": (2, 2, 1, 1)}, reference=noise),
    Case("Noise", {"Radius": (2, 2, 1, 1)}, types=("float64",), reference=noise),
    Case("Bilateral", {"DomainSigma": 1.2, "RangeSigma": 30.0}, reference=bilateral),
    convolution((4, 5), "Constant", "Same"),
    convolution((3, 2, 3), "ZeroFluxNeumann", "Valid"),
    Case("NeighborhoodOperator", SOBEL, dimensions=(2,), reference=sobel),
]
