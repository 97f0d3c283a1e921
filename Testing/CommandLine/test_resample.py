import json
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

SIZES = {2: (40, 30), 3: (30, 20, 12), 4: (9, 8, 7, 6)}


def write_input(dimension=3, dtype="int16"):
    """Writes in.mha: noise on an oblique grid."""
    array = np.random.default_rng(1).integers(0, 1000, SIZES[dimension][::-1]).astype(dtype)
    image = sitk.GetImageFromArray(array, isVector=False)
    direction = np.eye(dimension)
    direction[:2, :2] = [[0.8, -0.6], [0.6, 0.8]]
    image.SetDirection(direction.ravel())
    image.SetSpacing((0.75, 1.125, 2.5, 1)[:dimension])
    image.SetOrigin((-9, 4, 30, 0)[:dimension])
    sitk.WriteImage(image, "in.mha")
    return image


def perturbed(transform, amount):
    parameters = np.array(transform.GetParameters())
    transform.SetParameters(parameters + np.random.default_rng(2).uniform(-amount, amount, parameters.size))
    return transform


def affine(image):
    transform = sitk.AffineTransform(image.GetDimension())
    transform.SetCenter(image.TransformIndexToPhysicalPoint([5] * image.GetDimension()))
    return perturbed(transform, 0.15)


def bspline(image, order=3):
    return perturbed(sitk.BSplineTransformInitializer(image, [3] * image.GetDimension(), order), 2)


def field_of(transform, image, pixel=sitk.sitkVectorFloat64):
    grid = image.GetSize(), image.GetOrigin(), image.GetSpacing(), image.GetDirection()
    return sitk.TransformToDisplacementField(transform, pixel, *grid)


def composite(image):
    field = sitk.DisplacementFieldTransform(field_of(affine(image), image))
    return sitk.CompositeTransform([affine(image), bspline(image), field])


def run(itkcl, *words, options=(), step="Resample"):
    itkcl("run", *options, "in.mha", "out.mha", step, *words)
    return sitk.ReadImage("out.mha")


def assert_same(result, expected, tolerance=0):
    assert (result.GetPixelID(), result.GetSize()) == (expected.GetPixelID(), expected.GetSize())
    for geometry in ("GetSpacing", "GetOrigin", "GetDirection"):
        np.testing.assert_allclose(getattr(result, geometry)(), getattr(expected, geometry)(), atol=1e-9)
    np.testing.assert_allclose(sitk.GetArrayFromImage(result), sitk.GetArrayFromImage(expected), rtol=0, atol=tolerance)


def rounded(image, *arguments, **options):
    """SimpleITK's resampling of an int16 image, to the nearest integer."""
    reals = sitk.Resample(sitk.Cast(image, sitk.sitkFloat64), *arguments, **options)
    return sitk.Cast(sitk.Round(reals), sitk.sitkInt16)


def refusal(itkcl, *words, status, step="Resample"):
    said = itkcl("run", "in.mha", "out.mha", step, *words, status=status).stderr
    assert not Path("out.mha").exists()
    return said


def test_with_nothing_given_it_keeps_the_image(itkcl):
    image = write_input()
    assert_same(run(itkcl, "Interpolator=nearest"), image)
    assert_same(run(itkcl), image)
    assert_same(run(itkcl, "Rounding=truncate"), sitk.Resample(image))


@pytest.mark.parametrize("extension", ["tfm", "txt", "mat", "h5"])
@pytest.mark.parametrize("make", [affine, bspline, composite])
def test_each_format(itkcl, make, extension):
    if (make, extension) == (composite, "mat"):
        pytest.skip("ITK cannot write that.")
    image = write_input()
    sitk.WriteTransform(make(image), f"t.{extension}")
    result = run(itkcl, f"Transform=t.{extension}", "DefaultPixelValue=-1000")
    assert_same(result, rounded(image, make(image), sitk.sitkLinear, -1000))


def test_a_file_of_floats_with_windows_line_ends(itkcl):
    image = write_input()
    sitk.WriteTransform(composite(image), "t.tfm")
    Path("t.tfm").write_bytes(Path("t.tfm").read_bytes().replace(b"\n", b"\r\n").replace(b"_double_", b"_float_"))
    assert_same(run(itkcl, "Transform=t.tfm"), rounded(image, composite(image)))


def test_a_quadratic_spline_in_two_dimensions(itkcl):
    image = write_input(2)
    sitk.WriteTransform(bspline(image, 2), "t.tfm")
    assert_same(run(itkcl, "Transform=t.tfm"), rounded(image, bspline(image, 2)))


