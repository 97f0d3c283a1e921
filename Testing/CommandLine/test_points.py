"""itkcl points, and through it the transform files of ANTs and elastix."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

POINTS = np.array([[3.5, 4, 5], [9, 2.25, 6], [7, 7, 3]])


@pytest.fixture
def mapped(itkcl):
    def run(*files, points=POINTS):
        np.savetxt("in.csv", points, delimiter=",")
        itkcl("points", "in.csv", "out.csv", *(f"Transform={file}" for file in files))
        return np.loadtxt("out.csv", delimiter=",")

    return run


def by(transform, points=POINTS):
    return [transform.TransformPoint(point) for point in points]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("x,y\n1,2\n", "x,y\n2,0\n"),
        ("1.5,2\r\n3,4", "2.5,0\r\n4,2"),
        (
            '\ufeffname, Y ,"X",z\n"a,\n""b""",2,"1",007\n\n,,,\n5" nail,0,0\n',
            '\ufeffname, Y ,"X",z\n"a,\n""b""",0,2,007\n\n,,,\n5" nail,-2,1\n',
        ),
        ("Landmarks\nx;y;note\n1,5;2;a,b\n", "Landmarks\nx;y;note\n2,5;0;a,b\n"),
        ("label\tcentroid_x\tcentroid_y\n7\t1\t2\n", "label\tcentroid_x\tcentroid_y\n7\t2\t0\n"),
        ("x,y\n", "x,y\n"),
    ],
)
def test_only_the_coordinates_change(itkcl, given, expected):
    sitk.WriteTransform(sitk.TranslationTransform(2, (1, -2)), "t.tfm")
    Path("in.csv").write_bytes(given.encode())
    itkcl("points", "in.csv", "out.csv", "Transform=t.tfm")
    assert Path("out.csv").read_bytes().decode() == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", "no heading"),
        (b"1,2,3\n", "just 2 numbers"),
        (b"r,a\n1,2\n", "columns x and y"),
        (b"x,y,x\n", "2 columns named x"),
        (b"x,y\n1,2\n3,NA\n", '"NA" in row 3, column 2'),
        (b"x,y\n1,5,2,5\n", "row 2 has 4 cells"),
        (b'x,y\n"1,2\n', "not closed"),
        ("x,y\n1,2\n".encode("utf-16"), "UTF-8"),
    ],
)
def test_unclear_tables_are_refused(itkcl, text, cause):
    sitk.WriteTransform(sitk.TranslationTransform(2), "t.tfm")
    Path("in.csv").write_bytes(text)
    assert cause in itkcl("points", "in.csv", "out.csv", "Transform=t.tfm", status=1).stderr
    assert not Path("out.csv").exists()


def test_ants_files_in_ants_order(itkcl, mapped):
    affine = sitk.AffineTransform([1.1, 0.1, 0, 0, 0.9, 0.2, 0.1, 0, 1], (1, 2, 3), (5, 5, 5))
    vectors = np.sin(np.stack(np.indices((12, 13, 14)), -1) / 6)
    sitk.WriteTransform(affine, "0GenericAffine.mat")
    sitk.WriteImage(sitk.GetImageFromArray(vectors.astype("f"), isVector=True), "1Warp.nii.gz")
    warp = sitk.DisplacementFieldTransform(sitk.GetImageFromArray(vectors, isVector=True))
    there = mapped("1Warp.nii.gz", "0GenericAffine.mat")
    np.testing.assert_allclose(there, by(affine, by(warp)), atol=1e-6)
    np.testing.assert_allclose(mapped("[0GenericAffine.mat,1]", "[1Warp.nii.gz, 1]", points=there), POINTS, atol=0.02)

    # The text that older versions of ANTs write.
    sitk.WriteTransform(affine, "Affine.txt")
    Path("Affine.txt").write_text(
        Path("Affine.txt").read_text().replace("AffineTransform", "MatrixOffsetTransformBase")
    )
    np.testing.assert_allclose(mapped("[Affine.txt,0]"), by(affine))

    image = sitk.GetImageFromArray(vectors[..., 0])
    sitk.WriteImage(image, "in.mha")
    itkcl("run", "in.mha", "out.mha", "Resample", "Transform=1Warp.nii.gz", "Transform=[Affine.txt,1]")
    expected = sitk.Resample(image, sitk.CompositeTransform([affine.GetInverse(), warp]))
    np.testing.assert_allclose(*map(sitk.GetArrayFromImage, (sitk.ReadImage("out.mha"), expected)), atol=1e-5)


def elastix(name, kind, parameters, more="", initial="NoInitialTransform"):
    Path(name).write_text(
        f'// Made up\n(Transform "{kind}")\n(NumberOfParameters {len(parameters)})\n'
        f"(TransformParameters {' '.join(map(str, parameters))}) // In mm\n"
        f'(InitialTransformParametersFileName "{initial}")\n(FixedImageDimension 3)\n(MovingImageDimension 3)\n'
        '(Size 9 9 9)\n(Index 0 0 0)\n(Spacing 1 1 1)\n(Origin 0 0 0)\n(UseDirectionCosines "true")\n'
        f'(ResampleInterpolator "FinalBSplineInterpolator")\n(Resampler "DefaultResampler")\n{more}\n'
    )


