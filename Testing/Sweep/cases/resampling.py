import numpy as np
import SimpleITK as sitk
from sweep import INTEGERS, REALS, Case, as_type, like

INTERPOLATORS = {
    "nearest": sitk.sitkNearestNeighbor,
    "linear": sitk.sitkLinear,
    "bspline": sitk.sitkBSpline,
    "sinc": sitk.sitkHammingWindowedSinc,
}
SPACING = (0.9, 1.4, 3.1, 1.2)


def resample(parameters, image):
    """With weights that add up to 1, and rounded."""
    pixels = sitk.GetArrayViewFromImage(image)
    is_vector = image.GetNumberOfComponentsPerPixel() > 1
    result = respace(parameters, as_type(image, float))
    values = sitk.GetArrayFromImage(result)
    if parameters["Interpolator"] == "sinc":
        values /= sitk.GetArrayFromImage(respace(parameters, like(image, np.ones(pixels.shape))))
    if pixels.dtype.kind != "f":
        # A tie goes towards the nearest sample.
        nearest = sitk.GetArrayFromImage(respace({**parameters, "Interpolator": "nearest"}, image))
        values += 1e-9 * np.sign(nearest - values)
        values = np.clip(np.rint(values), np.iinfo(pixels.dtype).min, np.iinfo(pixels.dtype).max)
    return like(result, values.astype(pixels.dtype), is_vector)


def respace(parameters, image):
    """Onto a grid of another spacing with the same outer corner."""
    spacing = np.array(parameters["OutputSpacing"])
    ratio = spacing / image.GetSpacing()
    return sitk.Resample(
        image,
        [int(length + 0.5) for length in image.GetSize() / ratio],
        interpolator=INTERPOLATORS[parameters["Interpolator"]],
        outputOrigin=image.TransformContinuousIndexToPhysicalPoint((ratio - 1) / 2),
        outputSpacing=spacing,
        outputDirection=image.GetDirection(),
    )


def warp(parameters, image, field):
    oracle = sitk.WarpImageFilter()
    oracle.SetOutputParameteresFromImage(field)
    oracle.SetEdgePaddingValue(parameters["EdgePaddingValue"])
    return oracle.Execute(image, field)


def pyramid_level(parameters, image):
    factor = 2 ** (parameters["NumberOfLevels"] - 1)
    smooth = sitk.DiscreteGaussian(image, (factor / 2) ** 2, 32, 0.1, False)
    return sitk.Shrink(smooth, [factor] * image.GetDimension())


def jacobian(_, field):
    """SimpleITK's is right for vectors along the image's axes."""
    vectors = sitk.GetArrayViewFromImage(field)
    along_axes = vectors @ np.reshape(field.GetDirection(), (field.GetDimension(), -1))
    return sitk.DisplacementFieldJacobianDeterminant(like(field, along_axes.astype(vectors.dtype), is_vector=True))


def vectors(name, parameters=None, **options):
    """A case for each dimension, with a component for each axis."""
    return [
        Case(name, parameters or {}, values=(-3, 3), types=REALS, dimensions=(count,), components=count, **options)
        for count in (2, 3)
    ]


CASES = [
    *(
        Case("Resample", {"OutputSpacing": SPACING, "Interpolator": name}, dimensions=(2, 3), reference=resample)
        for name in INTERPOLATORS
    ),
    Case(
        "Resample",
        {"OutputSpacing": SPACING, "Interpolator": "bspline"},
        types=("uint8", "float32"),
        dimensions=(2, 3),
        components=3,
        reference=resample,
    ),
    Case("BSplineDecomposition", types=REALS),
    Case("BSplineDecomposition", {"SplineOrder": 4}, types=REALS),
    Case(
        "MultiResolutionPyramid",
        {"NumberOfLevels": 3, "UseShrinkImageFilter": True, "Rounding": "truncate"},
        types=INTEGERS + REALS,
        reference=pyramid_level,
    ),
    *vectors("Warp", {"EdgePaddingValue": 9}, images={"DisplacementField": None}, reference=warp),
    *vectors("DisplacementFieldJacobianDeterminant", reference=jacobian),
]
