"""Programs that were built without the module, with the plug-in in ITK_AUTOLOAD_PATH."""

import shutil
import subprocess

import numpy as np
import pytest
import SimpleITK as sitk
from building import build, run
from conftest import BIN, environment


def said_by(*command, env):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, env=environment(env))
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def test_a_program_that_knows_only_itk(itkcl):
    plain = said_by(BIN / "PlainItk", env={"ITKCL_VERBOSE": 1})
    assert plain.stderr == ""
    env = {"ITKCL_VERBOSE": 1, "ITK_AUTOLOAD_PATH": BIN.parent / "lib/small-plugin", "ITKCL_FALLBACK": "warn"}
    device = next(device["name"] for device in itkcl.json("devices") if device["default"])
    loaded = said_by(BIN / "PlainItk", env=env)
    assert loaded.stdout == plain.stdout and loaded.stderr.startswith(f"itkcl: MedianImageFilter on {device}: ")
    without = said_by(
        BIN / "PlainItk",
        env={**env, "OCL_ICD_VENDORS": "/nonexistent", "OCL_ICD_FILENAMES": None, "ITKCL_DEVICE": None},
    )
    assert without.stdout == plain.stdout and "MedianImageFilter on the CPU" in without.stderr


@pytest.mark.plugin
def test_the_whole_table():
    build(BIN.parent, "WholeTable")
    assert "PASSED" in run(BIN / "WholeTable")


PLASTIMATCH = {
    "Resample": ["resample", "--spacing", "1.1 1.7 2", "--input", "ct_lung/3DCT_lung.mha"],
    "SignedMaurerDistanceMap": ["dmap", "--algorithm", "itk_maurer", "--input", "ct_lung/3DCT_lung_baseline_mask.mha"],
}


@pytest.mark.plugin
@pytest.mark.parametrize("name", PLASTIMATCH)
def test_plastimatch(data, tmp_path, name):
    if not shutil.which("plastimatch"):
        pytest.skip("plastimatch is not installed.")
    build(BIN.parent, "plugin")
    run("cmake", "--install", BIN.parent, "--prefix", tmp_path)
    command = ["plastimatch", *PLASTIMATCH[name][:-1], data / PLASTIMATCH[name][-1], "--output"]
    said_by(*command, tmp_path / "cpu.mha", env={})
    env = {"ITK_AUTOLOAD_PATH": tmp_path / "lib/itkcl", "ITKCL_VERBOSE": 1, "ITKCL_FALLBACK": "error"}
    said = said_by(*command, tmp_path / "device.mha", env=env).stderr
    assert f"itkcl: {name}ImageFilter on " in said and "on the CPU" not in said
    cpu, device = (sitk.ReadImage(tmp_path / f"{place}.mha") for place in ("cpu", "device"))
    assert cpu.IsSameImageGeometryAs(device) and cpu.GetPixelID() == device.GetPixelID()
    expected = sitk.GetArrayFromImage(cpu)
    bound = 1e-5 * abs(expected).max() if expected.dtype.kind == "f" else 0
    np.testing.assert_allclose(sitk.GetArrayFromImage(device), expected, rtol=0, atol=bound)
