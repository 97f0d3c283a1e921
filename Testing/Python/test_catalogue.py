"""Every filter of the sweep, with its first case: as the command line, past the memory budget, and chunk by chunk."""

import runpy
import sys
from pathlib import Path

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from conftest import ROOT, Itkcl
from support import IS_FULL_RUN, assert_equal, budget

import itkcl
from itkcl._catalogue import snake_case

sys.path.append(str(ROOT / "Testing/Sweep"))
SWEEP = runpy.run_path(str(ROOT / "Testing/Sweep/test_sweep.py"))
CASES = {case.values[0].name: case.values[0] for case in reversed(SWEEP["CASES"])}


@pytest.mark.skipif(not IS_FULL_RUN, reason="Every filter through Python is part of the full run.")
@pytest.mark.parametrize("name", sorted(CASES))
def test_all_routes_agree(name, tmp_path):
    case = CASES[name]
    dimension = 3 if 3 in case.dimensions else case.dimensions[0]
    dtype = next(dtype for dtype in ("float32", "uint8", *case.types) if dtype in case.types)
    levels = SWEEP["generated_levels"](dimension, 1)
    images = [SWEEP["make_image"](levels, dtype, case.values, case.components)]
    for shift, other in enumerate(case.images.values(), 1):
        images.append(SWEEP["make_image"](levels, other or dtype, case.values, 1 if other else case.components, shift))
    files = [tmp_path / f"{number}.mha" for number in range(len(images))]
    for image, file in zip(images, files, strict=True):
        sitk.WriteImage(image, file)
    parameters = case.parameters_for(dimension)
    words = [SWEEP["word"](*item) for item in (*parameters.items(), *zip(case.images, files[1:], strict=True))]
    Itkcl()("run", files[0], tmp_path / "out.mha", name, *words)
    expected = sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "out.mha"))

    images = [sitk.ReadImage(file) for file in files]
    arguments = {
        snake_case(key): value for key, value in (*parameters.items(), *zip(case.images, images[1:], strict=True))
    }
    arguments["dtype"] = {"float": "float32"}.get(type := arguments.pop("type", None), type)
    arguments |= {
        key: sitk.ReadImage(value) for key, value in arguments.items() if isinstance(value, Path) and key != "transform"
    }
    function = getattr(itkcl, snake_case(name))
    source = itkcl.Image(images[0])
    # The input is deferred, and nothing but the output holds it when the budget falls.
    output = function(itkcl.cast(images[0], dtype=dtype), **arguments)
    with budget("100K"):
        try:
            assert_equal(output, expected)
            assert_equal(function(images[0], **arguments), expected)
        except MemoryError:
            assert not Itkcl().json("filters", name)["tiles"]
    assert_equal(output, expected)

    geometry = {"spacing": source.spacing, "origin": source.origin, "direction": source.direction}
    array = da.from_array(np.asarray(source), 15)
    try:
        lazy = itkcl.dask.map_steps(array, [(snake_case(name), arguments)], is_vector=case.components > 1, **geometry)
    except ValueError as error:
        assert "needs the whole image" in str(error)
    else:
        assert_equal(lazy.compute(), expected)
