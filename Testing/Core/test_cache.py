"""The disk cache of compiled kernels: whatever state it is in, the pixels are the same."""

import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

STEPS = ["Expression", "Formula=a/2+3"]


def write_image(path, size):
    pixels = random.Random(1).randbytes(size[0] * size[1] * size[2])
    header = f"NDims = 3\nDimSize = {' '.join(map(str, size))}\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n"
    path.write_bytes(header.encode() + pixels)
    return pixels


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def builds(itkcl, tmp_path, cache):
    """Runs a process, checks its pixels, and gives the number of its compiles."""
    expected = bytes(value // 2 + 3 for value in write_image(tmp_path / "in.mha", (9, 8, 7)))

    def run(name="out", steps=STEPS):
        output, report = tmp_path / f"{name}.mha", tmp_path / f"{name}.json"
        itkcl("run", "--report", report, tmp_path / "in.mha", output, *steps, env={"ITKCL_CACHE_DIR": cache})
        assert steps != STEPS or output.read_bytes().endswith(expected)
        return json.loads(report.read_text())["builds"]

    return run


def test_cold_then_warm(builds, cache):
    assert [builds(), builds()] == [1, 0]
    assert cache.stat().st_mode & 0o777 == 0o700


def test_a_second_process_compiles_nothing_for_another_size(builds, tmp_path):
    chain = "Median DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold={} "
    chain += "BinaryMorphologicalClosing Radius=3 ConnectedComponent"
    assert builds(steps=chain.format(120).split()) > 0
    write_image(tmp_path / "in.mha", (131, 64, 50))
    assert builds(steps=chain.format(130).split()) == 0


@pytest.mark.parametrize("damage", [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b[:99] + b"?!" + b[101:]])
def test_a_damaged_entry_is_compiled_again(builds, cache, damage):
    builds()
    (entry,) = cache.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [builds(), builds()] == [1, 0]


def test_an_entry_of_another_key_is_not_loaded(builds, cache):
    """The key holds the driver's version as well as the source, and a whole entry proves which key it is for."""
    builds(steps=["Expression", "Formula=a"])
    (other,) = cache.iterdir()
    builds()
    (entry,) = set(cache.iterdir()) - {other}
    other.replace(entry)
    assert builds() == 1


def test_an_entry_that_others_may_write_is_not_loaded(builds, cache):
    builds()
    next(cache.iterdir()).chmod(0o666)
    assert builds() == 1


def test_the_oldest_entries_go_when_the_cache_passes_512_mib(builds, cache):
    cache.mkdir()
    for age, name in enumerate(["new.itkcl", "middle.itkcl", "old.itkcl", "not ours"]):
        with open(cache / name, "wb") as file:
            file.truncate(200 << 20)
        os.utime(cache / name, (0, 1_000_000 - age))
    assert [builds(), builds()] == [1, 0]
    assert {"new.itkcl", "middle.itkcl", "not ours"} < set(os.listdir(cache)) and not (cache / "old.itkcl").exists()


def test_a_cache_that_cannot_be_written(builds, cache):
    cache.write_text("not a folder")
    assert [builds(), builds()] == [1, 1]
    cache.unlink()
    builds()
    cache.chmod(0o500)
    assert builds() == 0
    assert builds(steps=["Expression", "Formula=a"]) == 1
    assert os.geteuid() == 0 or len(list(cache.iterdir())) == 1


def test_eight_processes_at_once(builds, cache):
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(builds, "abcdefgh")) >= 1
        assert sum(pool.map(builds, "abcdefgh")) == 0
    assert len(list(cache.iterdir())) == 1
