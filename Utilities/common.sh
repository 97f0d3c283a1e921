# shellcheck shell=bash
# What the scripts here share: installing what is missing, and configuring the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/itkcl-development
cd "$root" || exit

build_packages=(g++ cmake ninja-build ccache libinsighttoolkit5-dev libfftw3-dev ocl-icd-opencl-dev pocl-opencl-icd
  libcli11-dev libisal-dev libnifti2-dev libtiff-dev libvkfft-dev nlohmann-json3-dev)

# These let ccache work with precompiled headers, and across checkouts.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_PCH_EXTSUM=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# Runs a command, and prints how long it took under a name.
phase() {
  local name=$1 start=$SECONDS
  shift
  "$@"
  echo "Time of $name: $((SECONDS - start)) s"
}

# Installs the packages for the build, and the Debian packages named.
install_packages() {
  local wanted=("${build_packages[@]}" "$@") missing=() package sudo=()
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: ${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq || echo "Some package lists could not be updated; trying with the others." >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Puts the Python tools for tests and linting on the PATH.
use_python_tools() {
  local environment=$cache/venv
  if ! cmp -s Utilities/requirements.txt "$environment/requirements.txt"; then
    python3 -m venv --clear "$environment"
    "$environment/bin/pip" install --quiet --disable-pip-version-check -r Utilities/requirements.txt
    cp Utilities/requirements.txt "$environment/"
  fi
  PATH=$environment/bin:$PATH
}

# Makes an environment of conda-forge's packages in the cache, unless it is there. Fails without micromamba.
fetch_from_conda_forge() {
  local prefix=$cache/$1
  shift
  [[ -d $prefix ]] && return
  command -v micromamba >/dev/null || return
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" || { rm -rf "$prefix" && exit 1; }
}

# Unpacks a source package of Debian's in a folder of the cache. It leaves the system's package lists as they are.
fetch_source() {
  local package=$1 folder=$cache/$2
  [[ -d $folder/source ]] && return
  command -v apt-get >/dev/null || return 0
  rm -rf "$folder" && mkdir -p "$folder/apt/lists/partial"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' | sort -u |
    grep -v -e -security >"$folder/apt/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt")
  "${apt[@]}" update 2>/dev/null || true
  (cd "$folder/apt" && "${apt[@]}" source --download-only "$package" && dpkg-source -x ./*.dsc unpacked >/dev/null)
  mv "$folder/apt/unpacked" "$folder/source"
  rm -rf "$folder/apt"
}
fetch_itk_source() { fetch_source insighttoolkit5 itk; }

# Gives Wine a Windows of its own in the cache, with no desktop, which finds the libraries of Utilities/cross-build.
use_wine() {
  export WINEPREFIX=$cache/windows/wine WINEPATH=$cache/windows/prefix/bin WINEDEBUG=-all
  export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8 DISPLAY=
}

# Containers often have NVIDIA's driver but no ICD file for it, which hides the GPU. This gives the loader one.
reach_nvidia_driver() {
  local vendors=$root/build/vendors library=libnvidia-opencl.so.1
  if [[ -z ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} && $(/sbin/ldconfig -p 2>/dev/null) == *$library* ]] &&
    ! grep -qs "$library" /etc/OpenCL/vendors/*.icd; then
    mkdir -p "$vendors"
    cp /etc/OpenCL/vendors/*.icd "$vendors" 2>/dev/null || true
    echo "$library" >"$vendors/nvidia.icd"
    # The loader of the CUDA toolkit needs the last slash.
    export OCL_ICD_VENDORS=$vendors/
  fi
}

# Configures build/, with these CMake options.
configure() {
  local launcher=()
  command -v ccache >/dev/null && launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  cmake -S . -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING "${launcher[@]}" "$@" >/dev/null
}

jobs=$(getconf _NPROCESSORS_ONLN)
command -v nproc >/dev/null && jobs=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}
