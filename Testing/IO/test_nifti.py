"""NIfTI is read as nibabel reads it, and what we write means the same to nibabel."""

import gzip
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

import itkcl as package
from itkcl import Image, read

from .geometry import RAMP, affine, affine_of, assert_image, turn

TO_LPS = np.diag([-1, -1, 1, 1])
OBLIQUE = affine(turn(17, 9))
SHEARED = affine() + np.array([[0, 0, 0, 0], [0, 0, 0.75, 0], [0] * 4, [0] * 4])


def save(name="a.nii", pixels=RAMP, sform=OBLIQUE, qform=None, kind=nibabel.Nifti1Image, codes=(1, 2), **fields):
    """`pixels` are in NumPy's order. The fields are set after nibabel has had its say."""
    image = kind(pixels.T, None, dtype=pixels.dtype)
    image.header.set_qform(qform, 0 if qform is None else codes[0])
    image.header.set_sform(sform, 0 if sform is None else codes[1])
    nibabel.save(image, name)
    if fields:
        with open(name, "r+b") as file:
            header = kind.header_class.from_fileobj(file)
            for key, value in fields.items():
                header[key] = value
            file.seek(0)
            file.write(header.binaryblock)
    return name


@pytest.mark.parametrize("kind", [nibabel.Nifti1Image, nibabel.Nifti2Image, nibabel.Nifti1Pair, nibabel.Nifti2Pair])
@pytest.mark.parametrize(
    ("sform", "qform"),
    [
        (OBLIQUE, None),
        (None, OBLIQUE * [1, 1, -1, 1]),
        (None, None),
        (OBLIQUE, affine(origin=(0, 0, 0))),
        (SHEARED, SHEARED),
        (OBLIQUE.round(3), None),
        (affine(turn(17, 9), (0.002,) * 3, (1, 2, 3)), None),
    ],
)
def test_the_grid_is_nibabels_both_ways(kind, sform, qform):
    name = save("a.nii.gz" if "Image" in kind.__name__ else "a.img", RAMP, sform, qform, kind)
    expected = nibabel.load(name).affine
    assert_image(read(name), RAMP, TO_LPS @ expected)
    read(name).write("b.hdr")
    np.testing.assert_allclose(nibabel.load("b.hdr").affine, expected, atol=1e-5)
    np.testing.assert_array_equal(nibabel.load("b.hdr").dataobj, RAMP.T)


@pytest.mark.parametrize("origin", [(0, 0, 0), (3, 4, 2)])
def test_analyze(origin):
    image = nibabel.Spm2AnalyzeImage(RAMP.T, None)
    image.header.set_zooms((1, 2, 3))
    image.header["origin"][:3] = origin
    nibabel.save(image, "a.hdr")
    assert_image(read("a.hdr"), RAMP, TO_LPS @ nibabel.load("a.hdr").affine)


@pytest.mark.parametrize(("code", "unit", "factor"), [(0, "mm", 1), (1, "mm", 1000), (2, "mm", 1), (3, "um", 1)])
def test_units(code, unit, factor):
    image = read(save(xyzt_units=code))
    assert image.unit == unit
    assert_image(image, RAMP, np.diag([-factor, -factor, factor, 1]) @ OBLIQUE)


@pytest.mark.parametrize(
    ("slope", "intercept", "expected"),
    [(0.5, 3, RAMP * 0.5 + 3), (0, 3, RAMP), (np.nan, np.nan, RAMP), (1e-20, 0, RAMP * 1e-20)],
)
def test_scaling(slope, intercept, expected):
    np.testing.assert_allclose(read(save(scl_slope=slope, scl_inter=intercept)), expected, rtol=1e-7)
    vectors = np.stack([RAMP, RAMP, RAMP])[:, None]
    np.testing.assert_allclose(
        read(save(pixels=vectors, scl_slope=slope, scl_inter=intercept, intent_code=1007)),
        np.stack([expected] * 3, -1),
        rtol=1e-7,
    )


def test_wide_integers_are_scaled_in_double():
    assert_image(read(save(pixels=RAMP.astype("int32") + 2**30, scl_slope=2)), 2.0 * (RAMP.astype("int32") + 2**30))


def test_nan_and_infinity_are_kept(itkcl):
    pixels = RAMP.astype("float32")
    pixels[1, 1, 1:3] = np.nan, np.inf
    assert itkcl("run", save(pixels=pixels), "b.nii.gz", "MinimumMaximum").stdout.split()[1::2] == [
        "Maximum=inf",
        "Minimum=7.0",
    ]
    assert_image(read("b.nii.gz"), pixels)


@pytest.mark.parametrize(("intent", "value"), [(1006, 5), (1007, 1)])
def test_displacements_are_in_ras_and_plain_vectors_in_lps(itkcl, intent, value):
    field = np.zeros((3, 1, 8, 8, 8), "float32")
    field[0] = 2
    save("field.nii", field, np.eye(4), intent_code=intent)
    itkcl(
        "run",
        save("ramp.nii", np.indices((8, 8, 8))[2].astype("float32"), np.eye(4)),
        "b.nii",
        "Resample",
        "Transform=field.nii",
    )
    assert np.asarray(read("b.nii"))[3, 3, 3] == value
    itkcl("run", "field.nii", "copy.nii")
    assert nibabel.load("copy.nii").header["intent_code"] == intent
    np.testing.assert_array_equal(nibabel.load("copy.nii").dataobj, field.T)