def by_transformix(file, points):
    Path("points.txt").write_text(f"point\n{len(points)}\n" + "".join(" ".join(map(str, p)) + "\n" for p in points))
    subprocess.run(["transformix", "-def", "points.txt", "-tp", file, "-out", "."], check=True, capture_output=True)
    rows = Path("outputpoints.txt").read_text().splitlines()
    return [[float(x) for x in row.split("OutputPoint = [")[1].split("]")[0].split()] for row in rows]


def test_elastixs_chains(mapped):
    rigid = sitk.Euler3DTransform((1, 2, 3), 0.1, 0.2, 0.3, (1, 0, -1))
    rigid.SetComputeZYX(True)
    similar = sitk.Similarity3DTransform(1.1, (0, 0.6, 0.8), 0.2, (0, 1, 0), (1, 2, 3))
    grid = sitk.Image(30, 30, 30, sitk.sitkUInt8)
    grid.SetOrigin((0, -10, -8))
    grid.SetDirection(sitk.Euler3DTransform((0, 0, 0), 0, 0, 0.4).GetMatrix())
    spline = sitk.BSplineTransformInitializer(grid, [2, 3, 2])
    spline.SetParameters(np.random.default_rng(0).normal(size=spline.GetNumberOfParameters()).tolist())
    size, origin, spacing, *rows = np.reshape(spline.GetFixedParameters(), (6, 3))
    entries = {
        "Size": size.astype(int),
        "Index": [0] * 3,
        "Origin": origin,
        "Spacing": spacing,
        "Direction": np.transpose(rows).ravel(),
    }
    centre, compose = "(CenterOfRotationPoint 1 2 3)\n", '(HowToCombineTransforms "Compose")\n'
    nodes = "".join(f"(Grid{key} {' '.join(map(str, value))})\n" for key, value in entries.items())
    elastix("0.txt", "EulerTransform", rigid.GetParameters(), centre + '(ComputeZYX "true")')
    elastix("1.txt", "AffineTransform", similar.GetMatrix() + similar.GetTranslation(), centre + compose, "./0.txt")
    elastix("2.txt", "BSplineTransform", spline.GetParameters(), nodes + compose, "1.txt")
    expected = by(spline, by(similar, by(rigid)))
    np.testing.assert_allclose(mapped("2.txt"), expected, atol=1e-9)
    if shutil.which("transformix"):
        np.testing.assert_allclose(by_transformix("2.txt", POINTS), expected, atol=1e-5)

    elastix("1.txt", "SimilarityTransform", similar.GetParameters(), centre, "0.txt")
    # Results that came from another machine, through an editor on Windows.
    elastix("3.txt", "TranslationTransform", (1, 1, 1), initial="C:\\my results\\2.txt")
    Path("3.txt").write_bytes(Path("3.txt").read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    np.testing.assert_allclose(mapped("3.txt"), np.add(expected, 1), atol=1e-9)


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (("SplineKernelTransform", [0]), "is not supported"),
        (("TranslationTransform", [0, 1]), "needs 3"),
        (("TranslationTransform", [0, 1, "1,5"]), "not a finite number"),
        (("EulerTransform", [0] * 6), "no CenterOfRotationPoint"),
        (("TranslationTransform", [0] * 3, "(Size 1"), "cut short"),
        (("TranslationTransform", [0] * 3, "", "gone.txt"), "needs gone.txt"),
        (("TranslationTransform", [0] * 3, "", "other.txt"), "circle"),
        (("TranslationTransform", [0] * 3, '(HowToCombineTransforms "Add")', "other.txt"), "only composing"),
    ],
)
def test_elastixs_files_that_cannot_be_followed(itkcl, entries, cause):
    elastix("t.txt", *entries)
    elastix("other.txt", "TranslationTransform", [0] * 3, initial="t.txt")
    assert cause in itkcl("points", "in.csv", "out.csv", "Transform=t.txt", status=1).stderr


def test_elastix_files_that_wrap_each_other(itkcl):
    elastix("t.txt", "File", [0], '(TransformFileName "other.txt")')
    elastix("other.txt", "File", [0], '(TransformFileName "t.txt")')
    assert "names a parameter file" in itkcl("points", "in.csv", "out.csv", "Transform=t.txt", status=1).stderr


def test_elastixs_lung_landmarks(mapped, data):
    start, truth = (
        np.loadtxt(data / f"ct_lung/3DCT_lung_{name}.txt", skiprows=2)
        for name in ("baseline_landmarks", "groundtruth_point")
    )
    affine = mapped(data / "transforms/transformparameters.3DCT_lung.affine.txt", points=start)
    assert np.linalg.norm(affine - truth, axis=1).mean() == pytest.approx(9.3, abs=0.05)
    whole = mapped(data / "transforms/TransformParameters_3DCT_lung.example.txt.in", points=start)
    by_transformix_5 = [(-40.406211, -46.224508, -1169.077118), (101.504888, -28.252484, -1289.806424)]
    np.testing.assert_allclose(whole[:2], by_transformix_5, rtol=0, atol=1e-6)
