"""What an example must give. That is SimpleITK's result for the same settings, unless REFERENCES has a function."""

import itertools

import numpy as np
import pytest
import SimpleITK as sitk

from itkcl._catalogue import FILTERS, snake_case

CHOICES = {
    "ball": sitk.sitkBall,
    "box": sitk.sitkBox,
    "cross": sitk.sitkCross,
    "nearest": sitk.sitkNearestNeighbor,
    "linear": sitk.sitkLinear,
    "bspline": sitk.sitkBSpline,
    "sinc": sitk.sitkHammingWindowedSinc,
    "full": 1,
    "Constant": sitk.ConvolutionImageFilter.ZERO_PAD,
    "Valid": sitk.ConvolutionImageFilter.VALID,
    "WarpedMoving": sitk.FastSymmetricForcesDemonsRegistrationFilter.WarpedMoving,
    "submatrix": sitk.ExtractImageFilter.DIRECTIONCOLLAPSETOSUBMATRIX,
    "guess": sitk.ExtractImageFilter.DIRECTIONCOLLAPSETOGUESS,
}


def plain(name, parameters, *images):
    """SimpleITK's class, given our defaults where it has others."""
    filter = FILTERS[snake_case(name)]
    oracle = getattr(sitk, filter.description.itk_class)()
    for parameter in filter.parameters.values():
        value = parameters.get(parameter.name, parameter.default if parameter.simpleitk_default else None)
        value = {"true": True, "false": False}.get(value, value) if isinstance(value, str) else value
        if parameter.name not in parameters and isinstance(value, str):
            value = int(value) if value.isdigit() else None
        if value is not None and parameter.name != "Rounding":
            getattr(oracle, "Set" + parameter.simpleitk_name)(CHOICES[value] if isinstance(value, str) else value)
    return oracle.Execute(*images)


def like(image, array, is_vector=False):
    result = sitk.GetImageFromArray(array, isVector=is_vector)
    result.CopyInformation(image)
    return result


def as_type(image, dtype):
    return like(image, sitk.GetArrayFromImage(image).astype(dtype), image.GetNumberOfComponentsPerPixel() > 1)


def truncated(image, dtype):
    """Reals as exact arithmetic would truncate them: a whole number that rounding left a hair short stays whole."""
    is_real = np.dtype(dtype).kind == "f"
    return like(image, (sitk.GetArrayFromImage(image) * (1 if is_real else 1 + 2**-40)).astype(dtype))


def as_real(image):
    """In the smaller real type that holds its pixels."""
    return as_type(image, np.result_type(sitk.GetArrayViewFromImage(image).dtype, np.float32))


def dtype_of(image):
    return sitk.GetArrayViewFromImage(image).dtype


def on_reals(name, parameters, *images):
    """For the filters that give reals for integers."""
    return plain(name, parameters, *map(as_real, images))


def through_float(name, parameters, *images):
    """For those that compute integers in float, where SimpleITK takes none."""
    return plain(name, parameters, *(each if dtype_of(each).kind == "f" else as_type(each, "f4") for each in images))


def through_double(name, parameters, image, *others):
    return truncated(plain(name, parameters, *(as_type(each, float) for each in (image, *others))), dtype_of(image))


def in_double(name, parameters, image, *others):
    """For those that give reals, and whose floats SimpleITK rounds too often."""
    result = plain(name, parameters, *(as_type(each, float) for each in (image, *others)))
    return as_type(result, dtype_of(as_real(image)))


def padded_for_fft(name, parameters, image):
    if parameters.get("BoundaryCondition") == "Periodic":
        parameters["BoundaryCondition"] = sitk.FFTPadImageFilter.PERIODIC_PAD
    return plain(name, parameters, image)


def operands(name, parameters, image, *others):
    convert = as_real if not FILTERS[snake_case(name)].description.keeps_type else lambda each: each
    first, second = [parameters[key] for key in ("Constant1",) if key in parameters], parameters.get("Constant")
    images = [convert(each) for each in (image, *others)]
    values = [parameters.get("BackgroundValue", 0), parameters.get("ForegroundValue", 1)]
    is_comparison = "foreground_value" in FILTERS[snake_case(name)].parameters
    return getattr(sitk, name)(*first, *images, *([] if second is None else [second]), *values * is_comparison)


def level_set(name, parameters, image, feature):
    start = image if dtype_of(image).kind == "f" else as_type(image, "f4")
    return through_float(name, parameters, start - parameters.pop("IsoSurfaceValue"), feature)


def by_component(name, parameters, image):
    count = image.GetNumberOfComponentsPerPixel()
    parts = [plain(name, parameters, sitk.VectorIndexSelectionCast(image, k)) for k in range(count if count > 1 else 0)]
    return sitk.Compose(parts) if parts else plain(name, parameters, image)


def by_region(name, parameters, image):
    region = parameters.pop("ExtractionRegion" if name == "Extract" else name)
    return getattr(sitk, name)(image, region[3:], region[:3], *(CHOICES[word] for word in parameters.values()))


