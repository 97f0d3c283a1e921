"""Every filter with no settings, on the kinds of image that people have, against SimpleITK with none.

SimpleITK is given our default wherever the reference says that it has another. What else differs is in the tables here.
"""

import inspect
import re

import numpy as np
import pytest
import SimpleITK as sitk
from support import blobs

import itkcl
from itkcl._catalogue import FILTERS

SHAPE = (10, 13, 16)
CT = np.where(blobs(SHAPE) > 0, blobs(SHAPE) * 3, -1000).astype("int16")
UNIT = ((blobs(SHAPE) + 600) / 1200).astype("float32")
MASK = np.pad(blobs(SHAPE)[1:-1, 1:-1, 1:-1] > 60, 1)
MASK[3:6, 5:8, 5:8], MASK[4, 6, 6] = True, False
TURN = np.reshape(sitk.Euler3DTransform((0, 0, 0), 0.1, 0.2, 0.3).GetMatrix(), (3, 3)) * (-1, -1, 1)

INPUTS = {
    "mask of 0 and 1": lambda: itkcl.Image(MASK.astype("uint8")),
    "bool mask": lambda: itkcl.Image(MASK),
    "floats from 0 to 1": lambda: itkcl.Image(UNIT),
    "CT": lambda: itkcl.Image(CT),
    "spacing 0.002": lambda: itkcl.Image(UNIT, spacing=0.002),
    "spacing 5": lambda: itkcl.Image(UNIT, spacing=5),
    "flipped and oblique": lambda: itkcl.Image(UNIT, origin=(-90, 40, 300), direction=TURN),
    "own output": lambda: itkcl.constant_pad(
        itkcl.binary_threshold(CT[1:, 1:, 1:], lower_threshold=100), pad_lower_bound=1
    ),
}


def like(image, array):
    vector = np.ndim(array) > 3
    return itkcl.Image(array, spacing=image.spacing, origin=image.origin, direction=image.direction, is_vector=vector)


