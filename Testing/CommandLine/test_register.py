"""itkcl register, judged by where SimpleITK maps points with the transform that it writes."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import IS_FULL_RUN

sitk.ProcessObject.SetGlobalWarningDisplay(False)
full = pytest.mark.skipif(not IS_FULL_RUN, reason="ITKCL_TEST_FULL is not set.")
BORDER = "slices_2d/BrainProtonDensitySliceBorder20.png"
SHIFTED = "slices_2d/BrainProtonDensitySliceShifted13x17y.png"

# The settings that elastix's manual and its example files start from.
ELASTIX = """
(Registration "MultiResolutionRegistration") (Optimizer "AdaptiveStochasticGradientDescent")
(Metric "AdvancedMattesMutualInformation") (NumberOfHistogramBins 32) (Transform "{transform}")
(FixedImagePyramid "FixedSmoothingImagePyramid") (MovingImagePyramid "MovingSmoothingImagePyramid")
(Interpolator "LinearInterpolator") (ResampleInterpolator "FinalBSplineInterpolator")
(Resampler "DefaultResampler")
(NumberOfResolutions 4) (MaximumNumberOfIterations {iterations}) (FinalGridSpacingInPhysicalUnits 16)
(ImageSampler "RandomCoordinate") (NumberOfSpatialSamples 2048) (NewSamplesEveryIteration "true")
(AutomaticScalesEstimation "true") (AutomaticTransformInitialization "true") (HowToCombineTransforms "Compose")
(UseDirectionCosines "true") (WriteResultImage "false")
"""


@pytest.fixture
def register(itkcl):
    def run(fixed, moving, *options):
        itkcl("register", on_disk(fixed, "fixed"), on_disk(moving, "moving"), "--out-transform", "t.h5", *options)
        return sitk.ReadTransform("t.h5")

    return run


@pytest.fixture
def brain(data):
    return read(data / BORDER)


def read(path):
    return sitk.ReadImage(path, sitk.sitkFloat32)


def pixels(image):
    return sitk.GetArrayFromImage(image)


def on_disk(image, name):
    if isinstance(image, sitk.Image):
        sitk.WriteImage(image, f"{name}.mha")
        return f"{name}.mha"
    return image


def field(transform, grid):
    geometry = (grid.GetSize(), grid.GetOrigin(), grid.GetSpacing(), grid.GetDirection())
    return pixels(sitk.TransformToDisplacementField(transform, sitk.sitkVectorFloat64, *geometry))


def errors(found, truth, grid):
    return np.linalg.norm(field(found, grid) - field(truth, grid), axis=-1)


def centre(image):
    return image.TransformContinuousIndexToPhysicalPoint([(n - 1) / 2 for n in image.GetSize()])


def deformation(image, mesh, deviation):
    transform = sitk.BSplineTransformInitializer(image, mesh)
    transform.SetParameters(np.random.default_rng(1).normal(0, deviation, transform.GetNumberOfParameters()).tolist())
    return transform


def jacobians(transform, grid):
    """In physical space, which SimpleITK's filter ignores."""
    dimension = grid.GetDimension()
    slopes = np.stack(np.gradient(field(transform, grid), axis=range(dimension)[::-1]), -1)
    to_index = np.linalg.inv(np.reshape(grid.GetDirection(), (dimension, dimension)) * grid.GetSpacing())
    return np.linalg.det(slopes @ to_index + np.eye(dimension))


def texture(seed):
    noise = sitk.GetImageFromArray(np.random.default_rng(seed).normal(0, 500, (80, 72)).astype("float32"))
    return sitk.SmoothingRecursiveGaussian(noise, 2.5)


def elastix(fixed, moving, *transforms):
    """The displacement field that elastix finds."""
    assert shutil.which("elastix"), "The full run needs Debian's elastix."
    command = ["elastix", "-f", on_disk(fixed, "fixed"), "-m", on_disk(moving, "moving"), "-out", "."]
    for name in transforms:
        text = ELASTIX.format(transform=f"{name}Transform", iterations=500 if name == "BSpline" else 250)
        Path(f"{name}.txt").write_text(text.replace(") (", ")\n("))
        command += ["-p", f"{name}.txt"]
    subprocess.run(command, check=True, capture_output=True)
    result = f"TransformParameters.{len(transforms) - 1}.txt"
    subprocess.run(["transformix", "-def", "all", "-tp", result, "-out", "."], check=True, capture_output=True)
    return sitk.DisplacementFieldTransform(sitk.ReadImage("deformationField.mhd", sitk.sitkVectorFloat64))


