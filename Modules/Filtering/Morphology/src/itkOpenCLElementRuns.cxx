#include "itkOpenCLElementRuns.h"

namespace itk::ocl::detail
{
ElementRuns RunsOf(const StructuringElement & element)
{
  const Box window = element.Window();
  const Extent & size = window.Size;
  ElementRuns runs;
  auto member = element.Members.begin();
  for (std::int64_t row = 0; row < size[1] * size[2] * size[3]; ++row)
  {
    bool isInRun = false;
    for (std::int64_t x = window.Index[0]; x < window.End(0); isInRun = *member++, ++x)
    {
      if (*member && isInRun)
      {
        ++runs.back().Length;
      }
      else if (*member)
      {
        runs.push_back({ { x,
                           window.Index[1] + row % size[1],
                           window.Index[2] + row / size[1] % size[2],
                           window.Index[3] + row / size[1] / size[2] },
                         1 });
      }
    }
  }
  return runs;
}
} // namespace itk::ocl::detail
