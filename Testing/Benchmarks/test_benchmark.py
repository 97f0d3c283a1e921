"""The benchmark's bookkeeping, on tiny images. No time is judged."""

import json
import shutil
import subprocess
import sys

import pages
import pytest
from building import build
from conftest import BIN, ROOT, environment

WITH_PACKAGE = environment({"PYTHONPATH": ROOT / "build/python"})


@pytest.fixture
def run(tmp_path):
    """Runs with one JSON file, after `change` has edited its first record. Gives the process and the records."""
    file = tmp_path / "rows.json"

    def benchmark(*options, change=None):
        if change:
            first, *others = json.loads(file.read_text())
            file.write_text(json.dumps([first | change, *others]))
        command = [sys.executable, ROOT / "Testing/Benchmarks/benchmark.py", "--program", BIN / "itkcl-benchmark-small"]
        command += ["--size", "17", "19,18", "--only", "Copy, float", "Connected components", "--no-peers"]
        process = subprocess.run([*command, "--json", file, *options], capture_output=True, text=True)
        return process, json.loads(file.read_text()) if file.exists() else []

    return benchmark


@pytest.mark.benchmarks
def test_the_jobs_run_beside_their_peers(data):
    command = [sys.executable, ROOT / "Testing/Benchmarks/jobs.py", data, "--shrink", "6", "--devices", "0"]
    said = subprocess.check_output(command, text=True, env=WITH_PACKAGE)
    assert "2 and 2 nuclei" in said and "| bone |" in said


def test_the_manual_shows_the_figures_of_its_data_file():
    for path, text in pages.made_from(ROOT, pages.read(ROOT)).items():
        assert path.read_text() == text, "Run: Testing/Benchmarks/pages.py"
    assert len((ROOT / "docs/performance.md").read_text().splitlines()) <= 120


@pytest.mark.benchmarks
def test_one_command_renews_the_manuals_figures(data, tmp_path):
    build(BIN.parent, "itkcl-benchmark", *(f"itkcl-benchmark-{name}" for name in ("large", "registration", "syn")))
    shutil.copy(ROOT / "README.md", tmp_path)
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    command = [sys.executable, ROOT / "Testing/Benchmarks/measure_all.py", data, "--tiny", "--root", tmp_path]
    subprocess.run([*command, "--kinds", "CPU"], check=True, env=WITH_PACKAGE)
    before, after = pages.read(ROOT), pages.read(tmp_path)
    new = [row for row in after if row not in before]
    assert {row["suite"].split()[0] for row in new} == {row["suite"].split()[0] for row in before} - {"Classes,"}
    assert [row for row in after if row["kind"] == "GPU"] == [row for row in before if row["kind"] == "GPU"]
    assert new[0]["device"] in (tmp_path / "docs/performance.md").read_text()


def test_every_row_is_checked(run):
    process, records = run()
    assert process.returncode == 0, process.stderr
    assert [record["check"] for record in records] == ["equal"] * 4


def test_a_link_is_written_through(run, tmp_path):
    (tmp_path / "rows.json").symlink_to("elsewhere.json")
    _, records = run("--no-itk")
    assert len(records) == 4 and (tmp_path / "rows.json").is_symlink()


def test_resuming_adds_the_check_and_keeps_the_times(run):
    _, timed = run("--no-itk")
    assert {record["check"] for record in timed} == {"unchecked"}
    process, checked = run("--resume", change={"itk_stopped_after_s": 1})
    assert process.returncode == 0, process.stderr
    assert checked == [
        old | {"check": "equal", "itk_ms": new["itk_ms"]} for old, new in zip(timed, checked, strict=True)
    ]
    assert run("--resume")[1] == checked


def test_resuming_sees_that_another_result_was_timed(run):
    run("--no-itk")
    process, records = run("--resume", change={"checksum": 1})
    assert process.returncode == 1
    assert [record["check"] for record in records] == ["WRONG: two runs differ", "equal", "equal", "equal"]


def test_resuming_needs_a_file_from_this_device(run):
    assert "--resume needs --json" in run("--resume")[0].stderr
    run("--no-itk")
    process, records = run("--resume", change={"device": "Elsewhere"})
    assert process.returncode == 1 and "on another device: Elsewhere" in process.stderr
    assert records[0]["check"] == "unchecked" and len(records) == 4


@pytest.mark.benchmarks
def test_every_row_of_every_program(tmp_path):
    build(BIN.parent, *(f"itkcl-benchmark-{name}" for name in ("all", "large", "registration")))
    command = [sys.executable, ROOT / "Testing/Benchmarks/benchmark.py", "--program", BIN / "itkcl-benchmark-all"]
    subprocess.run([*command, "--all", "--size", "33", "--no-peers", "--json", tmp_path / "rows.json"], check=True)
    checks = [record["check"] for record in json.loads((tmp_path / "rows.json").read_text())]
    assert len(checks) > 200 and not [check for check in checks if check.startswith("WRONG")]
