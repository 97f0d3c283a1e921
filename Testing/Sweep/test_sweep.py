"""Every example of the catalogue against SimpleITK, in every pixel type and dimension and on the real images.

By default each example runs on a seeded sample; with ITKCL_TEST_FULL, on all that SimpleITK takes.
"""

import ast
import functools
import itertools
import os
import random
import re

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from conftest import IS_FULL_RUN, Itkcl
from references import expected
from support import assert_equal, budget

import itkcl
from itkcl._catalogue import FILTERS, snake_case
from itkcl._core import Count, Kind

SAMPLES = None if IS_FULL_RUN else int(os.environ.get("ITKCL_TEST_SAMPLES", "1"))
SEED = os.environ.get("ITKCL_TEST_SEED", "1")
SIZES = {2: (67, 45), 3: (37, 22, 13), 4: (13, 9, 7, 6)}
REAL_IMAGES = {2: "slices_2d/RatLungSlice2.mha", 3: "ct_lung/3DCT_lung_baseline_small.mha"}
INTEGERS = ("int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64")
REALS = ("float32", "float64")
RANGES = {"mask": (0.5, 1.5), "labels": (0, 5), "field": (-3, 3), "kernel": (1, 20)}

# SimpleITK has no such filter or setting, or breaks ties in another way. The C++ tests compare these with ITK.
WITHOUT_REFERENCE = ("Expression", "Kernel", "HessianToObj", "Watershed", "TransformTo", "Level=1", "Iterations=5$")
WITHOUT_REFERENCE += ("HMaxima.*Fully",)
# SimpleITK lacks these. test_grids.py compares them with NumPy.
WITHOUT_REFERENCE += ("CropToForeground", "Uncrop")
# ITK lacks these. test_restoration.py and test_structure.py compare them with NumPy and scikit-image.
WITHOUT_REFERENCE += ("NonLocalMeans", "Percentiles", "TotalVariation", "LocalThickness", "BinaryThinning $")
# ITK lacks these. test_label_tools.py and test_shapes.py compare them with scikit-image and brute force.
WITHOUT_REFERENCE += ("ClearBorder", "ExpandLabels", "KeepLargestComponent", "SelectLabels")
# Unreached pixels would swamp the bound. test_structure.py compares each time with SimpleITK's.
WITHOUT_REFERENCE += ("FastMarching",)
# Its transforms take only some sizes. test_frequency.py compares these with NumPy.
WITHOUT_REFERENCE += ("FFT ", "Complex")
# SimpleITK's result is undefined beyond the type, or it truncates where we do not.
VALUES = {"Exp": (-4, 4.8), "Pow": (0, 11), "AbsoluteValueDifference": (-20, 100), "RegionalMaxima": (0, 9)}
VALUES |= dict.fromkeys(("Sqrt", "Log", "Log10"), (1, 1000))
# In bins narrower than half a level, ITK's rounding shows.
VALUES |= dict.fromkeys(("LiThreshold", "HuangThreshold"), (-100, 1000))
VALUES |= dict.fromkeys(("RichardsonLucyDeconvolution", "N4BiasFieldCorrection"), (1, 120))
TYPES = dict.fromkeys(("And", "Or", "Xor", "Not"), INTEGERS)
TYPES |= dict.fromkeys(("UnsharpMask", "BSplineDecomposition", "Warp", "DisplacementFieldJacobianDeterminant"), REALS)
# Doubles have the bound of floats there, as in test_restoration.py.
TYPES["AdaptiveHistogramEqualization"] = (*INTEGERS, "float32")
TYPES["ComposeDisplacementFields"] = REALS
TYPES["CannyEdgeDetection"] = (*REALS, *INTEGERS[:4])
# These also get images of three components.
WITH_COMPONENTS = (
    "Add Subtract Mask Mean Shrink BinShrink Expand Flip PermuteAxes RecursiveGaussian MeanProjection Resample"
)

EXAMPLES = [
    pytest.param(filter, example, id=f"{filter.description.name}-{number}")
    for filter in FILTERS.values()
    for number, example in enumerate(filter.description.examples)
    if not re.search("|".join(WITHOUT_REFERENCE), f"{filter.description.name} {example}")
]