def test_tensors_and_complex_numbers():
    save(
        pixels=np.arange(6, dtype="float32").reshape(6, 1, 1, 1, 1) + np.zeros((1, 2, 2, 2), "float32"),
        intent_code=1005,
    )
    assert np.asarray(read("a.nii"))[0, 0, 0].tolist() == [0, 1, 3, 2, 4, 5]
    read("a.nii").write("b.nii")
    assert nibabel.load("b.nii").get_fdata()[0, 0, 0, 0].tolist() == [0, 1, 2, 3, 4, 5]
    read(save(pixels=(RAMP * (1 + 2j)).astype("complex64"))).write("b.nii")
    np.testing.assert_array_equal(nibabel.load("b.nii").dataobj, RAMP.T * (1 + 2j))


@pytest.mark.parametrize("steps", [[], ["Median"], ["Crop", "LowerBoundaryCropSize=1"]])
def test_codes_time_and_description_are_kept(itkcl, steps):
    scanner = affine(origin=(1, 2, 3))
    save(
        pixels=np.stack([RAMP, RAMP]),
        qform=scanner,
        codes=(1, 4),
        xyzt_units=2 | 16,
        pixdim=[1, 0.8, 0.9, 2.5, 720, 1, 1, 1],
        toffset=30,
        descrip=b"TE=30;run 2",
    )
    assert read("a.nii").spacing[3] == 0.72
    itkcl("run", "a.nii", "b.nii.gz", *steps)
    header = nibabel.load("b.nii.gz").header
    assert [header[key] for key in ("qform_code", "sform_code", "descrip", "toffset")] == [1, 4, b"TE=30;run 2", 30]
    assert header.get_zooms()[3] == 720 and header.get_xyzt_units() == ("mm", "msec")
    shift = affine(spacing=(1, 1, 1), origin=[float("Crop" in steps)] * 3)
    np.testing.assert_allclose(header.get_qform(), scanner @ shift, atol=1e-4)
    np.testing.assert_allclose(header.get_sform(), OBLIQUE @ shift, atol=1e-4)


def test_the_space_is_that_of_the_reference(itkcl):
    save("atlas.nii", codes=(1, 4))
    itkcl("run", save(descrip=b"subject"), "b.nii", "Resample", "ReferenceImage=atlas.nii")
    package.resample(read("a.nii"), reference_image=read("atlas.nii")).write("c.nii")
    for header in (nibabel.load(name).header for name in ("b.nii", "c.nii")):
        assert (header["sform_code"], header["descrip"]) == (4, b"subject")


def test_a_sheared_grid_has_no_qform():
    Image(RAMP, direction=SHEARED[:3, :3] / np.linalg.norm(SHEARED[:3, :3], axis=0)).write("a.nii")
    assert nibabel.load("a.nii").header["qform_code"] == 0


def test_a_long_axis_is_written_as_version_2():
    Image(pixels := np.arange(80000, dtype="int32").reshape(2, -1)).write("a.nii")
    assert isinstance(nibabel.load("a.nii"), nibabel.Nifti2Image)
    np.testing.assert_array_equal(nibabel.load("a.nii").dataobj, pixels.T)
    assert_image(read("a.nii"), pixels)


def test_a_coronal_slice_stays_where_it_is():
    grid = affine(turn(0, 90))
    np.testing.assert_allclose(affine_of(read(save(pixels=RAMP[0], sform=grid))), TO_LPS @ grid, atol=1e-4)


def test_the_content_says_whether_it_is_packed():
    content = Path(save()).read_bytes()
    Path("plain.nii.gz").write_bytes(content)
    Path("packed.nii").write_bytes(gzip.compress(content))
    for name in ("plain.nii.gz", "packed.nii"):
        assert_image(read(name), RAMP)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint32", "float64"])
@pytest.mark.parametrize("sigma", [0.5, 2, 5])
def test_labels_are_no_larger_than_zlib_makes_them_for_itk(dtype, sigma):
    noise = sitk.GetImageFromArray(np.random.default_rng(0).standard_normal((70, 129, 131), "float32"))
    smooth = sitk.GetArrayFromImage(sitk.SmoothingRecursiveGaussian(noise, sigma))
    labels = np.clip(smooth / smooth.std() + 1, 0, 3).astype("uint8").astype(dtype)
    Image(labels).write("a.nii.gz")
    content = gzip.decompress(packed := Path("a.nii.gz").read_bytes())
    assert content[352:] == labels.tobytes() and len(packed) <= len(gzip.compress(content, 6))


@pytest.mark.parametrize(
    "name",
    [
        "ct_abdomen/example_seg.nii.gz",
        "labelled_pairs/brain_vxm_labels.nii.gz",
        "ct_lung/3DCT_lung_baseline_mask.mha",
        "microscopy/mask2d.tif",
    ],
)
def test_real_labels_are_no_larger_than_itks(data, name):
    sitk.WriteImage(sitk.ReadImage(data / name), "theirs.nii.gz")
    read("theirs.nii.gz").write("ours.nii.gz")
    assert Path("ours.nii.gz").stat().st_size <= Path("theirs.nii.gz").stat().st_size
    assert_image(read("ours.nii.gz"), np.asarray(read(data / name)))
