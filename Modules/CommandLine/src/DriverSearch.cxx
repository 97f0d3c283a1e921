#include "DriverSearch.h"

#include "itkOpenCLText.h"
#include "itksys/DynamicLoader.hxx"

#include <filesystem>
#include <fstream>

namespace itkcl
{
namespace
{
using namespace itk::ocl::detail;
namespace fs = std::filesystem;

/** It stays loaded: drivers do not expect to be closed. */
[[maybe_unused]] bool CanLoad(const std::string & library)
{
  return itksys::DynamicLoader::OpenLibrary(library) != nullptr;
}
} // namespace

std::string ExplainMissingGpu()
{
#if defined(_WIN32) || defined(__APPLE__)
  return "No GPU was found among the drivers that the system has registered. Install or update your GPU's driver.\n";
#else
  const std::string named = Environment("OCL_ICD_FILENAMES");
  const std::string chosen = Environment("OCL_ICD_VENDORS");
  const fs::path folder = chosen.empty() ? "/etc/OpenCL/vendors" : chosen;
  std::string text = Text("No GPU was found. Searched:\n  OCL_ICD_FILENAMES: ",
                          named.empty() ? "not set" : named,
                          "\n  ",
                          folder.string(),
                          chosen.empty() ? "" : " (from OCL_ICD_VENDORS)",
                          ":");
  std::string listed;
  std::vector<std::string> fixes;
  std::error_code error;
  for (const auto & entry : fs::directory_iterator(folder, error))
  {
    if (entry.path().extension() == ".icd")
    {
      std::string library;
      std::getline(std::ifstream(entry.path()) >> std::ws, library);
      listed += Text("\n    ", entry.path().filename().string(), " names ", library);
      if (!CanLoad(library))
      {
        fixes.push_back(
          Text(entry.path().string(),
               " names ",
               library,
               ", which cannot be loaded. Install that driver again, or add its folder to LD_LIBRARY_PATH."));
      }
    }
  }
  text += listed.empty() ? " no .icd file" : listed;
  for (const auto & [vendor, library] : { std::pair{ "nvidia", "libnvidia-opencl.so.1" },
                                          std::pair{ "amd", "libamdocl64.so" },
                                          std::pair{ "intel", "libigdrcl.so" } })
  {
    if (listed.find(library) == std::string::npos && CanLoad(library))
    {
      fixes.push_back(
        Text("The driver ",
             library,
             " is installed, but no ICD file names it. Make one:\n    echo ",
             library,
             " | sudo tee ",
             (folder / vendor).string(),
             ".icd\n  Without root, put that file in a folder of your own and set OCL_ICD_VENDORS to FOLDER/."));
    }
  }
  if (!listed.empty() && !chosen.empty() && chosen.back() != '/')
  {
    fixes.push_back(Text("The CUDA toolkit's loader needs a last slash: export OCL_ICD_VENDORS=", chosen, "/"));
  }
  if (fixes.empty())
  {
    fixes.emplace_back(
      "If this machine has a GPU, install its OpenCL driver (on Debian: nvidia-opencl-icd, intel-opencl-icd or "
      "mesa-opencl-icd),\n"
      "  and check that you may open /dev/nvidia* or /dev/dri/render*. To run on the CPU, install pocl-opencl-icd.");
  }
  return Text(text, "\nLikely fix:\n  ", Join(fixes, "\n  "), "\n");
#endif
}
} // namespace itkcl
