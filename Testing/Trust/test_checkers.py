"""The kernels under Oclgrind, the host code under the sanitizers, and the readers of text and cache under libFuzzer."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from building import CACHE, build, configure, run
from conftest import BIN, ROOT, environment

sys.path.append(str(ROOT / "Utilities"))
from tidy import ITK_FOR_CLANG, options_of  # noqa: E402

MAIN_CHAIN = "Median DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=500 "
MAIN_CHAIN += "BinaryMorphologicalClosing Radius=3 ConnectedComponent"


@pytest.fixture(scope="module")
def repairs(tmp_path_factory):
    """It must be built with the headers of the LLVM that is inside Oclgrind, which is the system's default."""
    library = tmp_path_factory.mktemp("oclgrind") / "repairs.so"
    options = ["-std=c++17", "-O1", "-shared", "-fPIC", "-fno-rtti", "-DLLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING"]
    headers = run("llvm-config", "--includedir").strip()
    run("c++", *options, "-isystem", headers, ROOT / "Testing/Trust/OclgrindRepairs.cxx", "-o", library)
    return library


def under_oclgrind(kind, *steps, repairs=None):
    """Runs steps on a kind of device, and gives the kernels that ran.

    Bounds, races and calls are checked, and with `repairs` the use of uninitialised values too.
    """
    if not shutil.which("oclgrind"):
        pytest.skip("Oclgrind is not installed.")
    env = environment({"ITKCL_DEVICE": None, "ITKCL_CACHE_DIR": CACHE / "oclgrind", "LD_PRELOAD": repairs})
    checks = ["--data-races", "--check-api", *(["--uninitialized"] if repairs else [])]
    command = ["oclgrind", *checks, "--max-errors", "3", BIN / "EveryKernel", kind, *steps]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env)
    said = re.sub(r"^(kernel \w+ \S+|\d+ warnings? generated.|)\n", "", result.stdout, flags=re.M)
    findings = re.sub(r"^steps .*\n(?=steps |\Z)", "", said, flags=re.M)
    assert result.returncode == 0 and not findings, f"On a {kind}: {findings[:6000]}"
    return set(re.findall(r"^kernel (\w+) ", result.stdout, re.M))


@pytest.mark.parametrize("kind", ["gpu", "pairs", "cpu"])
def test_the_main_chain_is_clean(kind):
    assert len(under_oclgrind(kind, MAIN_CHAIN)) >= 8


def test_oclgrind_sees_an_overrun():
    source = "kernel/**/void/**/filter(IMAGES){FOR_EACH_PIXEL(p){WRITE(p,READ(p));output_[9*7*5+4096]++;}}"
    with pytest.raises(AssertionError, match="Invalid read"):
        under_oclgrind("gpu", f"Kernel Source={source}")


@pytest.mark.oclgrind
def test_oclgrind_sees_an_uninitialised_value(repairs):
    source = "kernel/**/void/**/filter(IMAGES){FOR_EACH_PIXEL(p){WRITE(p,output_[0]);}}"
    with pytest.raises(AssertionError, match="Uninitialized value"):
        under_oclgrind("gpu", f"Kernel Source={source} Flip", repairs=repairs)


@pytest.mark.oclgrind
def test_every_kernel_is_clean(repairs):
    lines = (ROOT / "Testing/Trust/rare-kernels.txt").read_text().splitlines()
    rare = [line.split(" ", 1) for line in lines if line and not line.startswith("#")]
    entries = run(BIN / "EveryKernel").splitlines()
    work = []
    for kind in ("gpu", "pairs", "consumer", "cpu", "lean"):
        steps = [steps for wanted, steps in rare if wanted == kind] + (entries if kind in ("gpu", "cpu") else [])
        work += [(kind, *steps[first : first + 20]) for first in range(0, len(steps), 20)]
    # Oclgrind checks on one core.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        launched = set().union(*pool.map(lambda arguments: under_oclgrind(*arguments, repairs=repairs), work))
    sources = "".join(file.read_text() for file in ROOT.glob("Modules/**/kernels/*.cl*"))
    # The stencils' kernel takes the name of its filter.
    assert set(re.findall(r"^kernel .*?void (\w+)\(", sources, re.M)) - launched == {"NAME"}


def sanitized(sanitizers, *targets):
    folder = BIN.parents[1] / f"build-{sanitizers.split(',')[0]}"
    flags = f"-DCMAKE_CXX_FLAGS=-g1 -fsanitize={sanitizers}"
    # The library has every check. In the tests, which are mostly ITK's templates, these are slow to compile.
    lighter = "-Og;-fno-sanitize=null,alignment,vptr,pointer-overflow,object-size;-fno-sanitize-address-use-after-scope"
    configure(
        ROOT,
        folder,
        "-DCMAKE_BUILD_TYPE=None",
        flags,
        f"-DOpenCLFilters_TEST_OPTIONS={lighter}",
        "-DOpenCLFilters_BUILD_TESTING=ON",
    )
    build(folder, *targets)
    return folder / "bin"


