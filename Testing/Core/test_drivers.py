"""Discovery, vendors and the life cycle of a process, with a mock driver behind the real ICD loader."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import BIN, environment

MOCK = BIN.parent / "lib/libMockDriver.so"
CPU, GPU, ACCELERATOR = 2, 4, 8


def platform(name="Mock", vendor="Mock", version="OpenCL 1.2", fault=""):
    return f"platform|{name}|{vendor}|{version}|{fault}"


def device(
    name,
    vendor="Mock",
    id=0,
    kind=GPU,
    unified=0,
    units=8,
    mhz=1000,
    mib=4096,
    version="1.2",
    extensions="",
    driver="2026.1",
):
    return f"device|{name}|{vendor}|{id}|{kind}|{unified}|{units}|{mhz}|{mib}|OpenCL {version}|{extensions}|{driver}"


@pytest.fixture
def mock(tmp_path):
    """Gives the environment in which the loader sees these platforms alone."""

    def describe(*lines, **variables):
        if lines:
            (tmp_path / "mock.icd").write_text(f"{MOCK}\n")
        return {
            # The loader of the CUDA toolkit needs the last slash.
            "OCL_ICD_VENDORS": f"{tmp_path}/",
            "OCL_ICD_FILENAMES": None,
            "OCL_ICD_PLATFORM_SORT": "none",
            "ITKCL_MOCK": "\n".join(lines),
            "ITKCL_MOCK_LIBRARY": MOCK,
            "ITKCL_DEVICE": None,
            "ITKCL_FALLBACK": None,
            **variables,
        }

    return describe


def probe(scene, env=None):
    result = subprocess.run([BIN / "Probe", scene], capture_output=True, text=True, env=environment(env), timeout=300)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def defaults(itkcl, env):
    return [entry["index"] for entry in itkcl.json("devices", env=env) if entry["default"]]


def test_no_platform_is_no_failure(itkcl, mock):
    assert itkcl.json("devices", env=mock()) == []
    assert "no .icd file" in itkcl("devices", env=mock()).stdout
    said = probe("fallback", mock())
    assert "pixel 7, on device 0" in said and said.count("runs on the CPU. No OpenCL 1.2 device was found") == 1
    assert "ITKCL_FALLBACK=error forbids" in probe("fallback", mock(ITKCL_FALLBACK="error"))


def test_a_good_device_is_found_behind_bad_platforms(itkcl, mock):
    bad = [platform("Empty"), platform("Failing", fault="devices"), device("hidden"), platform(), device("broken")]
    env = mock(*bad, device("old", units=99, version="1.1"), platform(version="OpenCL 7.3"), device("good", kind=CPU))
    found = [(entry["name"], entry["usable"], entry["default"]) for entry in itkcl.json("devices", env=env)]
    assert found == [("old", False, False), ("good", True, True)]


def test_a_discrete_gpu_is_the_default_and_either_twin_can_be_chosen(itkcl, mock):
    lines = [platform(), device("Xeon", kind=CPU, unified=1, units=128), device("Iris", unified=1, units=96, mib=32768)]
    lines += [platform(), device("RTX 4090", units=20), device("RTX 4090", units=20), device("FPGA", kind=ACCELERATOR)]
    assert defaults(itkcl, mock(*lines)) == [2]
    for choice, expected in {"3": [3], "2,3": [2, 3], "CPU": [0], "gpu": [2], "iris": [1], "4090": [2]}.items():
        assert defaults(itkcl, mock(*lines, ITKCL_DEVICE=choice)) == expected
    assert defaults(itkcl, mock(*lines[:4], lines[-1])) == [1]
    assert defaults(itkcl, mock(*lines[:2], lines[-1])) == [1]
    assert defaults(itkcl, mock(platform(), device("a"), device("b", mhz=1500), device("c", units=4, mhz=3000))) == [1]
    assert 'no device matches "5"' in probe("fallback", mock(*lines, ITKCL_DEVICE="5"))


AMD = "Advanced Micro Devices, Inc."
POCL = ("Portable Computing Language", "The pocl project")
VENDORS = [
    (("NVIDIA CUDA", "NVIDIA Corporation"), ("NVIDIA H100", "NVIDIA Corporation", 0x10DE), "NVIDIA", "NVIDIA"),
    (("Intel(R) OpenCL Graphics", "Intel(R) Corporation"), ("Arc", "Intel(R) Corporation", 0x8086), "Intel", "Intel"),
    (("AMD Accelerated Parallel Processing", AMD), ("gfx1100", AMD, 0x1002), "AMD", "AMD"),
    (("ATI Stream", "ATI Technologies Inc."), ("Cypress", "ATI Technologies Inc.", 0), "AMD", "AMD"),
    (("Apple", "Apple"), ("AMD Radeon Pro 560 Compute Engine", "AMD", 0x1021C00), "Apple", "AMD"),
    (("Apple", "Apple"), ("Intel(R) UHD Graphics 630", "Intel Inc.", 0x1024500), "Apple", "Intel"),
    (("Apple", "Apple"), ("Apple M1", "Apple", 0x1027F00), "Apple", "Apple"),
    (("ARM Platform", "ARM"), ("Mali-G610", "ARM", 0xA8670000), "ARM", "ARM"),
    (("QUALCOMM Snapdragon(TM)", "QUALCOMM"), ("QUALCOMM Adreno(TM)", "QUALCOMM", 0xBF4D3C4B), "Qualcomm", "Qualcomm"),
    (("IBM", "IBM"), ("ACCELERATOR PowerXCell8i processor", "IBM", 0x1014), "IBM", "IBM"),
    (("rusticl", "Mesa/X.org"), ("Radeon RX 6600", "AMD", 0x1002), "Mesa", "AMD"),
    (("Clover", "Mesa"), ("NV134", "NVIDIA", 0x10DE), "Mesa", "NVIDIA"),
    (POCL, ("pthread-haswell-AMD EPYC", "AuthenticAMD", 0x8086, CPU), "PoCL", "AMD"),
    (POCL, ("cpu-cortex-a72", "ARM", 0x10006, CPU), "PoCL", "ARM"),
    (("Vivante OpenCL Platform", "Vivante Corporation"), ("Farm", "Vivante Corporation", 0), "unknown", "unknown"),
]


@pytest.mark.parametrize(("driver", "hardware", "driver_vendor", "hardware_vendor"), VENDORS)
def test_vendors_of_driver_and_hardware(itkcl, mock, driver, hardware, driver_vendor, hardware_vendor):
    (entry,) = itkcl.json("devices", env=mock(platform(*driver), device(*hardware)))
    assert (entry["platform"]["vendor_type"], entry["vendor_type"]) == (driver_vendor, hardware_vendor)


def test_intels_old_cpu_driver_is_refused_on_another_makers_processor(itkcl, mock):
    def machine(name, driver, **variables):
        cpu = device(name, "Intel(R) Corporation", 0x8086, CPU, driver=driver)
        return mock(platform("Intel(R) OpenCL", "Intel(R) Corporation"), cpu, **variables)

    old = "2023.16.6.0.22_223734"
    assert defaults(itkcl, machine("AMD EPYC", old)) == []
    assert "CL_CONFIG_CPU_TARGET_ARCH=core-avx2" in probe("fallback", machine("AMD EPYC", old))
    assert defaults(itkcl, machine("AMD EPYC", old, CL_CONFIG_CPU_TARGET_ARCH="core-avx2")) == [0]
    assert defaults(itkcl, machine("AMD EPYC", "2026.21.3.0")) == [0]
    assert defaults(itkcl, machine("Intel(R) Xeon(R)", old)) == [0]
    assert defaults(itkcl, machine("Intel(R) Xeon(R)", "2024.18.7.0", CL_CONFIG_CPU_TARGET_ARCH="core-avx2")) == []


def test_llvmpipe_is_never_chosen_for_a_user(itkcl, mock):
    env = mock(platform(), device("llvmpipe (LLVM 15.0.6, 256 bits)"), device("Other"))
    assert [each["usable"] for each in itkcl.json("devices", env=env)] == [False, True]
    assert defaults(itkcl, {**env, "ITKCL_DEVICE": "llvmpipe"}) == [0]


def test_a_name_stays_text_in_json(itkcl, mock):
    name = 'A "GPU", \\ \t}'
    assert itkcl.json("devices", env=mock(platform(), device(name + "\udcff")))[0]["name"] == name + "\ufffd"


def test_double_takes_the_devices_own_pragma(mock):
    for extension in ("cl_khr_fp64", "cl_amd_fp64"):
        source = probe("double", mock(platform(), device("a", extensions=extension)))
        assert re.findall(r"#pragma OPENCL EXTENSION (\w+) : enable", source) == [extension]
    said = probe("double", mock(platform(), device("Mali", extensions="cl_khr_fp64_not")))
    assert "double precision (fp64), which Mali cannot provide" in said


def test_a_sub_group_size_becomes_an_attribute_where_there_is_one(mock):
    source = probe("sub-group", mock(platform(), device("a", extensions="cl_intel_required_subgroup_size")))
    assert "kernel __attribute__((intel_reqd_sub_group_size(16))) void k()" in source
    assert "requires the sub-group size 16" in probe("sub-group", mock(platform(), device("a")))


def test_sub_devices_are_retained_and_released(mock):
    assert probe("references", mock(platform(), device("a"))).split() == ["1", "2", "0"]


def test_loading_and_exiting_make_no_opencl_call(mock):
    assert probe("load", mock(platform(), device("a"))) == "driver loaded 0\n"
    assert probe("exit") == ""


def test_a_forked_child_gets_an_exception():
    said = probe("fork")
    assert "forked after its parent had used OpenCL" in said and "child status 0" in said


def test_says_how_to_reach_a_driver_that_the_loader_misses(itkcl, mock, tmp_path):
    shutil.copy(MOCK, tmp_path / "libamdocl64.so")
    (tmp_path / "gone.icd").write_text("libgone.so\n")
    libraries = f"{tmp_path}:{environment().get('LD_LIBRARY_PATH', '')}"
    said = itkcl("devices", env=mock(LD_LIBRARY_PATH=libraries)).stdout
    assert "libamdocl64.so is installed, but no ICD file names it" in said
    assert "names libgone.so, which cannot be loaded" in said
    assert "last slash" not in said
    assert f"export OCL_ICD_VENDORS={tmp_path}/" in itkcl("devices", env=mock(OCL_ICD_VENDORS=tmp_path)).stdout


CLINFO = {
    "name": "DEVICE_NAME",
    "vendor": "DEVICE_VENDOR",
    "vendor_id": "DEVICE_VENDOR_ID",
    "profile": "DEVICE_PROFILE",
    "version": "DEVICE_VERSION",
    "driver_version": "DRIVER_VERSION",
    "compute_units": "DEVICE_MAX_COMPUTE_UNITS",
    "clock_mhz": "DEVICE_MAX_CLOCK_FREQUENCY",
    "address_bits": "DEVICE_ADDRESS_BITS",
    "global_memory_bytes": "DEVICE_GLOBAL_MEM_SIZE",
    "local_memory_bytes": "DEVICE_LOCAL_MEM_SIZE",
    "constant_memory_bytes": "DEVICE_MAX_CONSTANT_BUFFER_SIZE",
    "maximum_allocation_bytes": "DEVICE_MAX_MEM_ALLOC_SIZE",
    "maximum_work_group_size": "DEVICE_MAX_WORK_GROUP_SIZE",
    "maximum_work_item_sizes": "DEVICE_MAX_WORK_ITEM_SIZES",
    "timer_resolution_ns": "DEVICE_PROFILING_TIMER_RESOLUTION",
    "extensions": "DEVICE_EXTENSIONS",
}


def test_agrees_with_clinfo(itkcl):
    listing = subprocess.run(["clinfo", "--raw"], capture_output=True, text=True, check=True).stdout
    theirs = {}
    for tag, key, value in re.findall(r"^\[(\S+/\d+)\] +CL_(\w+) +(.*)$", listing, re.MULTILINE):
        theirs.setdefault(tag, {})[key] = str(int(value, 16)) if re.fullmatch("0x[0-9a-f]+", value) else value
    ours = itkcl.json("devices")
    assert len(ours) == len(theirs) > 0
    for entry, fields in zip(ours, theirs.values(), strict=True):
        for key, name in CLINFO.items():
            value = entry[key] if isinstance(entry[key], list) else str(entry[key]).split()
            assert [str(item) for item in value] == fields[name].split(), key
        for name, width in entry["preferred_vector_widths"].items():
            assert width == int(fields[f"DEVICE_PREFERRED_VECTOR_WIDTH_{name.upper()}"])
        assert f"CL_DEVICE_TYPE_{entry['type'].upper()}" in fields["DEVICE_TYPE"]
        for key in ("name", "vendor", "version", "profile"):
            assert re.search(rf"CL_PLATFORM_{key.upper()} +{re.escape(entry['platform'][key])}", listing)


def lines_without_fp64(file):
    """A kernel's code, less the preprocessor branches that only double reaches."""
    branches = []
    for line in file.read_text().splitlines():
        if line.startswith("#if"):
            branches.append((bool(re.fullmatch(r"#if (HAS_DOUBLE|REAL_SIZE == 8)", line)), "|| !HAS_DOUBLE" in line))
        elif line.startswith("#else"):
            branches[-1] = branches[-1][::-1]
        elif line.startswith("#endif"):
            branches.pop()
        elif not any(needs_double for needs_double, _ in branches):
            yield line.split("//")[0]


def test_kernels_give_each_real_literal_a_type():
    """Without fp64, drivers disagree about a bare 0.5. A literal needs its f, or a cast to the type it is meant for."""
    bare = re.compile(r"(?<![\w.)])(?<!\)-)(\d+\.\d*|\.\d+|\d+(?=e))(e[-+]?\d+)?(?![\w.])")
    files = sorted((Path(__file__).parents[2] / "Modules").glob("**/kernels/*"))
    lines = [(file.name, line) for file in files for line in lines_without_fp64(file)]
    assert files and [line for line in lines if bare.search(line[1])] == []
