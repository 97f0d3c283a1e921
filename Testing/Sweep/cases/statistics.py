import numpy as np
import SimpleITK as sitk
from sweep import Case


def unchanged(_, image):
    return image


def sum_without_first_axis(_, image):
    """The last axis takes the place of the first."""
    result = sitk.GetImageFromArray(sitk.GetArrayFromImage(image).astype(np.float64).sum(axis=2).T)
    result.SetSpacing(image.GetSpacing()[:0:-1])
    result.SetOrigin(image.GetOrigin()[:0:-1])
    return result


REFERENCE = {"ReferenceImage": None}

CASES = [
    Case("Statistics", reference=unchanged),
    Case("MinimumMaximum", reference=unchanged),
    Case("RescaleIntensity", {"OutputMinimum": 3, "OutputMaximum": 120}),
    Case("Normalize"),
    Case("HistogramMatching", {"NumberOfMatchPoints": 7, "NumberOfHistogramLevels": 50}, images=REFERENCE),
    Case("HistogramMatching", {"NumberOfMatchPoints": 1, "ThresholdAtMeanIntensity": False}, images=REFERENCE),
    Case("MaximumProjection", {"ProjectionDimension": 0}),
    Case("MinimumProjection", {"ProjectionDimension": 1}),
    Case("MeanProjection", {"ProjectionDimension": 1}),
    Case("MeanProjection", {"ProjectionDimension": 0}, components=3, dimensions=(2, 3)),
    Case("SumProjection", {"ProjectionDimension": 0}),
    Case(
        "SumProjection",
        {"ProjectionDimension": 0, "OutputDimension": 2},
        types=("uint8", "int16"),
        dimensions=(3,),
        reference=sum_without_first_axis,
    ),
]