def mutual_information(fixed, moving, transform):
    warped = sitk.Resample(moving, fixed, transform)
    joint = np.histogram2d(pixels(fixed).ravel(), pixels(warped).ravel(), 32)[0] / fixed.GetNumberOfPixels()
    apart = np.outer(joint.sum(1), joint.sum(0))
    return np.sum(joint[joint > 0] * np.log(joint[joint > 0] / apart[joint > 0]))


@pytest.mark.parametrize(
    ("fixed", "options"),
    [
        (BORDER, ""),
        (BORDER, "--stages translation --metric meansquares"),
        (BORDER, "--stages translation --metric correlation --initialization headers"),
        ("slices_2d/BrainT1SliceBorder20.png", "--stages translation"),
        ("slices_2d/BrainT1SliceBorder20.png", "--stages rigid"),
    ],
)
def test_shifted_slices(register, data, brain, fixed, options):
    found = register(data / fixed, data / SHIFTED, *options.split())
    error = errors(found, sitk.TranslationTransform(2, (13, 17)), brain)[pixels(brain) > 50].max()
    print("largest error", error)
    assert error < 0.1


@pytest.mark.parametrize(
    ("stages", "degrees", "shift", "stretch"),
    [
        ("rigid", (15, -10, 8), (20, -12, 9), 0),
        ("rigid,affine", (-9, 15, -12), (-11, 20, -15), 1),
        pytest.param("rigid", (-15, 15, -15), (-20, 20, 20), 0, marks=full),
        pytest.param("affine", (15, 15, 15), (20, -20, -20), -1, marks=full),
    ],
)
def test_known_linear_transforms(register, data, stages, degrees, shift, stretch):
    head = read(data / "mr_brain/ch2.nii.gz")
    rotation = np.reshape(sitk.Euler3DTransform((0, 0, 0), *np.radians(degrees)).GetMatrix(), (3, 3))
    matrix = rotation @ (np.eye(3) + stretch * np.array([[0.08, 0.04, 0], [0, -0.06, 0.03], [0.02, 0, 0.05]]))
    truth = sitk.AffineTransform(matrix.ravel().tolist(), shift, centre(head))
    found = register(head, sitk.Resample(head, truth.GetInverse()), "--stages", stages)
    assert found.GetName() == ("AffineTransform" if stretch else "Euler3DTransform")
    error = errors(found, truth, head[::10, ::12, ::10]).max()
    print("largest error", error)
    assert error < 0.1


@pytest.mark.parametrize("is_whole", [False, pytest.param(True, marks=full)])
def test_a_known_deformation_of_the_lungs(register, data, is_whole):
    lungs = read(data / "ct_lung" / ("3DCT_lung.mha" if is_whole else "3DCT_lung_baseline_small.mha"))
    truth = deformation(lungs, (3, 4, 5), 8)
    fixed = sitk.Resample(lungs, truth, sitk.sitkBSpline, useNearestNeighborExtrapolator=True)
    mask = sitk.ReadImage(data / "ct_lung/3DCT_lung_baseline_mask.mha")
    inside = pixels(sitk.Resample(mask, fixed, truth, sitk.sitkNearestNeighbor)) > 0
    error = errors(register(fixed, lungs, "--stages", "bspline"), truth, fixed)[inside].mean()
    print("mean error", error)
    assert error < 0.5
    if IS_FULL_RUN:
        theirs = errors(elastix(fixed, lungs, "BSpline"), truth, fixed)[inside].mean()
        print("elastix", theirs)
        assert error <= theirs


def test_a_real_pair_improves(register, data):
    fixed, moving = (read(data / f"mr_pair_3d/PBNRR{name}Image.nii.gz") for name in ("Fixed", "Moving"))
    if not IS_FULL_RUN:
        fixed, moving = (sitk.BinShrink(image, (2, 2, 2)) for image in (fixed, moving))
    found = register(fixed, moving, "--stages", "rigid,affine,bspline")
    before, after = (mutual_information(fixed, moving, each) for each in (sitk.Transform(), found))
    volumes = jacobians(found, fixed)
    print("mutual information", before, after, "least volume ratio", volumes.min())
    assert after > 1.05 * before and volumes.min() > 0
    if IS_FULL_RUN:
        theirs = mutual_information(fixed, moving, elastix(fixed, moving, "Euler", "Affine", "BSpline"))
        print("elastix", theirs)
        assert after >= theirs


