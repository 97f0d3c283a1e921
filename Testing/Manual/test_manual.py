"""Every command, snippet and link in the manual. manual.NOT_RUN lists the blocks that are left out, and why."""

import functools
import re
import shutil

import numpy as np
import pytest
import SimpleITK as sitk
import skimage
import stand_ins
from building import QUICKLY, build, configure, run
from conftest import IS_FULL_RUN
from manual import BIN, NOT_RUN, PAGES, ROOT, SCAN, all_blocks, blocks, follow

import itkcl

WITH_COMMANDS = [name for name, page in PAGES.items() if {"sh", "python"} & dict(blocks(page)).keys()]

# What the C++ snippets take for granted.
GIVEN = """
using CT = itk::Image<short, 3>;
using Smooth = itk::Image<float, 3>;
using ShortImage = CT;
using FloatImage = Smooth;
const auto reader = itk::ImageFileReader<CT>::New(), before = reader, after = reader;
const auto writer = itk::ImageFileWriter<Smooth>::New();
reader->SetFileName("ct.mha");
writer->SetFileName("smooth.mha");
constexpr std::size_t count = 3;
float values[count] = { 1, 2, 3 };
"""


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    if not SCAN.exists():
        pytest.skip("The manual's examples need the scan from Debian's mricron-data.")
    stand_ins.write_files(folder := tmp_path_factory.mktemp("manual"))
    return folder


@pytest.fixture
def folder(files, tmp_path):
    return shutil.copytree(files, tmp_path / "work")


@pytest.mark.parametrize("name", WITH_COMMANDS)
def test_a_reader_can_follow_the_page(name, folder):
    if name == "filters.md":
        if not IS_FULL_RUN:
            pytest.skip("The reference's 200 commands are for --full. The tests of all filters run the same examples.")
        stand_ins.write_reference_files(folder)
    has_own_imports = any(text.startswith("import ") for _, text in blocks(PAGES[name]))
    follow(PAGES[name], folder, {} if has_own_imports else stand_ins.variables(folder))


def test_the_cpp_snippets_build_and_run(folder, tmp_path):
    snippets = [text for page in PAGES.values() for language, text in blocks(page) if language == "cpp"]
    (linking,) = (text for page in PAGES.values() for language, text in blocks(page) if language == "cmake")
    headers = {f"itk{name}.h" for name in re.findall(r"itk::(\w+)", GIVEN + "".join(snippets))}
    headers &= {"itkImageFileReader.h", "itkImageFileWriter.h", *(each.name for each in ROOT.glob("Modules/**/*.h"))}
    # A filter of your own compiles its code only when it runs.
    ending = "filter->SetInput(reader->GetOutput());\nfilter->Update();\n"
    scopes = ("{\n" + re.sub("#include.*", "", text) + ending * ("auto filter" in text) + "}\n" for text in snippets)
    includes = "".join(f'#include "{header}"\n' for header in sorted(headers))
    (folder / "app.cxx").write_text(f"{includes}int main()\n{{{GIVEN}{''.join(scopes)}}}\n")
    (folder / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.20)
project(App C CXX)
find_package(ITK REQUIRED COMPONENTS ITKIOMeta)
include("${{ITK_USE_FILE}}")
add_executable(app app.cxx)
target_link_libraries(app PRIVATE ${{ITK_LIBRARIES}})
{linking}""")
    run("cmake", "--install", BIN.parent, "--prefix", tmp_path / "installed")
    configure(folder, folder / "build", *QUICKLY, f"-DCMAKE_PREFIX_PATH={tmp_path / 'installed'}")
    build(folder / "build")
    run(folder / "build/app", cwd=folder)
    expected = sitk.DiscreteGaussian(sitk.Cast(sitk.Median(sitk.ReadImage(folder / "ct.mha")), sitk.sitkFloat32), 4)
    np.testing.assert_allclose(itkcl.read(folder / "smooth.mha"), sitk.GetArrayFromImage(expected), atol=0.01)


def test_the_table_of_other_libraries_names_what_exists(files):
    rows = re.findall(r"^\| [\w ]+ \| `(\w+\(.*?\))` \|(.*?)\|(.*?)\|", PAGES["migration.md"].read_text(), re.M)
    assert len(rows) > 20
    images = {
        name: itkcl.read(files / f"{file}.nii.gz") for name, file in zip("amn", ("scan", "mask", "labels"), strict=True)
    }
    for call, *others in rows:
        result = eval(f"itkcl.{call}", {"itkcl": itkcl, **images})
        assert len(result["label"]) if isinstance(result, dict) else np.asarray(result).size, call
        for library, cell in zip((sitk, skimage), others, strict=True):
            assert not cell.strip() or functools.reduce(getattr, cell.strip(" `").split("."), library)


def test_each_block_that_is_left_out_exists():
    code = "".join(text for page in PAGES.values() for _, text in all_blocks(page))
    assert [mark for mark in NOT_RUN if mark not in code] == []


def test_every_link_leads_somewhere():
    def prose(page):
        return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)

    def anchors(page):
        titles = re.findall(r"^#+ (.*)", prose(page), re.M)
        return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}

    broken, reached = [], {PAGES["README.md"]}
    for page in PAGES.values():
        for path, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)', prose(page)):
            reached.add(target := (page.parent / path).resolve() if path else page)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == [] and {*ROOT.glob("docs/*")} - reached == set()