@pytest.mark.sanitizers
def test_address_and_undefined_behaviour(tmp_path):
    suites = sorted(program.name for program in BIN.glob("*Tests"))
    programs = sanitized("address,undefined", *suites, "itkcl", "FaultyRename")
    env = {"ITKCL_TEST_FULL": None, "LSAN_OPTIONS": f"suppressions={ROOT / 'Testing/Trust/foreign-leaks.txt'}"}
    # Halting is asked for here, because code that is compiled to halt ignores suppressions.
    env["UBSAN_OPTIONS"] = f"halt_on_error=1 suppressions={ROOT / 'Testing/Trust/foreign-undefined.txt'}"
    # The leak checker misreads the thread-local storage of libraries loaded later, such as drivers, and crashes.
    env["ASAN_OPTIONS"] = "intercept_tls_get_addr=0"
    # Mesa's drivers leak as soon as they are listed, partly from libraries that are unloaded and so have no name.
    shutil.copy("/etc/OpenCL/vendors/pocl.icd", tmp_path)
    env |= {"OCL_ICD_VENDORS": f"{tmp_path}/", "OCL_ICD_FILENAMES": None, "ITKCL_DEVICE": None}
    # The soak measures memory, of which the sanitizer holds back what is freed.
    chosen = "^(" + "|".join(suite.removesuffix("Tests") for suite in suites) + ")$"
    options = ["--test-dir", programs.parent, "--output-on-failure", f"-j{os.cpu_count()}", "-R", chosen]
    run("ctest", *options, env={**env, "GTEST_FILTER": "-Soak.*"})
    tests = [ROOT / f"Testing/IO/test_{kind}_files.py" for kind in ("ordinary", "bad", "packed")]
    # These two limit the address space, or preload a library, and the sanitizer can have neither.
    chosen = "not claims_too_much and not renaming"
    env = {**env, "ITKCL_BIN": programs, "ASAN_OPTIONS": "detect_leaks=0"}
    run(sys.executable, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", "-k", chosen, *tests, env=env)


@pytest.mark.sanitizers
def test_threads():
    programs = sanitized("thread", "TrustTests", "GraphTests")
    env = {"ITKCL_TEST_FULL": None, "TSAN_OPTIONS": "halt_on_error=1 ignore_noninstrumented_modules=1"}
    # The sanitizer needs addresses that are not shuffled.
    run("setarch", "-R", programs / "TrustTests", "--gtest_filter=Soak.*:Fault.InATiledRun", env=env)
    run("setarch", "-R", programs / "GraphTests", "--gtest_filter=Threads.*:Tiling.*", env=env)


@pytest.fixture(scope="module")
def fuzzer():
    """The fuzzed sources are compiled with coverage. The operations come from the usual library."""
    names = ["BinaryCache", "Parameter", "Scalar", "Step", "Text"]
    sources = [
        *ROOT.glob("Testing/Fuzz/*.cxx"),
        *(next(ROOT.glob(f"Modules/**/itkOpenCL{name}.cxx")) for name in names),
    ]
    entries = json.loads((BIN.parent / "compile_commands.json").read_text())
    options, _ = options_of(next(entry["command"] for entry in entries if entry["file"].endswith("/Fuzzer.cxx")))
    folder = BIN.parent / "fuzzer"
    folder.mkdir(exist_ok=True)
    clang = [
        "clang++",
        "-O1",
        "-g1",
        "-fsanitize=fuzzer,address,undefined",
        "-fno-sanitize=vptr",
        "-fno-sanitize-recover=all",
    ]
    needed = re.findall(r"=> (\S*(?:ITK|itk|OpenCL)\S*)", run("ldd", BIN / "EveryKernel"))
    run(
        *clang, *options, *ITK_FOR_CLANG, *sources, *needed, f"-Wl,-rpath,{BIN.parent / 'lib'}", "-o", folder / "fuzzer"
    )
    return folder / "fuzzer"


@pytest.mark.fuzzing
@pytest.mark.xdist_group("fuzzer")
@pytest.mark.parametrize(("target", "runs"), [("Steps", 50000), ("Cache", 50000)])
def test_fuzzing(fuzzer, itkcl, tmp_path, target, runs):
    """A failure leaves its input in build/fuzzer. Move that to Testing/Fuzz/findings."""
    corpus = tmp_path / "corpus"
    corpus.mkdir()
    words = {"nan", "inf", "1e300", "-1", "0", "18446744073709551615", ",", " Type=uint8"}
    for entry in itkcl.json("filters") if target == "Steps" else []:
        words |= {f"{entry['name']} ", *(f" {parameter['name']}=" for parameter in entry["parameters"])}
        steps = [
            f"{parameter['name']}={parameter['default'] if re.match(r'[-0-9tf]', parameter['default'] or '') else 2}"
            for parameter in entry["parameters"]
            if parameter["kind"] != "choice"
        ]
        (corpus / entry["name"]).write_text(shlex.join([entry["name"], *steps]))
    (tmp_path / "words").write_text("".join(f'"{word}"\n' for word in sorted(words)))
    options = [f"-runs={runs}", "-max_len=300", "-timeout=60", "-detect_leaks=0", f"-dict={tmp_path / 'words'}"]
    env = {"ITKCL_FUZZ": target, "ITKCL_CACHE_DIR": tmp_path / "cache"}
    run(fuzzer, *options, corpus, ROOT / "Testing/Fuzz/findings" / target, env=env, cwd=fuzzer.parent)