@pytest.mark.parametrize("stages", ["rigid,bspline", "rigid,demons", "rigid,demons,bspline,translation"])
def test_deformable_stages_follow_a_linear_one(register, brain, stages):
    truth = sitk.CompositeTransform([sitk.Euler2DTransform(centre(brain), 0.2, (6, -4)), deformation(brain, (4, 4), 5)])
    fixed = sitk.Resample(brain, truth, sitk.sitkBSpline)
    found = register(fixed, brain, "--stages", stages, "--out-image", "w.mha")
    assert errors(found, truth, fixed)[pixels(fixed) > 100].mean() < 0.5
    np.testing.assert_allclose(pixels(read("w.mha")), pixels(sitk.Resample(brain, fixed, found)), atol=0.01)


@pytest.mark.parametrize("length", [170, 143])
def test_good_headers_are_kept(register, data, brain, length):
    fixed = read(data / "slices_2d/BrainT1SliceBorder20.png")[:, :length]
    found = register(fixed, brain[:, 260 - length :], "--stages", "rigid")
    assert errors(found, sitk.Transform(2, sitk.sitkIdentity), fixed).max() < 0.5


def test_unrelated_images_leave_no_result_unless_forced(itkcl, folder):
    words = ("register", on_disk(texture(0), "a"), on_disk(texture(1), "b"))
    files = ("--out-transform", "t.tfm", "--out-image", "w.mha", "--report", "r.json", "--preview", "p.png")
    said = itkcl(*words, *files, status=1).stderr
    assert "agreement of their edges" in said and "--force" in said and len(list(folder.iterdir())) == 2
    itkcl(*words, *files, "--force")
    assert json.loads(Path("r.json").read_text())["agreement"] < 0.25 and len(list(folder.iterdir())) == 6


@pytest.mark.parametrize(
    ("fixed", "moving", "status"),
    [
        ("mr_brain/HeadMRVolume.mha", "ct_abdomen/example_ct_sm.nii.gz", 1),
        ("mr_brain/HeadMRVolume.mha", "ct_lung/3DCT_lung_baseline_small.mha", 1),
        (BORDER, "microscopy/img2d.tif", 1),
        ("mr_brain/HeadMRVolume.mha", "mr_brain/ch2.nii.gz", 0),
        ("labelled_pairs/hippocampus_083_t1.nii.gz", "labelled_pairs/hippocampus_176_t1.nii.gz", 0),
        ("labelled_pairs/hippocampus_176_t1.nii.gz", "labelled_pairs/hippocampus_135_t1.nii.gz", 0),
    ],
)
def test_real_pairs_are_told_from_unrelated_ones(itkcl, data, fixed, moving, status):
    said = itkcl("register", data / fixed, data / moving, "--samples", 8000, status=status).stderr
    assert ("do not support" in said) == bool(status)


def test_two_peoples_heads_do_not_fold(register, data):
    fixed = sitk.BinShrink(read(data / "mr_brain/ch2.nii.gz"), [2 if IS_FULL_RUN else 3] * 3)
    options = ("--stages", "rigid,affine,bspline", "--report", "r.json", *(() if IS_FULL_RUN else ("--samples", 20000)))
    volumes = jacobians(register(fixed, data / "mr_brain/KmeansTest_T1UCharRaw.nii.gz", *options), fixed)
    assert volumes.min() > 0
    reported = json.loads(Path("r.json").read_text())["smallest_jacobian"]
    assert reported == pytest.approx(volumes[1:-1, 1:-1, 1:-1].min(), abs=1e-3)


@pytest.mark.parametrize("stages", ["affine", "affine,bspline"])
def test_the_smallest_jacobian_is_in_physical_space(register, stages):
    fixed = texture(0)
    fixed.SetDirection((0.6, 0.8, 0.8, -0.6))
    fixed.SetSpacing((0.5, 2))
    moving = sitk.Image(fixed)
    moving.SetSpacing((0.55, 2.2))
    volumes = jacobians(register(fixed, moving, "--stages", stages, "--report", "r.json"), fixed)
    reported = json.loads(Path("r.json").read_text())["smallest_jacobian"]
    assert reported == pytest.approx(volumes[1:-1, 1:-1].min(), abs=1e-3)
    assert np.median(volumes) == pytest.approx(1.21, abs=0.01)


def test_the_background_can_be_set(register):
    image = texture(0)
    register(image, image[:60, :], "--stages", "translation", "--out-image", "w.mha", "--background", -1024)
    assert (pixels(read("w.mha"))[:, 62:] == -1024).all()


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("ct_abdomen/example_ct_sm.nii.gz", -1050, -950),
        ("ct_lung/3DCT_lung_baseline_small.mha", -1050, -950),
        ("mr_brain/KmeansTest_T1UCharRaw.nii.gz", 0, 0),
        ("labelled_pairs/hippocampus_001_t1.nii.gz", 0, 0),
        ("microscopy/ihc.png", 220, 255),
    ],
)
def test_the_backgrounds_of_real_scans(register, data, name, least, most):
    image = read(data / name)
    options = ("--stages", "translation", "--initialization", "headers", "--iterations", 1, "--samples", 1000)
    register(image, image, *options, "--report", "r.json")
    assert least <= json.loads(Path("r.json").read_text())["background"] <= most