def needs(name, image):
    """The first input, and the arguments that the filter cannot do without."""
    array = np.asarray(image)
    other = np.roll(array, 1, axis=2)
    labels = like(image, (MASK * (1 + np.indices(SHAPE)[2] // 8)).astype("uint8"))
    waves = np.stack([np.roll(UNIT, 2 * axis, axis=1) - 0.5 for axis in range(3)], -1) * image.spacing[0]
    field = like(image, (waves @ image.direction.T).astype("float32"))
    bound = np.maximum if "dilation" in name else np.minimum
    values = {
        "input2": like(image, other),
        "moving_image": like(image, other),
        "reference_image": like(image, other[::-1] ^ True if other.dtype == bool else other[::-1] // 2 + other),
        "mask_image": like(image, bound(array, other)) if name.startswith("reconstruction") else labels,
        "feature_image": image,
        "source_image": like(image, other),
        "displacement_field": field,
        "warping_field": like(image, np.asarray(field)[::-1]),
        "kernel_image": like(image, np.full((3, 3, 3), 1, "uint8" if array.dtype == bool else array.dtype)),
        **dict.fromkeys(("label_image", "label_input", "marker_image", "target_image"), labels),
        **dict.fromkeys(("extraction_region", "region_of_interest"), (1, 2, 3, 9, 8, 5)),
        **dict.fromkeys(("seed", "trial_points"), (5, 5, 3)),
        "operator": (0, 1, 0),
        "radius": (1, 0, 0),
        "formula": "a",
        "source": "kernel void filter(IMAGES) { FOR_EACH_PIXEL(p) { WRITE(p, READ(p)); } }",
    }
    parameters = FILTERS[name].parameters
    wanted = [key for key, parameter in parameters.items() if parameter.is_required]
    wanted += ["input2"] * ("constant1" in parameters) + ["reference_image"] * (name == "histogram_matching")
    wanted += ["source_image"] * (name == "paste")
    if name.endswith("level_set"):
        distance = np.linalg.norm(np.indices(SHAPE).T - np.array(SHAPE) // 2, axis=-1).T - 3.3
        image = like(image, (distance * image.spacing[0]).astype("float32"))
    elif name in ("rgb_to_luminance", "vector_magnitude", "vector_index_selection_cast"):
        image = like(image, np.stack([array, other, array], -1))
    elif FILTERS[name].description.example_input == "field":
        image = field
    elif name == "hessian_to_objectness_measure":
        image = itkcl.hessian_recursive_gaussian(image)
    elif FILTERS[name].description.example_input in ("complex", "spectrum"):
        image = like(image, (array + 1j * other).astype("complex64"))
    elif name in ("label_overlap_measures", "local_thickness"):
        image = like(image, array > 0.5)
    return image, {key: values[key] for key in wanted}


def oracle_of(name):
    return getattr(sitk, FILTERS[name].description.itk_class, lambda: None)()


def number(text):
    """A default as a number; None if it is none."""
    try:
        return float({"true": 1, "false": 0}.get(text, text))
    except (TypeError, ValueError):
        return None


@pytest.mark.parametrize("name", [name for name in FILTERS if oracle_of(name)])
def test_the_reference_shows_simpleitks_default_wherever_it_differs(name):
    oracle = oracle_of(name)
    for parameter in FILTERS[name].parameters.values():
        theirs = getattr(oracle, "Get" + parameter.simpleitk_name, tuple)()
        theirs = set(theirs) if isinstance(theirs, tuple) else {theirs}
        is_plain = len(theirs) == 1 and all(
            isinstance(value, int | float) and abs(value) < 2**64 - 1 for value in theirs
        )
        if is_plain and not parameter.choices and not parameter.is_required:
            # SimpleITK keeps some in float.
            ours = map(number, (parameter.simpleitk_default or parameter.default).split(","))
            assert set(map(np.float32, theirs)) == set(map(np.float32, ours)), parameter.name


@pytest.mark.parametrize("name", [name for name in FILTERS if hasattr(sitk, FILTERS[name].description.name)])
def test_the_description_has_simpleitks_positions(name):
    description = FILTERS[name].description
    function = getattr(sitk, description.name)
    # The functions that SWIG makes show their parameters only in their text.
    lines = [line for line in function.__doc__.splitlines() if line.strip().startswith(f"{description.name}(")]
    words = re.findall(r"(\w+)(?:=|, |\) ->)", lines[0]) if lines else inspect.signature(function).parameters
    ours = {p.simpleitk_name.lower(): p.name for p in description.parameters if not p.domain.startswith("image")}
    theirs = [ours[word.lower()] for word in dict.fromkeys(words) if word.lower() in ours]
    assert name == "resample" or theirs == (description.simpleitk_order or list(ours.values())[: len(theirs)])


REALS = ("floats from 0 to 1", "spacing 0.002", "spacing 5", "flipped and oblique")
MASKS = ("mask of 0 and 1", "bool mask", "own output")
MORPHOLOGY = [name for name in FILTERS if FILTERS[name].parameters.get("foreground_value") and "binary" in name]
REFUSED = {
    **dict.fromkeys(("and_", "or_", "xor"), (REALS, "takes integers")),
    **dict.fromkeys(MORPHOLOGY, ((*REALS, "CT"), "no mask of 0 and one other value")),
    "select_labels": (REALS, "labels are whole numbers"),
    "bilateral": (("spacing 0.002",), "Reduce DomainSigma"),
}
# SimpleITK's result is wrong, or one of several that are right. The tests that are named hold the values.
OWN_WAY = {
    **dict.fromkeys(("li_threshold", "huang_threshold"), REALS),  # test_numbers.py
    **dict.fromkeys(("morphological_watershed", "morphological_watershed_from_markers"), tuple(INPUTS)),  # ties
    **dict.fromkeys(("triangle_threshold", "yen_threshold"), MASKS),  # divided, below
    "discrete_gaussian": ("spacing 0.002",),  # test_numbers.py
    "histogram_matching": ("bool mask",),  # reals, which SimpleITK truncates
    "richardson_lucy_deconvolution": ("CT",),  # test_frequency.py
    "label_overlay": (*REALS, "CT"),  # test_numbers.py
    "displacement_field_jacobian_determinant": ("flipped and oblique",),  # test_geometry.py
    "geodesic_active_contour_level_set": ("flipped and oblique",),  # equal to the upright result, below
    **{name: tuple(INPUTS) for name in FILTERS if name.endswith("_fft")},  # SimpleITK's takes no length of 13
    "n4_bias_field_correction": tuple(INPUTS),  # test_restoration.py
    "staple": (*REALS, "CT", "own output"),  # test_label_tools.py
    **dict.fromkeys(("binary_thinning", "fast_marching"), tuple(INPUTS)),  # test_structure.py
    "invert_displacement_field": tuple(INPUTS),  # test_transform_tools.py
    "transform_to_displacement_field": tuple(INPUTS),  # SimpleITK's takes no image
}
# Integers are the result for reals, within the type and within one level. SimpleITK wraps, or truncates more often.
FROM_REALS = {"bilateral", "convolution", "fft_convolution", "pow", "rescale_intensity", "unsharp_mask", "warp"}
VECTORS = {name for name in FILTERS if name.endswith("demons")} | {"gradient", "gradient_recursive_gaussian"}
VECTORS |= {"compose_displacement_fields", "invert_displacement_field"}


def settings_like_ours(name, image):
    """SimpleITK's settings that ask for what we do by default."""
    oracle, array = oracle_of(name), np.asarray(image)
    stored = np.dtype("uint8") if array.dtype == bool else array.dtype
    limits = np.finfo(stored) if stored.kind in "fc" else np.iinfo(stored)
    settings = {}
    for parameter in FILTERS[name].parameters.values():
        ours = {"lowest": float(limits.min), "highest": float(limits.max)}.get(parameter.default)
        ours = number(parameter.default) if ours is None else ours
        if parameter.simpleitk_default and ours is not None and hasattr(oracle, "Set" + parameter.name):
            settings[parameter.name] = type(getattr(oracle, "Get" + parameter.name)())(ours)
    finest = min(image.spacing)
    grid = {"OutputSpacing": image.spacing, "OutputOrigin": image.origin, "OutputDirection": image.direction.ravel()}
    if name in MORPHOLOGY:
        settings["ForegroundValue"] = float(array.max())
    elif name.endswith("anisotropic_diffusion"):
        settings["TimeStep"] = min(1 / 16, finest / 12)
    elif name == "curvature_flow":
        settings["TimeStep"] = min(0.05, finest**2 / 8)
    elif name.endswith("projection"):
        settings["ProjectionDimension"] = 2
    elif name in ("extract", "region_of_interest"):
        settings |= {"Index": (1, 2, 3), "Size": (9, 8, 5)}
    elif name in ("paste", "tile"):
        settings |= {"SourceSize": SHAPE[::-1]} if name == "paste" else {"Layout": (1, 1, 1)}
    elif name in ("resample", "warp"):
        settings |= {**grid, "Size" if name == "resample" else "OutputSize": SHAPE[::-1]}
        settings |= {"Interpolator": sitk.sitkNearestNeighbor} if array.dtype == bool else {}
    elif name == "invert_intensity" and array.dtype == bool:
        settings["Maximum"] = 1
    return settings


def simpleitk(name, image, arguments, is_real):
    """SimpleITK's result. None if it takes no such pixels."""
    oracle = oracle_of(name)
    for key, value in settings_like_ours(name, image).items():
        getattr(oracle, "Set" + key)(value)
    if "seed" in arguments:
        oracle.AddSeed(arguments["seed"])
    images = [each.to_sitk() for each in (image, *arguments.values()) if isinstance(each, itkcl.Image)]
    if name.startswith("masked_fft"):
        images += [sitk.Cast(images[0], sitk.sitkFloat32) * 0 + 1] * 2
    kinds = {1: sitk.sitkFloat32, 3: sitk.sitkVectorFloat32}
    kinds = {} if image.dtype.kind == "c" else kinds
    reals = [sitk.Cast(each, kinds.get(each.GetNumberOfComponentsPerPixel(), each.GetPixelID())) for each in images]
    for inputs in [reals, images] if is_real else [images, reals]:
        try:
            result = oracle.Execute(*inputs)
        except RuntimeError as error:
            if "support" not in str(error):
                raise
        else:
            return images[0] if result is None else result
    return None


@pytest.mark.parametrize("name", sorted(FILTERS))
def test_no_settings(name):
    results = {}
    refused, message = REFUSED.get(name, ((), ""))
    for kind, make in INPUTS.items():
        image, arguments = needs(name, make())
        if kind in refused:
            with pytest.raises(RuntimeError if name == "select_labels" else ValueError, match=message):
                np.asarray(getattr(itkcl, name)(image, **arguments))
            continue
        result = getattr(itkcl, name)(image, **arguments)
        ours = results[kind] = np.asarray(result)
        is_real = name in FROM_REALS or (ours.dtype.kind == "f" and not name.endswith("distance_map"))
        has_oracle = oracle_of(name) and kind not in OWN_WAY.get(name, ())
        oracle = simpleitk(name, image, arguments, is_real) if has_oracle else None
        if oracle is None:
            assert np.isfinite(ours).all(), kind
            continue
        theirs = (sitk.GetArrayFromImage(oracle) * np.float64(1)).reshape(ours.shape)
        tolerance = 1e-5 * np.abs(theirs[np.isfinite(theirs)]).max(initial=0)
        if ours.dtype.kind in "iu" and name in FROM_REALS | {"discrete_gaussian", "adaptive_histogram_equalization"}:
            theirs, tolerance = np.clip(theirs, np.iinfo(ours.dtype).min, np.iinfo(ours.dtype).max), tolerance + 1
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=tolerance, err_msg=kind)
        if not name.endswith("projection"):
            np.testing.assert_allclose(result.origin, oracle.GetOrigin(), err_msg=kind)

    if "flipped and oblique" in results and name not in ("hessian_recursive_gaussian", "dicom_orient"):
        upright = results["floats from 0 to 1"] * np.float64(1)
        upright = upright @ TURN.T if name in VECTORS else upright
        np.testing.assert_allclose(results["flipped and oblique"], upright, atol=1e-5 * np.abs(upright).max())


@pytest.mark.parametrize("name", [name for name in FILTERS if "auto_minimum_maximum" in FILTERS[name].parameters])
@pytest.mark.parametrize("value", [1, 100, 255])
def test_a_threshold_divides_two_values(name, value):
    marks = getattr(itkcl, name)(MASK.astype("uint8") * value)
    assert np.array_equal(np.asarray(marks) == 0, MASK)