def test_a_translation_in_four_dimensions(itkcl):
    image = write_input(4)
    Path("t.tfm").write_text("Transform: TranslationTransform_double_4_4\nParameters: 0 0 5 1\nFixedParameters:\n")
    expected = np.pad(sitk.GetArrayFromImage(image)[1:, 2:], ((0, 1), (0, 2), (0, 0), (0, 0)))
    result = run(itkcl, "Transform=t.tfm", "Interpolator=nearest")
    np.testing.assert_array_equal(sitk.GetArrayFromImage(result), expected)


@pytest.mark.parametrize(("name", "pixel"), [("f.mha", sitk.sitkVectorFloat64), ("f.nii.gz", sitk.sitkVectorFloat32)])
def test_an_image_of_vectors_is_a_displacement_field(itkcl, name, pixel):
    image = write_input()
    sitk.WriteImage(field_of(bspline(image), sitk.Shrink(image, (2, 2, 1)), pixel), name)
    transform = sitk.DisplacementFieldTransform(sitk.ReadImage(name, sitk.sitkVectorFloat64))
    assert_same(run(itkcl, f"Transform={name}"), rounded(image, transform))


@pytest.mark.parametrize("name", ["ITK-Transform.tfm", "ITK-HDF5-Transform.h5"])
def test_files_from_other_programs(itkcl, data, name):
    image = write_input(2)
    result = run(itkcl, f"Transform={data / 'transforms' / name}")
    assert_same(result, rounded(image, sitk.TranslationTransform(2, (1, -2))))


def test_labels_on_a_real_reference_grid(itkcl, data):
    labels = sitk.ReadImage(data / "mr_brain/KmeansTest_T1KmeansPrelimSegmentation.nii.gz")
    reference = data / "mr_brain/HeadMRVolume.mha"
    sitk.WriteImage(labels, "in.mha")
    transform = sitk.CenteredTransformInitializer(sitk.ReadImage(reference), labels, sitk.Euler3DTransform(), 1)
    sitk.WriteTransform(transform, "t.tfm")
    result = run(itkcl, "Transform=t.tfm", f"ReferenceImage={reference}", "Interpolator=nearest")
    assert sitk.GetArrayViewFromImage(result).any()
    assert_same(result, sitk.Resample(labels, sitk.ReadImage(reference), transform, sitk.sitkNearestNeighbor))


def test_the_nearest_neighbour_keeps_64_bits(itkcl):
    array = np.random.default_rng(1).integers(2**62, 2**64, (9, 7), dtype="uint64")
    sitk.WriteImage(sitk.GetImageFromArray(array), "in.mha")
    result = run(itkcl, "OutputSpacing=0.5", "Interpolator=nearest")
    np.testing.assert_array_equal(sitk.GetArrayFromImage(result), array.repeat(2, 0).repeat(2, 1))


def test_the_reference_images_pixels_are_not_read(itkcl):
    image = write_input()
    reference = sitk.Expand(image, (2, 1, 1))
    # Reading these would fail.
    sitk.WriteImage(reference, "reference.mhd", True)
    Path("reference.zraw").write_bytes(b"?" * 1000)
    result = run(itkcl, "ReferenceImage=reference.mhd", "Rounding=truncate", options=("--report", "r.json"))
    assert_same(result, sitk.Resample(image, reference))
    assert json.loads(Path("r.json").read_text())["uploaded_bytes"] == 2 * image.GetNumberOfPixels()


def test_a_spacing_keeps_the_physical_extent(itkcl):
    image = write_input()
    result = run(itkcl, "OutputSpacing=1.5,0.75,5")
    assert result.GetSize() == (15, 30, 6)
    for end in (0, 1):
        corners = [
            each.TransformContinuousIndexToPhysicalPoint(np.multiply(each.GetSize(), end) - 0.5)
            for each in (image, result)
        ]
        np.testing.assert_allclose(*corners, atol=1e-9)


def test_the_other_setters_and_extrapolation(itkcl):
    image = write_input(2)
    words = "Size=50,20", "OutputOrigin=-20,1", "OutputSpacing=0.7", "OutputDirection=0,1,1,0"
    result = run(itkcl, *words, "UseNearestNeighborExtrapolator=true", "Interpolator=bspline", "SplineOrder=2")
    grid = {"outputOrigin": (-20, 1), "outputSpacing": (0.7, 0.7), "outputDirection": (0, 1, 1, 0)}
    expected = rounded(image, (50, 20), interpolator=sitk.sitkBSpline2, useNearestNeighborExtrapolator=True, **grid)
    assert_same(result, expected)