def test_an_oblique_grid_far_away(register, data):
    fixed = read(data / "mr_brain/aniso_vox.nii.gz")
    truth = sitk.Euler3DTransform(centre(fixed), 0.1, -0.05, 0.15, (900, -500, 300))
    moving = sitk.Image(fixed)
    moving.SetOrigin(truth.TransformPoint(fixed.GetOrigin()))
    direction = np.reshape(truth.GetMatrix(), (3, 3)) @ np.reshape(fixed.GetDirection(), (3, 3))
    moving.SetDirection(direction.ravel().tolist())
    assert errors(register(fixed, moving, "--stages", "rigid"), truth, fixed).max() < 0.4


@pytest.mark.parametrize("stages", ["translation", "rigid, affine, bspline, demons"])
def test_an_origin_millions_of_pixels_away(register, stages):
    y, x = np.indices((64, 64))

    def displacements(origin):
        """In pixels."""
        pair = []
        for dx, dy in ((0, 0), (2.3, -1.6)):
            pair.append(sitk.GetImageFromArray(np.float32(np.sin((x - dx) / 3) * np.cos((y - dy) / 4) + (x - dx) / 40)))
            pair[-1].SetOrigin(origin)
            pair[-1].SetSpacing((0.1, 0.1))
        return field(register(*pair, "--stages", stages, "--metric", "meansquares"), pair[0])[12:-12, 12:-12] / 0.1

    far = displacements((5e6, -4e6))
    assert abs(far - displacements((0, 0))).max() < 0.02
    assert abs(far.mean((0, 1)) - (2.3, -1.6)).max() < 0.05


def test_a_format_that_would_lose_a_deformable_result_is_refused(itkcl, folder):
    image = on_disk(sitk.GaussianSource(sitk.sitkFloat32, (48, 48), (8, 8), (20, 25)), "blob")
    said = itkcl("register", image, image, "--stages", "rigid,bspline", "--out-transform", "t.mat", status=2).stderr
    assert "Use .h5 or .tfm" in said and "level" not in said and not (folder / "t.mat").exists()
    itkcl("register", image, image, "--stages", "rigid", "--out-transform", "t.mat")
    assert sitk.ReadTransform("t.mat").IsLinear()


@pytest.mark.parametrize("side", ["fixed", "moving"])
def test_a_mask_chooses_what_to_follow(register, brain, side):
    values = np.roll(pixels(brain), 5, 0)
    values[:, :80] = np.roll(pixels(brain), -4, 0)[:, :80]
    mask = sitk.GetImageFromArray(np.ones((100, 35), "int16"))
    mask.SetSpacing((2, 2))
    mask.SetOrigin((0, 30))
    found = register(
        brain, sitk.GetImageFromArray(values), "--stages", "translation", f"--{side}-mask", on_disk(mask, "m")
    )
    np.testing.assert_allclose(found.GetParameters(), (0, -4), atol=0.1)


def test_a_small_mask_in_a_volume(register, data):
    fixed = read(data / "mr_brain/KmeansTest_T1UCharRaw.nii.gz")
    moving = sitk.Image(fixed)
    moving.SetOrigin(np.add(fixed.GetOrigin(), (1.5, -2, 1)).tolist())
    mask = on_disk(fixed[60:68, 50:58, 30:34] >= 0, "mask")
    found = register(fixed, moving, "--stages", "translation", "--metric", "correlation", "--fixed-mask", mask)
    np.testing.assert_allclose(found.GetParameters(), (1.5, -2, 1), atol=0.1)


def test_a_volume_of_one_slice_stays_in_its_plane(register, data, brain):
    fixed, moving = (sitk.JoinSeries([image], 40) for image in (brain, read(data / SHIFTED)))
    assert errors(register(fixed, moving), sitk.TranslationTransform(3, (13, 17, 0)), fixed).max() < 0.1


def test_stray_pixels_do_no_harm(register, data, brain):
    brain[100, 100], brain[50, 60], brain[70, 150] = 1e7, float("nan"), float("-inf")
    found = register(brain, data / SHIFTED, "--stages", "translation")
    np.testing.assert_allclose(found.GetParameters(), (13, 17), atol=0.1)


