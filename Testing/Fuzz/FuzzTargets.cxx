#include "FuzzTargets.h"

#include "itkOpenCLBinaryCache.h"
#include "itkOpenCLStep.h"
#include "itkOpenCLText.h"

#include <filesystem>
#include <fstream>

namespace test
{
using namespace itk::ocl::detail;

void FuzzSteps(const std::string & bytes)
{
  ImageInfo image;
  image.Pixel.Type = bytes.size() % 2 == 0 ? ScalarType::Int16 : ScalarType::Float;
  image.Dimension = 3;
  image.Largest.Size = { 9, 8, 7, 1 };
  try
  {
    for (Step & step : ParseSteps(Words(bytes)))
    {
      // The command line reads this from the file that it names.
      step.Parameters.Erase("Transform");
      const OperationPointer operation = step.Create(std::vector(1 + step.ImageNames().size(), image));
      operation->InputBox(0, operation->Output().Largest);
    }
  }
  catch (const itk::OpenCLError & error)
  {
    if (std::string(error.what()).empty() && bytes.find('\0') == std::string::npos)
    {
      throw std::logic_error("An error has no message.");
    }
  }
}

void FuzzCache(const std::string & bytes)
{
  const std::string key = "key";
  const std::string binary = "binary" + bytes.substr(0, 8);
  StoreBinary(key, binary);
  if (LoadBinary(key) != binary)
  {
    throw std::logic_error("An entry does not come back.");
  }
  // The first byte says where the rest goes, and whether the entry ends there.
  const std::filesystem::path entry = std::filesystem::directory_iterator(Environment("ITKCL_CACHE_DIR"))->path();
  const unsigned int first = bytes.empty() ? 1 : static_cast<unsigned char>(bytes.front());
  const std::string rest = bytes.substr(bytes.empty() ? 0 : 1);
  std::fstream(entry, std::ios::binary | std::ios::in | std::ios::out).seekp(first / 2) << rest;
  if (first % 2 == 1)
  {
    std::filesystem::resize_file(entry, first / 2 + rest.size());
  }
  if (LoadBinary(key).value_or(binary) != binary)
  {
    throw std::logic_error("A damaged entry is loaded.");
  }
}
} // namespace test
