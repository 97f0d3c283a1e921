"""Every pixel type and dimension, and the real images, through `itkcl run` against SimpleITK.

By default each case runs on a seeded sample; with ITKCL_TEST_FULL, on all that SimpleITK takes. To run the cases of one
file: pytest Testing/Sweep -k chain
"""

import functools
import itertools
import os
import random
import runpy
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

SAMPLES = None if os.environ.get("ITKCL_TEST_FULL") else int(os.environ.get("ITKCL_TEST_SAMPLES", "1"))
SEED = os.environ.get("ITKCL_TEST_SEED", "1")
SIZES = {2: (67, 45), 3: (37, 22, 13), 4: (13, 9, 7, 6)}
REAL_IMAGES = {2: "slices_2d/RatLungSlice2.mha", 3: "ct_lung/3DCT_lung_baseline_small.mha"}
CASES = [
    pytest.param(case, id=f"{file.stem}-{case.name}-{number}")
    for file in sorted((Path(__file__).parent / "cases").glob("*.py"))
    for number, case in enumerate(runpy.run_path(str(file))["CASES"])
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


def make_image(levels, dtype, values, components=1, shift=0):
    array = np.roll(sitk.GetArrayFromImage(levels), shift, axis=-1)
    if components > 1:
        array = np.stack([np.roll(array, 3 * component, axis=-1) for component in range(components)], axis=-1)
    if values is None:
        array = array > 0.5
    else:
        limits = np.iinfo(dtype) if "int" in dtype else np.finfo(dtype)
        low, high = max(values[0], float(limits.min)), min(values[1], float(limits.max))
        array = low + array * (high - low)
    image = sitk.GetImageFromArray(array.astype(dtype), isVector=components > 1)
    image.CopyInformation(levels)
    return image


def word(key, value):
    values = value if isinstance(value, tuple | list) else [value]
    return f"{key}={','.join(str(v).lower() if isinstance(v, bool) else str(v) for v in values)}"


def assert_same(result, expected, accuracy, bound):
    assert result.GetPixelIDTypeAsString() == expected.GetPixelIDTypeAsString()
    assert result.GetSize() == expected.GetSize()
    for geometry in ("GetSpacing", "GetOrigin", "GetDirection"):
        np.testing.assert_allclose(getattr(result, geometry)(), getattr(expected, geometry)(), atol=1e-9)
    got, wanted = sitk.GetArrayViewFromImage(result), sitk.GetArrayViewFromImage(expected)
    if accuracy == "identical":
        np.testing.assert_array_equal(got, wanted)
    elif wanted.dtype.kind == "f" or bound:
        share = bound or (1e-5 if wanted.dtype == np.float32 else 1e-12)
        largest = np.abs(wanted[np.isfinite(wanted)].astype(float)).max(initial=0)
        np.testing.assert_allclose(got, wanted, rtol=0, atol=share * largest)
    else:
        distance = np.maximum(got, wanted) - np.minimum(got, wanted)
        assert np.isin(distance, (0, 1)).all() and np.count_nonzero(distance) <= 0.001 * distance.size


@pytest.fixture(scope="session")
def accuracies(itkcl):
    return {entry["name"]: entry["accuracy"] for entry in itkcl.json("filters")}


@pytest.mark.parametrize("case", CASES)
def test_equals_simpleitk(case, compare):
    compare(case, [(dimension, None) for dimension in case.dimensions])


@pytest.mark.parametrize("case", [case for case in CASES if REAL_IMAGES.keys() & case.values[0].dimensions])
def test_equals_simpleitk_on_real_images(case, compare, data):
    compare(case, [(d, data / REAL_IMAGES[d]) for d in case.dimensions if d in REAL_IMAGES])


@pytest.fixture
def compare(itkcl, accuracies, tmp_path, request):
    return functools.partial(compare_sample, itkcl, accuracies, tmp_path, request.node.name)


def compare_sample(itkcl, accuracies, tmp_path, seed, case, sources):
    choices = random.Random(SEED + seed)
    trials = list(itertools.product(case.types, sources))
    choices.shuffle(trials)
    compared = 0
    for dtype, (dimension, file) in trials:
        real = file and sitk.RescaleIntensity(sitk.ReadImage(file, sitk.sitkFloat64), 0, 1)
        levels = real if file else generated_levels(dimension, choices.randrange(1000))
        images = [make_image(levels, dtype, case.values, case.components)]
        for shift, other in enumerate(case.images.values(), 1):
            images.append(make_image(levels, other or dtype, case.values, 1 if other else case.components, 5 * shift))
        try:
            expected = case.expected(images)
        except RuntimeError as error:
            if "not supported" in str(error) or "does not support" in str(error):
                continue
            raise
        files = [tmp_path / f"{number}.mha" for number in range(len(images))]
        for image, path in zip(images, files, strict=True):
            sitk.WriteImage(image, path)
        words = [word(*item) for item in case.parameters_for(dimension).items()]
        words += [word(*item) for item in zip(case.images, files[1:], strict=True)]
        print(case.name, *words, "on", dtype, file or f"{dimension}D")
        itkcl("run", "--divisions", choices.choice((1, 3)), files[0], tmp_path / "out.mha", case.name, *words)
        assert_same(sitk.ReadImage(tmp_path / "out.mha"), expected, accuracies[case.name], case.bound)
        compared += 1
        if compared == SAMPLES:
            break
    assert compared > 0, "SimpleITK took none of the inputs."
