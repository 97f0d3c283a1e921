"""Every example of the catalogue as SimpleITK's own filter, with the accelerator and without.

The values are not chosen to suit the filter, because what we would do differently has to be left to SimpleITK.
By default only the filters with measurements or an adapter run; with ITKCL_TEST_FULL, all do, on more types.
"""

import functools
import itertools
import os
import random
import re

import numpy as np
import pytest
import SimpleITK as sitk
from accelerated import accelerated, assert_same_measurements, measurements
from conftest import IS_FULL_RUN
from references import CHOICES
from test_sweep import INTEGERS, REALS, SEED, assert_same, generated_levels, make_image, parse

from itkcl._catalogue import FILTERS, snake_case
from itkcl._core import Kind
from itkcl.accelerate._calls import ADAPTERS
from itkcl.accelerate._filters import their_class
from itkcl.accelerate._native import prototypes

SAMPLES = int(os.environ.get("ITKCL_TEST_SAMPLES", "6" if IS_FULL_RUN else "1"))


def is_special(description):
    theirs = their_class(description)
    getters = {name for name in set(dir(theirs)) - set(dir(sitk.ImageFilter)) if name.startswith("Get")}
    return description.name in ADAPTERS or any(not hasattr(theirs, "S" + name[1:]) for name in getters)


EXAMPLES = [
    pytest.param(filter, example, id=f"{filter.description.name}-{number}")
    for filter in FILTERS.values()
    for number, example in enumerate(filter.description.examples)
    if their_class(filter.description) and (IS_FULL_RUN or (number == 0 and is_special(filter.description)))
]


def their_filter(filter, values, image):
    """With those of the example's values that it has a setter for."""
    theirs, axes = their_class(filter.description)(), image.GetDimension()
    if hasattr(theirs, "SetReferenceImage"):
        theirs.SetReferenceImage(image)
    for key, value in values.items():
        name = getattr(filter.parameters.get(snake_case(key)), "simpleitk_name", key)
        if key.endswith(("Region", "RegionOfInterest")) and isinstance(value, list):
            prefix = "SetSource" if key == "SourceRegion" else "Set"
            getattr(theirs, prefix + "Index")(value[:axes])
            getattr(theirs, prefix + "Size")(value[axes:])
        elif key == "DesiredCoordinateOrientation":
            theirs.SetDesiredCoordinateOrientation(value)
        elif key == "ChangeMap":
            theirs.SetChangeMap({float(a): float(b) for a, b in re.findall(r"([^,:]+):([^,]+)", value)})
        elif hasattr(theirs, "Set" + name) and (not isinstance(value, str) or value in CHOICES):
            value = CHOICES[value] if isinstance(value, str) else value
            is_many = isinstance(getattr(theirs, "Get" + name)(), tuple)
            getattr(theirs, "Set" + name)(np.atleast_1d(value).tolist() if is_many else np.ravel(value)[0].item())
    if hasattr(theirs, "SetOutputPixelType") and "Vector" not in image.GetPixelIDTypeAsString().title():
        with_type = {"Cast": sitk.sitkInt16, "Clamp": sitk.sitkUInt8}.get(filter.description.name)
        theirs.SetOutputPixelType(with_type or theirs.GetOutputPixelType())
    if hasattr(theirs, "SetTransform"):
        theirs.SetTransform(turn(image))
    return theirs


def turn(image):
    transform = sitk.AffineTransform(image.GetDimension())
    transform.SetCenter(image.GetOrigin())
    transform.Rotate(0, 1, 0.1)
    return transform


