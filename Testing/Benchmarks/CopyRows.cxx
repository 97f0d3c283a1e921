// Two rows of the table that compile quickly, for the test of the benchmark itself.

#include "Benchmark.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"

namespace test
{
namespace
{
const bool copies = ForEachType<float>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLCastImageFilter<I, I>>("Copy");
  });
const bool labels = ForEachType<unsigned char>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLConnectedComponentImageFilter<I, LabelsLike<I>>>("Connected components", "", Input::Mask);
  });
} // namespace
} // namespace test
