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

std::vector<Box> CoverOf(ElementRuns runs)
{
  const auto boxOf = [](const ElementRun & run) { return Box{ run.Start, { run.Length, 1, 1, 1 } }; };
  const auto isInside = [&](const Box & box)
  {
    std::int64_t members = 0;
    for (const ElementRun & run : runs)
    {
      members += boxOf(run).Intersection(box).Pixels();
    }
    return members == box.Pixels();
  };
  // Each run that is not yet covered grows along the other axes. The longest go first, and take the middle.
  std::stable_sort(
    runs.begin(), runs.end(), [](const ElementRun & a, const ElementRun & b) { return a.Length > b.Length; });
  std::vector<Box> cover;
  for (const ElementRun & run : runs)
  {
    Box box = boxOf(run);
    if (std::any_of(cover.begin(), cover.end(), [&](const Box & other) { return other.Contains(box); }))
    {
      continue;
    }
    for (unsigned int side = 2; side < 2 * Axes; ++side)
    {
      const unsigned int axis = side / 2;
      Box layer = box;
      layer.Size[axis] = 1;
      for (layer.Index[axis] = side % 2 == 0 ? box.Index[axis] - 1 : box.End(axis); isInside(layer);
           layer.Index[axis] += side % 2 == 0 ? -1 : 1)
      {
        box = box.Hull(layer);
      }
    }
    cover.push_back(box);
  }
  return cover;
}
} // namespace itk::ocl::detail