def their_inputs(filter, values, names, levels, dtype, components):
    kind, name = filter.description.example_input, filter.description.name
    has_values = values and any(p.kind in (Kind.INPUT_PIXEL, Kind.OUTPUT_PIXEL) for p in filter.parameters.values())
    span = (1, 120) if name.startswith(("N4", "Richardson")) else (-20, 120) if has_values else (-100, 1000)
    levels = levels[(slice(5),) * levels.GetDimension()] if name.endswith("FFT") else levels
    images = [make_image(levels, kind, dtype, span, components)]
    if kind in ("complex", "spectrum"):
        images[0] = sitk.RealAndImaginaryToComplex(images[0], make_image(levels, "grey", dtype, span, shift=3))
    for shift, other in enumerate(names.values(), 1):
        own = {"mask": "uint8", "labels": "uint8", "field": "float64"}.get(other)
        like = other if own or other == "kernel" else kind
        image = make_image(levels, like, own or dtype, span, 1 if own else components, 5 * shift)
        images.append({"above": sitk.Maximum, "below": sitk.Minimum}.get(other, lambda _, same: same)(images[0], image))
    if name == "MaskedFFTNormalizedCorrelation":
        images[2:] = [make_image(levels, "mask", dtype, None, shift=shift) for shift in (1, 2)]
    if name == "TransformToDisplacementField":
        return images[0], [turn(levels)]
    first, second = (
        [values[key] for key in keys if key in values] for keys in (["Constant1"], ["Constant", "Constant2"])
    )
    return images[0], [*first, *images, *second] if "constant1" in filter.parameters or name == "Paste" else images


def as_function(name, filter, inputs):
    """The call of SimpleITK's function with the filter's settings, all by position. None if there is no such."""
    getters = {method[3:].lower(): method for method in dir(filter) if method.startswith("Get")}
    for overload in prototypes(getattr(sitk.SimpleITK, name)) if hasattr(sitk.SimpleITK, name) else []:
        settings = [getattr(filter, getters[a.name.lower()])() for a in overload if a.name.lower() in getters]
        if len(inputs) + len(settings) == len(overload) and all(
            a.takes(v) for a, v in zip(overload, inputs + settings, strict=True)
        ):
            return functools.partial(getattr(sitk.SimpleITK, name), *inputs, *settings)
    return None


def as_real(image):
    is_complex = "complex" in image.GetPixelIDTypeAsString()
    return sitk.Compose(sitk.ComplexToReal(image), sitk.ComplexToImaginary(image)) if is_complex else image


@pytest.mark.parametrize(("filter", "example"), EXAMPLES)
def test_gives_simpleitks_answer(filter, example, request):
    choices, description = random.Random(SEED + request.node.name), filter.description
    trials = list(itertools.product(INTEGERS + REALS * 2, (2, 3), (1, 1, 1, 3)))
    choices.shuffle(trials)
    on_device, reasons = 0, set()
    for dtype, dimension, components in trials:
        if (parsed := parse(filter, example, dimension)) is None or on_device == SAMPLES:
            continue
        try:
            image, inputs = their_inputs(filter, *parsed, generated_levels(dimension, 1), dtype, components)
            theirs, ours = (their_filter(filter, parsed[0], image) for _ in range(2))
            expected = theirs.Execute(*inputs)
        except (RuntimeError, TypeError):
            continue
        # With the direction, ITK overwrites the gradients of all components but the first with stray memory.
        if is_unsound := description.name == "GradientRecursiveGaussian" and components > 1:
            parts = [sitk.GetArrayFromImage(theirs.Execute(sitk.VectorIndexSelectionCast(image, n))) for n in range(3)]
            expected = sitk.GetImageFromArray(np.concatenate(parts, axis=-1), isVector=True)
            expected.CopyInformation(image)
        print(description.name, example, "on", components, dtype, f"{dimension}D")
        with accelerated() as profile:
            result = ours.Execute(*inputs)
        if profile.names("device"):
            on_device += 1
            if expected is not None:
                assert_same(as_real(result), as_real(expected), description.accuracy)
            share = description.accuracy.share or (1e-4 if "Demons" in description.name else 1e-6)
            if function := as_function(description.name, theirs, inputs):
                with accelerated(strict=True):
                    result = function()
                assert_same(as_real(result), as_real(expected if is_unsound else function()), description.accuracy)
            assert_same_measurements(measurements(ours, (0, 1)), measurements(theirs, (0, 1)), share)
        elif re.search("method is not ITK's|corrects the geometry", profile.getvalue()):
            return
        else:
            reasons.add(profile.getvalue().partition(" ms ")[2])
    if not on_device and not reasons:
        pytest.skip("SimpleITK's filter takes no such inputs.")
    print("Left:", reasons)
    assert on_device or any("itkcl corrects" in reason for reason in reasons), reasons
