"""Both ways of installing, into clean environments outside the checkout. They compile the library and use PyPI."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
from conftest import BIN, ROOT
from support import FIVE_STEPS, assert_equal, five_steps_in_sitk, python

pytestmark = pytest.mark.packages

NETWORK = re.compile(r"lib(curl|gnutls|ssl|crypto|ssh|ldap|krb5|gssapi|sasl|nghttp|rtmp|resolv|xml2)")


def run(*command, **variables):
    environment = {**os.environ, "PYTHONPATH": "", **variables}
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment, cwd="/")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def cached(root):
    """The options of Utilities/test, in a build folder at the same depth, so that ccache has the library's objects."""
    compiler = re.search("^CMAKE_CXX_COMPILER:.*=(.*)", (BIN.parent / "CMakeCache.txt").read_text(), re.MULTILINE)[1]
    launcher = " -DCMAKE_CXX_COMPILER_LAUNCHER=ccache" if shutil.which("ccache") else ""
    return {
        "CMAKE_ARGS": f"-DOpenCLFilters_WARNINGS_AS_ERRORS=ON{launcher}",
        "CXX": compiler,
        "CCACHE_BASEDIR": str(root),
    }


def install_and_segment(folder, data, *what, **variables):
    """Returns the files that the process had mapped."""
    interpreter = folder / "venv/bin/python"
    run(sys.executable, "-m", "venv", folder / "venv")
    run(interpreter, "-m", "pip", "install", "--no-compile", *what, **variables)
    image = sitk.ReadImage(data / "ct_abdomen/example_ct_sm.nii.gz")
    np.save(folder / "scan.npy", sitk.GetArrayFromImage(image))
    program = f"""
import numpy, itkcl, pathlib
image = itkcl.Image(numpy.load(r"{folder}/scan.npy"), spacing={image.GetSpacing()})
for name, arguments in {FIVE_STEPS}:
    image = getattr(itkcl, name)(image, **arguments)
numpy.save(r"{folder}/labels.npy", image)
assert pathlib.Path(itkcl.__file__).with_name("_filters.pyi").exists()
maps = pathlib.Path("/proc/self/maps")
print(maps.read_text() if maps.exists() else "")
"""
    mapped = {word for word in run(interpreter, "-c", program).split() if word.startswith("/")}
    assert_equal(np.load(folder / "labels.npy"), sitk.GetArrayFromImage(five_steps_in_sitk(image)))
    assert not any(file.startswith(f"{ROOT}/") for file in mapped)

    chain = re.search(r"^itkcl run ct.nii.gz labels.nii.gz(.*?)```", (ROOT / "README.md").read_text(), re.M | re.S)[1]
    scan, labels = data / "ct_abdomen/example_ct_sm.nii.gz", folder / "labels.nii.gz"
    run(folder / "venv/bin/itkcl", "run", scan, labels, *chain.replace("\\", "").split())
    assert_equal(sitk.GetArrayFromImage(sitk.ReadImage(labels)), np.load(folder / "labels.npy"))
    return mapped


@pytest.mark.skipif(sys.platform != "linux", reason="auditwheel is for Linux.")
def test_the_wheel(tmp_path, data):
    run(ROOT / "Utilities/wheel", tmp_path, **cached(ROOT))
    (wheel,) = tmp_path.glob("*.whl")
    bundled = [file.name for file in (zipfile.Path(wheel) / "itkcl.libs").iterdir()]
    assert not any(name.startswith(("libOpenCL-", "libOpenCL.so")) for name in bundled)
    assert wheel.stat().st_size < 25e6 and not any(map(NETWORK.search, bundled))
    bundled.remove("libitkcl-absent.so")
    licences = next(file for file in zipfile.Path(wheel).iterdir() if file.suffix == ".dist-info") / "licenses/bundled"
    packages = dict(re.findall(r"^(\S+): (\S+), from ", (licences / "README").read_text(), re.MULTILINE))
    assert all((licences / packages[name] / "copyright").read_bytes() for name in bundled)
    assert (licences / "nanobind/LICENSE").exists() and (licences / "common-licenses/Apache-2.0").exists()
    itk = [file for file in install_and_segment(tmp_path, data, wheel) if "/libitk" in file.lower()]
    assert itk and all(file.startswith(str(tmp_path)) for file in itk)
    (package,) = tmp_path.glob("venv/lib/*/site-packages/itkcl")
    needed = run("ldd", package / "itkcl", *package.glob("*.so"))
    assert "not found" not in needed and not NETWORK.search(needed)

    # These formats' libraries have lost what they linked. MINC 1 is netCDF.
    samples = [Path(nibabel.__file__).parent / "tests/data" / name for name in ("tiny.mnc", "small.mnc")]
    program = f"""
import itkcl, numpy
ramp = numpy.arange(60, dtype="int16").reshape(3, 4, 5)
for name, array in (("a.h5", ramp), ("a.mnc", ramp), ("a.dcm", ramp[0])):
    itkcl.Image(array).write(path := r"{tmp_path}/" + name)
    assert (numpy.asarray(itkcl.read(path)) == array).all()
itkcl.Transform(numpy.diag([2, 3, 1])).write(path := r"{tmp_path}/t.h5")
assert itkcl.Transform(path).matrix[1, 1] == 3
print([float(itkcl.read(path).sum()) for path in {list(map(str, samples))}])
"""
    assert run(tmp_path / "venv/bin/python", "-c", program) == python(program)


def test_from_git(tmp_path, data):
    """Installs the last commit."""
    source = f"git+file://{ROOT}"
    install_and_segment(tmp_path, data, "-Cbuild-dir=build", source, TMPDIR=str(tmp_path), **cached(tmp_path))
