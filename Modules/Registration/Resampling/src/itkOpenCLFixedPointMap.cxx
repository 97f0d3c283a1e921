#include "itkOpenCLFixedPointMap.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Each of these adds a rounding to an index. */
double StepsAcross(const Box & box)
{
  return static_cast<double>(box.Size[0] + box.Size[1] + box.Size[2] + box.Size[3]);
}

/** No coordinate of a pixel's point is larger, nor any term of it. */
double PhysicalReach(const ImageInfo & image)
{
  double reach = 0;
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    const auto pixels = static_cast<double>(std::abs(image.Largest.Index[axis]) + image.Largest.Size[axis]);
    reach += std::abs(image.Origin[axis]) + pixels * image.Spacing[axis];
  }
  return reach;
}
} // namespace

std::optional<FixedPointMap> FixedPointMap::Of(const GridMapping & mapping,
                                               const ImageInfo & output,
                                               const ImageInfo & input)
{
  constexpr double mostSteps = 1 << (FractionBits - 22);
  constexpr double farthest = 1 << (60 - FractionBits);
  const std::optional<AffineMap> map = mapping.AsAffine();
  if (!map || StepsAcross(output.Largest) > mostSteps)
  {
    return std::nullopt;
  }
  const Bounds reach = mapping.IndicesOf(output.Largest);
  bool fits = true;
  for (unsigned int axis = 0; fits && axis < Axes; ++axis)
  {
    fits = -reach.Lower[axis] < farthest && reach.Upper[axis] < farthest &&
           static_cast<double>(std::max(-input.Largest.Index[axis], input.Largest.End(axis))) < farthest;
  }
  return fits ? std::optional(FixedPointMap(*map, output, input)) : std::nullopt;
}

FixedPointMap::FixedPointMap(const AffineMap & map, const ImageInfo & output, const ImageInfo & input)
  : m_Map(map)
  , m_Whole(output.Largest)
{
  std::copy(m_Whole.Index.begin(), m_Whole.Index.end(), m_Corner.begin());
  m_Corner = m_Map(m_Corner);

  // ITK goes through physical space, with some dozens of roundings in double.
  const double finest = *std::min_element(input.Spacing.begin(), input.Spacing.begin() + input.Dimension);
  m_Drift = std::ldexp(StepsAcross(m_Whole), -FractionBits - 1) +
            0x1p-46 * (PhysicalReach(output) + PhysicalReach(input)) / finest;
}

bool FixedPointMap::IsSimple() const
{
  const auto isSimple = [](double value) { return std::abs(std::remainder(24 * value, 1)) < 1e-6; };
  const auto areSimple = [&](const Coordinates & row) { return std::all_of(row.begin(), row.end(), isSimple); };
  return areSimple(m_Corner) && std::all_of(m_Map.Matrix.begin(), m_Map.Matrix.end(), areSimple);
}

KernelArguments FixedPointMap::Arguments(const Box & part, const Box & samples, double bias) const
{
  const auto fixed = [](double value) { return std::llround(std::ldexp(value, FractionBits)); };
  const Extent skipped = part.OffsetIn(m_Whole);
  cl_long4 origin;
  std::array<cl_long4, Axes> steps{};
  for (unsigned int row = 0; row < Axes; ++row)
  {
    origin.s[row] = fixed(m_Corner[row]) - fixed(static_cast<double>(samples.Index[row])) + fixed(bias);
    for (unsigned int column = 0; column < Axes; ++column)
    {
      steps[column].s[row] = m_Whole.Size[column] > 1 ? fixed(m_Map.Matrix[row][column]) : 0;
      origin.s[row] += steps[column].s[row] * skipped[column];
    }
  }
  return { origin, steps[0], steps[1], steps[2], steps[3] };
}
} // namespace itk::ocl::detail
