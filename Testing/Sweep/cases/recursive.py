import itertools

import numpy as np
import SimpleITK as sitk
from sweep import REALS, Case, like


def hessian(parameters, image):
    """SimpleITK has no such filter, so this makes it from passes along single axes."""
    axes = range(image.GetDimension())
    entries = []
    for pair in itertools.combinations_with_replacement(axes, 2):
        entry = image
        for axis in sorted(axes, key=lambda axis, pair=pair: axis not in pair):
            entry = sitk.RecursiveGaussian(entry, parameters["Sigma"], True, pair.count(axis), axis)
        area = image.GetSpacing()[pair[0]] * image.GetSpacing()[pair[1]]
        entries.append((sitk.GetArrayFromImage(entry).astype(float) / area).astype(np.float32))
    return like(image, np.stack(entries, axis=-1), is_vector=True)


def vesselness(entries, dimension):
    """Frangi's measure of bright vessels, with ITK's default weights."""
    matrices = np.zeros((*entries.shape[:-1], dimension, dimension))
    matrices[(..., *np.triu_indices(dimension))] = entries
    values = np.linalg.eigvalsh(matrices, UPLO="U")
    values = np.take_along_axis(values, np.abs(values).argsort(kind="stable"), axis=-1)
    sizes = np.abs(values)
    with np.errstate(invalid="ignore", divide="ignore"):
        measure = np.exp(-2 * sizes[..., 0] ** 2 / sizes[..., 1:].prod(axis=-1) ** (2 / (dimension - 1)))
        if dimension == 3:
            measure *= 1 - np.exp(-2 * (sizes[..., 1] / sizes[..., 2]) ** 2)
    measure *= (1 - np.exp(-(sizes**2).sum(axis=-1) / 50)) * sizes[..., -1]
    return np.where((values[..., 1:] < 0).all(axis=-1), measure, 0)


def multi_scale(parameters, image):
    sigmas = np.geomspace(parameters["SigmaMinimum"], parameters["SigmaMaximum"], parameters["NumberOfSigmaSteps"])
    hessians = [sitk.GetArrayFromImage(hessian({"Sigma": sigma}, image)) for sigma in sigmas]
    best = np.max([vesselness(entries, image.GetDimension()) for entries in hessians], axis=0)
    return like(image, best.astype(np.float32))


SCALES = {"SigmaMinimum": 1.5, "SigmaMaximum": 4, "NumberOfSigmaSteps": 2, "Type": "float"}

CASES = [
    Case("RecursiveGaussian", {"Sigma": 2.5, "Order": 1, "Direction": 1, "NormalizeAcrossScale": True}),
    Case("RecursiveGaussian", {"Sigma": 30, "Order": 2}, components=3),
    Case("SmoothingRecursiveGaussian", {"Sigma": (2.0, 0.7, 9.0, 1.5)}),
    Case("UnsharpMask", {"Sigmas": (2.0, 0.7, 3.0, 1.5), "Amount": 1.3, "Threshold": 4}, types=REALS),
    Case("GradientRecursiveGaussian", {"Sigma": 2, "UseImageDirection": True}),
    Case("GradientRecursiveGaussian", {"Sigma": 2, "UseImageDirection": False}, components=2),
    Case("GradientMagnitudeRecursiveGaussian", {"Sigma": 2, "NormalizeAcrossScale": True}),
    Case("LaplacianRecursiveGaussian", {"Sigma": 3}),
    Case(
        "HessianRecursiveGaussian",
        {"Sigma": 2, "NormalizeAcrossScale": True, "UseImageDirection": False},
        reference=hessian,
    ),
    Case("MultiScaleHessianBasedMeasure", SCALES, dimensions=(2, 3), reference=multi_scale),
]