def projection(name, parameters, image):
    """SimpleITK's, in the middle of the axis."""
    result, axis = plain(name, parameters, image), parameters["ProjectionDimension"]
    middle = np.eye(image.GetDimension())[axis] * (image.GetSize()[axis] - 1) / 2
    result.SetOrigin(image.TransformContinuousIndexToPhysicalPoint(middle))
    return result


def demons(name, parameters, *images):
    return on_reals(name, {"MaximumRMSError": 0, **parameters}, *images)


def mirror(_, parameters, image):
    """The first pixel is the mirror image of the one at the far ends."""
    result = plain("Flip", parameters, image)
    flips, axes = np.array(parameters["FlipAxes"]), np.reshape(image.GetDirection(), (image.GetDimension(), -1))
    far = image.TransformContinuousIndexToPhysicalPoint(flips * (np.array(image.GetSize()) - 1.0))
    if parameters.get("FlipAboutOrigin", True):
        result.SetOrigin(axes @ (np.where(flips, -1, 1) * (axes.T @ far)))
    return result


def rescaled(name, parameters, image, dtype=None):
    """The greatest value reaches the top of the range, where ITK's may end a level lower."""
    pixels, result = sitk.GetArrayFromImage(image), sitk.GetArrayFromImage(plain(name, parameters, image))
    result[pixels == pixels.max()] = parameters["OutputMaximum"]
    return like(image, result.astype(dtype or result.dtype))


def overlay(name, parameters, image, labels):
    grey = rescaled("RescaleIntensity", {"OutputMaximum": 255}, as_type(image, float), "uint8")
    return plain(name, parameters, image if dtype_of(image) == "uint8" else grey, labels)


def line_operator(_, parameters, image):
    weights = np.reshape(parameters["Operator"], (1,) * (image.GetDimension() - 1) + (-1,))
    result = sitk.Convolution(as_type(image, float), sitk.GetImageFromArray(weights, isVector=False))
    return truncated(result, dtype_of(image))


def noise(name, parameters, image):
    """ITK gives NaN where rounding makes a variance negative."""
    return like(image, np.nan_to_num(sitk.GetArrayFromImage(plain(name, parameters, image))))


def gaussian(parameters, image):
    """Each pass ends in the image's type."""
    for variances in np.diag(np.resize(parameters["Variance"], image.GetDimension()))[::-1]:
        blurred = sitk.DiscreteGaussian(as_type(image, float), variances.tolist())
        image = truncated(blurred, sitk.GetArrayViewFromImage(image).dtype)
    return image


def luminance(_, image):
    pixels = sitk.GetArrayFromImage(image)
    return like(image, (pixels @ np.array([30.0, 59, 11]) / 100).astype(pixels.dtype))


def box_sigma(parameters, image):
    """On doubles, ITK's sums over the whole image lose more than the bound allows, so these are summed directly."""
    if dtype_of(image) != "float64":
        return plain("BoxSigma", parameters, image)
    pixels = sitk.GetArrayFromImage(image).astype(np.longdouble)
    totals = np.stack([np.ones_like(pixels), pixels, pixels**2])
    for axis, radius in enumerate(parameters["Radius"][::-1], 1):
        padded = np.pad(totals, [(radius, radius) if other == axis else (0, 0) for other in range(totals.ndim)])
        totals = np.lib.stride_tricks.sliding_window_view(padded, 2 * radius + 1, axis).sum(axis=-1)
    count, total, squares = totals
    return like(image, np.sqrt((squares - total**2 / count) / (count - 1)).astype(float))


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
    return like(image, best.astype(float if dtype_of(image) == np.float64 else np.float32))


def resample(parameters, image):
    """With weights that add up to 1, and rounded."""
    pixels = sitk.GetArrayViewFromImage(image)
    is_vector = image.GetNumberOfComponentsPerPixel() > 1
    result = respace(parameters, as_type(image, float))
    values = sitk.GetArrayFromImage(result)
    if parameters.get("Interpolator") == "sinc":
        values /= sitk.GetArrayFromImage(respace(parameters, like(image, np.ones(pixels.shape), is_vector)))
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
        interpolator=CHOICES[parameters.get("Interpolator", "linear")],
        outputOrigin=image.TransformContinuousIndexToPhysicalPoint((ratio - 1) / 2),
        outputSpacing=spacing,
        outputDirection=image.GetDirection(),
    )


def warp(parameters, image, field):
    oracle = sitk.WarpImageFilter()
    oracle.SetOutputParameteresFromImage(field)
    oracle.SetEdgePaddingValue(parameters["EdgePaddingValue"])
    return truncated(oracle.Execute(as_type(image, float), field), dtype_of(image))


def jacobian(_, field):
    """SimpleITK's is right for vectors along the image's axes."""
    vectors = sitk.GetArrayViewFromImage(field)
    along_axes = vectors @ np.reshape(field.GetDirection(), (field.GetDimension(), -1))
    return sitk.DisplacementFieldJacobianDeterminant(like(field, along_axes.astype(vectors.dtype), is_vector=True))


