import numpy as np
import SimpleITK as sitk
from sweep import Case, like


def unchanged(_, image):
    return image


def projection(name, axis, **options):
    def reference(_, image):
        """SimpleITK's, in the middle of the axis."""
        result = getattr(sitk, name)(image, axis)
        middle = np.eye(image.GetDimension())[axis] * (image.GetSize()[axis] - 1) / 2
        result.SetOrigin(image.TransformContinuousIndexToPhysicalPoint(middle))
        return result

    return Case(name, {"ProjectionDimension": axis}, reference=reference, **options)


def sum_without_last_axis(_, image):
    plane = image[:, :, 0]
    return like(plane, sitk.GetArrayFromImage(image).astype(np.float64).sum(axis=0))


REFERENCE = {"ReferenceImage": None}

CASES = [
    Case("Statistics", reference=unchanged),
    Case("MinimumMaximum", reference=unchanged),
    Case("RescaleIntensity", {"OutputMinimum": 3, "OutputMaximum": 120}),
    Case("Normalize"),
    Case("HistogramMatching", {"NumberOfMatchPoints": 7, "NumberOfHistogramLevels": 50}, images=REFERENCE),
    Case("HistogramMatching", {"NumberOfMatchPoints": 1, "ThresholdAtMeanIntensity": False}, images=REFERENCE),
    projection("MaximumProjection", 0),
    projection("MinimumProjection", 1),
    projection("MeanProjection", 1),
    projection("MeanProjection", 0, components=3, dimensions=(2, 3)),
    projection("SumProjection", 0),
    Case(
        "SumProjection",
        {"OutputDimension": 2},
        types=("uint8", "int16"),
        dimensions=(3,),
        reference=sum_without_last_axis,
    ),
]