def generated_levels(dimension, seed):
    """Blobs with noise between 0 and 1, on an oblique grid with unequal spacing."""
    axes = np.ogrid[tuple(slice(length) for length in SIZES[dimension][::-1])]
    blobs = sum(np.sin(0.4 * axis + seed * (number + 1)) for number, axis in enumerate(axes)) / dimension
    noise = np.random.default_rng(seed).uniform(-0.15, 0.15, blobs.shape)
    image = sitk.GetImageFromArray(0.5 + 0.35 * blobs + noise, isVector=False)
    direction = np.eye(dimension)
    direction[:2, :2] = [[0.8, -0.6], [0.6, 0.8]]
    image.SetDirection(direction.ravel())
    image.SetSpacing((0.75, 1.125, 2.5, 1.5)[:dimension])
    image.SetOrigin((-90, 40, 300, 1)[:dimension])
    return image


@functools.cache
def real_levels(path):
    """Of a volume, only the middle slices, because SimpleITK's slowest filters take minutes for all."""
    image = sitk.RescaleIntensity(sitk.ReadImage(path, sitk.sitkFloat64), 0, 1)
    return image[:, :, image.GetDepth() // 2 - 4 : image.GetDepth() // 2 + 4] if image.GetDepth() else image


def make_image(levels, kind, dtype, values, components=1, shift=0):
    """One of the images that examples name."""
    array = np.roll(sitk.GetArrayFromImage(levels), shift, axis=-1)
    components = {"colour": 3, "field": array.ndim}.get(kind, components)
    if components > 1:
        array = np.stack([np.roll(array, 3 * component, axis=-1) for component in range(components)], axis=-1)
    limits = np.iinfo(dtype) if "int" in dtype else np.finfo(dtype)
    low, high = np.clip(RANGES.get(kind, values), float(limits.min), float(limits.max))
    array = low + array * (high - low)
    image = sitk.GetImageFromArray((array // 1 if kind in ("mask", "labels") else array).astype(dtype), components > 1)
    image.CopyInformation(levels)
    return image[(slice(2),) * levels.GetDimension()] if kind == "kernel" else image


def parse(filter, example, dimension):
    """The example's values and the names of its further images. None if it needs another dimension."""
    values, images = {}, {}
    for key, text in (word.split("=") for word in example.split()):
        parameter = filter.parameters.get(snake_case(key))
        if parameter is None or parameter.kind in (Kind.CHOICE, Kind.STRING, Kind.IMAGE):
            (images if text.startswith("@") else values)[key] = text.removeprefix("@")
            continue
        numbers = ast.literal_eval(f"[{text.title()}]")
        if parameter.count == Count.ANY and len(numbers) > 1 and dimension != 3:
            return None
        numbers = numbers if parameter.count == Count.ANY else (numbers + numbers[-1:] * 3)[:dimension]
        is_one = parameter.count == Count.ONE or (parameter.count == Count.ANY and len(numbers) == 1)
        values[key] = (
            [*values.get(key, []), numbers] if parameter.count == Count.POINTS else numbers[0] if is_one else numbers
        )
    return values, images


def inputs_for(filter, names, levels, dtype, components, has_values):
    name, kind = filter.description.name, filter.description.example_input
    values = VALUES.get(name, (-20, 120) if has_values else (-100, 1000))
    images = [make_image(levels, kind, dtype, values, components)]
    for shift, other in enumerate(names.values(), 1):
        if other in ("mask", "labels", "field"):
            images.append(make_image(levels, other, "float64" if other == "field" else "uint8", None, 1, 5 * shift))
            continue
        image = make_image(levels, "kernel" if other == "kernel" else kind, dtype, values, components, 5 * shift)
        images.append({"above": sitk.Maximum, "below": sitk.Minimum}.get(other, lambda _, same: same)(images[0], image))
    return images


def calls(filter, example, seed, files=None):
    """Gives images, arguments and the expected result for each type and dimension, in a random order."""
    name, choices = filter.description.name, random.Random(SEED + seed)
    counts = (1, 3) if name in WITH_COMPONENTS.split() else (1,)
    trials = list(itertools.product(TYPES.get(name, INTEGERS + REALS), files or SIZES, counts))
    choices.shuffle(trials)
    for dtype, dimension, components in trials:
        if (parsed := parse(filter, example, dimension)) is None:
            continue
        values, names = parsed
        levels = real_levels(files[dimension]) if files else generated_levels(dimension, choices.randrange(1000))
        has_values = any(p.kind in (Kind.INPUT_PIXEL, Kind.OUTPUT_PIXEL) for p in filter.parameters.values())
        try:
            images = inputs_for(filter, names, levels, dtype, components, has_values and bool(values))
            result = expected(name, values, images)
        except RuntimeError as error:
            if "not supported" in str(error) or "does not support" in str(error):
                continue
            raise
        print(name, example, "on", components, dtype, f"{dimension}D")
        arguments = {snake_case(key): value for key, value in (*values.items(), *zip(names, images[1:], strict=True))}
        yield images[0], {"dtype" if key == "type" else key: value for key, value in arguments.items()}, result


def assert_same(result, expected, accuracy):
    assert result.GetPixelIDTypeAsString() == expected.GetPixelIDTypeAsString()
    assert result.GetSize() == expected.GetSize()
    for geometry in ("GetSpacing", "GetOrigin", "GetDirection"):
        np.testing.assert_allclose(getattr(result, geometry)(), getattr(expected, geometry)(), atol=1e-9)
    got, wanted = sitk.GetArrayViewFromImage(result), sitk.GetArrayViewFromImage(expected)
    if accuracy.is_exact:
        np.testing.assert_array_equal(got, wanted)
    elif wanted.dtype.kind == "f" or accuracy.share:
        share = accuracy.share or (1e-5 if wanted.dtype == np.float32 else 1e-12)
        largest = np.abs(wanted[np.isfinite(wanted)].astype(float)).max(initial=0)
        np.testing.assert_allclose(got, wanted, rtol=0, atol=share * largest)
    else:
        distance = np.maximum(got, wanted) - np.minimum(got, wanted)
        assert np.isin(distance, (0, 1)).all() and np.count_nonzero(distance) <= 0.001 * distance.size


def compare(filter, example, seed, files=None):
    compared = 0
    for image, arguments, result in itertools.islice(
        calls(filter, example, seed, files), (SAMPLES or 2) if files else SAMPLES
    ):
        assert_same(itkcl._calls.call(filter, image, arguments).to_sitk(), result, filter.description.accuracy)
        compared += 1
    assert compared > 0, "SimpleITK took none of the inputs."


@pytest.mark.parametrize(("filter", "example"), EXAMPLES)
def test_equals_simpleitk(filter, example, request):
    compare(filter, example, request.node.name)


@pytest.mark.parametrize(("filter", "example"), EXAMPLES)
def test_equals_simpleitk_on_real_images(filter, example, request, data):
    compare(filter, example, request.node.name, {dimension: data / path for dimension, path in REAL_IMAGES.items()})


@pytest.mark.skipif(not IS_FULL_RUN, reason="It is part of the long form.")
@pytest.mark.parametrize(("filter", "example"), EXAMPLES)
def test_all_routes_agree(filter, example, tmp_path):
    """As a streamed command, past the memory budget, and chunk by chunk."""
    image, arguments, _ = next(call for call in calls(filter, example, "") if call[0].GetDimension() == 3)
    output = itkcl._calls.call(filter, image, arguments)
    words = example.split()
    for key, value in {"input": image, **arguments}.items():
        if isinstance(value, sitk.Image):
            sitk.WriteImage(value, tmp_path / f"{key}.mha")
    words = [re.sub(r"(\w+)=@.*", lambda word: f"{word[1]}={snake_case(word[1])}.mha", word) for word in words]
    Itkcl()("run", "--divisions", 3, "input.mha", "out.mha", filter.description.name, *words, cwd=tmp_path)
    result = sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "out.mha"))

    # A warp that was made under the usual budget goes on reading all of its image, which is a field here.
    with budget("200K" if filter.description.name == "ComposeDisplacementFields" else "100K"):
        try:
            assert_equal(output, result)
            assert_equal(itkcl._calls.call(filter, image, arguments), result)
        except MemoryError:
            assert not Itkcl().json("filters", filter.description.name)["tiles"]

    source = itkcl.Image(image)
    geometry = {"spacing": source.spacing, "origin": source.origin, "direction": source.direction}
    array, is_vector = da.from_array(np.asarray(source), 15), image.GetNumberOfComponentsPerPixel() > 1
    try:
        lazy = itkcl.dask.map_steps(array, [(filter.name, arguments)], is_vector=is_vector, **geometry)
    except ValueError as error:
        assert "needs the whole image" in str(error)
    else:
        assert_equal(lazy.compute(), result)