@pytest.mark.parametrize("is_linear", [True, False])
def test_an_initial_transform_is_part_of_the_result(register, brain, is_linear):
    start = sitk.Euler2DTransform(centre(brain), 2.5)
    if not is_linear:
        start = sitk.CompositeTransform([start, deformation(brain, (3, 3), 4)])
    sitk.WriteTransform(start, "start.tfm")
    truth = sitk.CompositeTransform([start, sitk.Euler2DTransform(centre(brain), 0.05, (3, -2))])
    fixed = sitk.Resample(brain, truth, sitk.sitkBSpline)
    found = register(fixed, brain, "--stages", "rigid", "--initial-transform", "start.tfm")
    assert errors(found, truth, fixed).max() < 0.1


def test_ten_runs_give_identical_transforms(itkcl, data):
    options = ("--stages", "rigid,affine,bspline", "--iterations", 5, "--levels", 2, "--out-transform", "t.tfm")
    texts = set()
    for _ in range(10):
        itkcl("register", data / BORDER, data / SHIFTED, *options)
        texts.add(Path("t.tfm").read_text())
    assert len(texts) == 1


def test_what_it_writes_and_says(itkcl, data):
    files = ("--out-image", "w.png", "--preview", "p.png", "--report", "r.json", "--out-transform", "t.tfm")
    said = itkcl("register", data / BORDER, data / SHIFTED, "--stages", "translation", "--levels", 3, *files)
    report = json.loads(Path("r.json").read_text())
    assert [(step["name"], step["level"]) for step in report["steps"]] == [("translation", n) for n in (1, 2, 3)]
    assert report["uploads"] == 2 and report["device"] and len(said.stdout.splitlines()) == 3
    assert sitk.ReadImage("w.png").GetPixelID() == sitk.sitkUInt8

    # Where the images agree the overlay is grey.
    before, after = np.array_split(np.ptp(pixels(sitk.ReadImage("p.png")), axis=2), 2, axis=1)
    assert after.mean() < before.mean() / 10


def test_nothing_to_register(itkcl, brain, folder):
    far = sitk.Image(brain)
    far.SetOrigin((1000, 0))
    left, right = (sitk.Cast(brain * 0, sitk.sitkUInt8) for _ in range(2))
    left[30:60, :], right[160:190, :] = 1, 1
    images = {"brain": brain, "far": far, "flat": brain * 0, "left": left, "right": right}
    for name, image in images.items():
        on_disk(image, name)
    sitk.WriteTransform(sitk.TranslationTransform(2, (0, 500)), "away.tfm")
    before = set(folder.iterdir())
    for words, cause in [
        ("far.mha --initialization headers", "do not overlap"),
        ("far.mha --initialization headers --stages demons", "do not overlap"),
        ("brain.mha --initial-transform away.tfm", "do not overlap"),
        ("brain.mha --initialization headers --fixed-mask left.mha --moving-mask right.mha", "do not overlap"),
        ("brain.mha --fixed-mask flat.mha", "fixed mask"),
        ("flat.mha", "moving image is constant"),
    ]:
        assert cause in itkcl("register", "brain.mha", *words.split(), "--out-transform", "t.tfm", status=1).stderr
    assert "do not overlap where their headers" in itkcl("register", "brain.mha", "far.mha").stderr
    assert "memory" in itkcl("register", "brain.mha", "brain.mha", "--memory", "100K", status=1).stderr
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("moving", "options", "cause"),
    [
        (SHIFTED, "--stages rigid,afine", "affine"),
        (SHIFTED, "--metric mutual", "mattes"),
        (SHIFTED, "--levels 40", "levels"),
        (SHIFTED, "--stages bspline --grid-spacing 0.01", "grid spacing"),
        ("mr_brain/HeadMRVolume.mha", "", "dimensions"),
        ("microscopy/ihc.png", "", "components"),
    ],
)
def test_wrong_usage(itkcl, data, moving, options, cause):
    assert cause in itkcl("register", data / BORDER, data / moving, *options.split(), status=2).stderr


@pytest.mark.parametrize(("name", "interpolator"), [("linear", sitk.sitkLinear), ("bspline", sitk.sitkBSpline)])
def test_warped_integers_are_rounded(register, name, interpolator):
    image = sitk.Cast(sitk.RescaleIntensity(texture(0), 20, 200), sitk.sitkUInt8)
    moving = sitk.Resample(image, sitk.TranslationTransform(2, (0.3, 0.2)))
    found = register(image, moving, "--stages", "translation", "--out-image", "w.mha", "--interpolator", name)
    exact = sitk.Resample(moving, found, interpolator, outputPixelType=sitk.sitkFloat64)
    assert np.array_equal(pixels(read("w.mha")), np.rint(pixels(exact)))