@pytest.mark.parametrize("memory", ["1G", "24K"])
def test_a_spline_streams_and_tiles_with_one_prefilter(itkcl, memory):
    image = write_input(dtype="float32")
    sitk.WriteTransform(affine(image), "t.tfm")
    launches = []
    for divisions in (2, 6):
        options = "--memory", memory, "--divisions", divisions, "--report", "r.json"
        result = run(itkcl, "Transform=t.tfm", "Interpolator=bspline", options=options)
        assert_same(result, sitk.Resample(image, affine(image), sitk.sitkBSpline), 0.01)
        launches.append(json.loads(Path("r.json").read_text())["launches"])
    # A division has two launches of its own, and the prefilter three.
    assert memory != "1G" or launches == [3 + 2 * 2, 3 + 2 * 6]


def test_a_transforms_field_warps_as_the_transform_does(itkcl):
    image = write_input()
    sitk.WriteTransform(bspline(image), "t.tfm")
    field = run(itkcl, "Transform=t.tfm", step="TransformToDisplacementField")
    assert_same(field, field_of(bspline(image), image), 1e-12)
    Path("out.mha").rename("f.mha")
    result = run(itkcl, "DisplacementField=f.mha", step="Warp", options=("--memory", "24K"))
    assert_same(result, sitk.Resample(image, bspline(image)), 1)


def test_bad_transform_files_are_named_with_their_fault(itkcl):
    image = write_input()
    for extension in ("tfm", "mat", "h5"):
        sitk.WriteTransform(affine(image), f"t.{extension}")
        whole = Path(f"t.{extension}").read_bytes()
        Path(f"cut.{extension}").write_bytes(whole[: len(whole) * 2 // 3])
    rigid = "Transform: Euler3DTransform_double_3_3\nParameters: {}\nFixedParameters: 0 0 0\n"
    Path("few.tfm").write_text(rigid.format("0 0 0"))
    Path("nan.tfm").write_text(rigid.format("0 0 0 nan 0 0"))
    Path("other.tfm").write_text("Transform: MyTransform_double_3_3\n")
    Path("empty.txt").touch()
    Path("elastix.txt").write_text('(Transform "AffineTransform")\n')
    faults = {
        "missing.tfm": "No such file",
        "cut.tfm": "lacks FixedParameters",
        "cut.mat": "cut short",
        "cut.h5": "damaged",
        "few.tfm": "has 3 Parameters, but needs 6",
        "nan.tfm": "not a finite number",
        "other.tfm": "MyTransform",
        "empty.txt": "no transform",
        "elastix.txt": "TransformParameters file that elastix wrote",
        "in.mha": "a displacement field has",
    }
    for name, fault in faults.items():
        said = refusal(itkcl, f"Transform={name}", status=1)
        assert f"Cannot read {name}" in said and fault in said


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("Resample Transform=flat.tfm", "Transform has 2 dimensions, but the image has 3"),
        ("Resample ReferenceImage=flat.mha", "ReferenceImage has 2 dimensions"),
        ("Resample OutputSpacing=0", "above 0"),
        ("Resample OutputSpacing=1e-9", "too large"),
        ("Resample OutputDirection=1,0,0,1", "needs 9"),
        ("Resample OutputDirection=1,0,0,1,0,0,0,0,1", "singular"),
        ("Resample DefaultPixelValue=1,2", "a pixel has 1"),
        ("Resample Interpolator=bspline SplineOrder=6", "from 0 to 5"),
        ("Warp DisplacementField=in.mha", "needs 3 of both"),
        ("DisplacementFieldJacobianDeterminant", "needs 3 of both"),
        ("MultiResolutionPyramid Level=2", "Raise NumberOfLevels"),
        ("MultiResolutionPyramid Schedule=2,2,2", "needs 6"),
    ],
)
def test_wrong_values_are_wrong_usage(itkcl, words, fault):
    write_input()
    sitk.WriteTransform(sitk.AffineTransform(2), "flat.tfm")
    sitk.WriteImage(sitk.Image(4, 4, sitk.sitkUInt8), "flat.mha")
    step, *values = words.split()
    assert fault in refusal(itkcl, *values, status=2, step=step)


@pytest.mark.parametrize("extension", ["tfm", "txt", "mat", "h5"])
def test_a_transform_file_with_an_upper_case_extension(itkcl, extension):
    sitk.WriteTransform(affine(write_input()), f"t.{extension}")
    itkcl("run", "in.mha", "lower.mha", "Resample", f"Transform=t.{extension}")
    Path(f"t.{extension}").rename(f"t.{extension.upper()}")
    itkcl("run", "in.mha", "upper.mha", "Resample", f"Transform=t.{extension.upper()}")
    assert Path("upper.mha").read_bytes() == Path("lower.mha").read_bytes()