def composed(_, field, first):
    """As a composite of the two transforms."""
    if field.GetDimension() == 4:
        raise RuntimeError("SimpleITK does not support transforms in 4D.")
    parts = [sitk.DisplacementFieldTransform(as_type(each, float)) for each in (field, first)]
    grid = first.GetSize(), first.GetOrigin(), first.GetSpacing(), first.GetDirection()
    whole = sitk.TransformToDisplacementField(sitk.CompositeTransform(parts), sitk.sitkVectorFloat64, *grid)
    return as_type(whole, dtype_of(field))


def inverted(name, parameters, field, *estimates):
    if estimates:
        pytest.skip("SimpleITK's filter takes no estimate.")
    return plain(name, parameters, field)


def changed(parameters, image):
    pairs = (change.split(":") for change in parameters["ChangeMap"].split(","))
    return sitk.ChangeLabel(image, {float(old): float(new) for old, new in pairs})


def pasted(parameters, image, *sources):
    size = sources[0].GetSize() if sources else parameters["SourceRegion"][3:]
    oracle = sitk.PasteImageFilter()
    oracle.SetSourceSize(size)
    oracle.SetDestinationIndex(parameters["DestinationIndex"])
    return oracle.Execute(image, *sources or [parameters["Constant"]])


def joined(name, parameters, *images):
    if images[0].GetDimension() == 4:
        raise RuntimeError("A fifth axis is not supported.")
    return plain(name, parameters, *images)


def tiled(name, parameters, *images):
    """SimpleITK's loses the direction."""
    result = plain(name, parameters, *images)
    result.SetDirection(images[0].GetDirection())
    return result


def centred(parameters, image):
    result = sitk.Image(image)
    result.SetSpacing(parameters["OutputSpacing"])
    middle = result.TransformContinuousIndexToPhysicalPoint((np.array(image.GetSize()) - 1) / 2)
    result.SetOrigin(np.subtract(image.GetOrigin(), middle))
    return result


def own(function):
    return lambda _, *arguments: function(*arguments)


def pyramid_level(_, __, image):
    return sitk.Shrink(sitk.DiscreteGaussian(image, 4, 32, 0.1, False), [4] * image.GetDimension())


def each(function, names):
    return dict.fromkeys(names.split(), function)


REFERENCES = {
    **{f.description.name: operands for f in FILTERS.values() if "constant1" in f.parameters},
    **each(on_reals, "Square Sqrt Exp Log Log10 Sin Cos VectorMagnitude"),
    "N4BiasFieldCorrection": lambda name, values, image, *masks: plain(
        name, values | {"MaximumNumberOfIterations": [values["MaximumNumberOfIterations"]]}, as_real(image), *masks
    ),
    **each(through_float, "Derivative Laplacian SobelEdgeDetection CannyEdgeDetection"),
    **each(level_set, "ThresholdSegmentationLevelSet GeodesicActiveContourLevelSet"),
    **each(through_double, "Convolution FFTConvolution"),
    **{f.description.name: in_double for f in FILTERS.values() if f.name.endswith(("deconvolution", "correlation"))},
    "FFTPad": padded_for_fft,
    "Bilateral": lambda name, values, image: through_double(
        name, values | {"DomainSigma": values["DomainSigma"][0]}, image
    ),
    "GradientRecursiveGaussian": lambda name, values, image: plain(name, values | {"Sigma": values["Sigma"][0]}, image),
    "ConnectedComponent": lambda name, values, image, *masks: plain(
        name, values, image, *(mask != 0 for mask in masks)
    ),
    **each(by_region, "Extract RegionOfInterest"),
    **each(projection, "MaximumProjection MinimumProjection MeanProjection SumProjection"),
    **each(demons, "Demons FastSymmetricForcesDemons DiffeomorphicDemons"),
    # test_measure.py checks their numbers.
    **each(
        lambda _, __, image, *___: image,
        "Statistics MinimumMaximum LabelStatistics LabelOverlapMeasures HausdorffDistance",
    ),
    "BinaryThinning": lambda _, __, image: sitk.BinaryThinning(image),
    "BinShrink": by_component,
    "BoxSigma": own(box_sigma),
    "Cast": lambda _, parameters, image: as_type(image, parameters.get("Type", "float32")),
    "ChangeInformation": own(centred),
    "ChangeLabel": own(changed),
    "ComposeDisplacementFields": own(composed),
    "DICOMOrient": lambda _, parameters, image: sitk.DICOMOrient(image, *parameters.values()),
    "DiscreteGaussian": own(gaussian),
    "DisplacementFieldJacobianDeterminant": own(jacobian),
    "Flip": mirror,
    "HessianRecursiveGaussian": own(hessian),
    "InvertDisplacementField": inverted,
    "JoinSeries": joined,
    "LabelOverlay": overlay,
    "MultiResolutionPyramid": pyramid_level,
    "MultiScaleHessianBasedMeasure": own(multi_scale),
    "NeighborhoodOperator": line_operator,
    "Noise": noise,
    "Paste": own(pasted),
    "Resample": own(resample),
    "RescaleIntensity": rescaled,
    "RGBToLuminance": own(luminance),
    "Tile": tiled,
    "Warp": own(warp),
}


def expected(name, parameters, images):
    return REFERENCES.get(name, plain)(name, dict(parameters), *images)
