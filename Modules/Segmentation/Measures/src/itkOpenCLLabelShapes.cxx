#include "itkOpenCLLabelShapes.h"

#include "itkMatrix.h"
#include "itkOpenCLChunkedReductions.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLLabelTable.h"
#include "itkOpenCLNumbering.h"
#include "itkSymmetricEigenAnalysis.h"

#include <cmath>
#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** Where the parts of a record begin. */
constexpr int AtCrossings = 6;
constexpr int AtEuler = 13;

std::uint64_t Joined(const cl_uint2 & words)
{
  return std::uint64_t{ words.s[1] } << 32 | words.s[0];
}

cl_uint2 Split64(std::uint64_t sum)
{
  return { { static_cast<cl_uint>(sum), static_cast<cl_uint>(sum >> 32) } };
}

HostArray<ShapeSums> SumTile(
  const Queue & queue, const DeviceImage & labels, const LabelTable & table, const Box & core, const Box & image)
{
  KernelSource source("LabelShapes");
  source.GroupSize = Numbering::GroupSize(queue.Capabilities());
  source.Defines.SetType("LABEL", table.Type()).Set("ENTRIES", queue.Capabilities().LocalMemory >= 8192 ? 128 : 8);
  const Extent block = core.Size[2] > 1 ? Extent{ 32, 32, 8, 1 } : Extent{ 256, 32, 1, 1 };
  const Box grid = GridOf(core, block);
  const OpenCLBuffer records = queue.Allocate(table.Size() * sizeof(ShapeSums));
  queue.Fill(records, cl_uint{ 0 });
  queue.Kernel(source, "sumShapes")(grid.Pixels() * source.GroupSize,
                                    labels,
                                    labels.Size4(),
                                    ToInt4(core.OffsetIn(labels.Region)),
                                    ToInt4(core.Size),
                                    ToInt4(core.OffsetIn(image)),
                                    ToInt4(block),
                                    ToInt4(grid.Size),
                                    table.Upload(queue),
                                    static_cast<cl_int>(table.Size()),
                                    records);
  return { queue, records };
}

/** In three dimensions a direction weighs as much as the part of the sphere that is nearer to it than to the other 12.
 */
double SurfaceOf(const ShapeSums & sums, const ImageInfo & info, unsigned int dimension, double voxel)
{
  constexpr double shares[] = { 0.04577789120476, 0.03698062787608, 0.03519563978232 };
  double surface = 0;
  for (unsigned int axes = 1; axes < 1U << dimension; ++axes)
  {
    double square = 0;
    unsigned int steps = 0;
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      steps += axes >> axis & 1;
      square += (axes >> axis & 1) * info.Spacing[axis] * info.Spacing[axis];
    }
    const double weight = dimension == 2 ? Math::pi / 4 : 8 * shares[steps - 1];
    surface += weight * static_cast<double>(Joined(sums[AtCrossings + axes - 1])) * voxel / std::sqrt(square);
  }
  return surface;
}

/** Along the grid's axes. The products are moved to the pixel nearest the centroid in modular arithmetic, which is
 * exact if the result fits. */
std::optional<Matrix<double, 3, 3>> CovarianceOf(const ShapeSums & sums,
                                                 const LabelMeasure & measure,
                                                 const ImageInfo & info)
{
  const auto count = static_cast<double>(measure.Count);
  const auto longest = static_cast<double>(*std::max_element(measure.Bounds.Size.begin(), measure.Bounds.Size.end()));
  if (count * longest * longest / 4 >= 0x1p63)
  {
    return std::nullopt;
  }
  std::uint64_t centre[3];
  std::int64_t rest[3];
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::int64_t mean = std::llround(static_cast<double>(measure.PositionSums[axis]) / count);
    centre[axis] = measure.Bounds.OffsetIn(info.Largest)[axis] + mean;
    rest[axis] = measure.PositionSums[axis] - mean * static_cast<std::int64_t>(measure.Count);
  }
  Matrix<double, 3, 3> covariance;
  for (unsigned int i = 0, k = 0; i < 3; ++i)
  {
    for (unsigned int j = 0; j <= i; ++j, ++k)
    {
      const auto product = static_cast<std::int64_t>(Joined(sums[k]) - centre[i] * rest[j] - centre[j] * rest[i] -
                                                     measure.Count * centre[i] * centre[j]);
      const double central =
        static_cast<double>(product) - static_cast<double>(rest[i]) * static_cast<double>(rest[j]) / count;
      covariance(i, j) = covariance(j, i) = central / count * info.Spacing[i] * info.Spacing[j];
    }
  }
  return covariance;
}

/** Adds up the sums, by key, that `reduce` gives for each chunk. */
HostArray<ShapeSums> TotalShapes(const Queue & queue,
                                 const std::function<std::map<std::uint64_t, ShapeSums>()> & reduce)
{
  constexpr std::size_t width = 1 + std::tuple_size_v<ShapeSums>;
  const auto ofChunk = [&]
  {
    ChunkedReductions::Words rows{ width };
    for (const auto & [key, sums] : reduce())
    {
      rows.push_back(key);
      std::transform(sums.begin(), sums.end(), std::back_inserter(rows), Joined);
    }
    return rows;
  };
  const ChunkedReductions::Words rows = ChunkedReductions::Total(ChunkedReductions::Kind::Table, ofChunk);
  HostArray<ShapeSums> all(queue, rows.size() / width);
  for (std::size_t row = 0; row < all.Size; ++row)
  {
    std::transform(&rows[row * width + 2], rows.data() + (row + 1) * width + 1, all[row].begin(), Split64);
  }
  return all;
}

double RootOfRatio(double larger, double smaller)
{
  return larger == smaller ? 1 : smaller == 0 ? HUGE_VAL : std::sqrt(larger / smaller);
}
} // namespace

HostArray<ShapeSums> SumShapes(Evaluator & evaluator, const NodePointer & labels, std::size_t count)
{
  const Box & image = labels->Info().Largest;
  HostArray<ShapeSums> all;
  std::map<std::uint64_t, ShapeSums> merged;
  std::mutex mutex;
  const bool isInChunks = ChunkedReductions::Current() != nullptr;
  const auto reduce = [&]
  {
    PassWithNeighbours(
      evaluator,
      { labels },
      [&](std::int64_t pixels, const Capabilities &)
      {
        const std::uint64_t slots = std::min<std::uint64_t>(pixels, count);
        BufferSizes sizes = LabelTable::Temporaries(pixels);
        sizes.insert(sizes.end(), { slots * sizeof(cl_ulong), slots * sizeof(ShapeSums) });
        return sizes;
      },
      [&] { merged.clear(); },
      [&](const Queue & queue, const Box & core, const DeviceImages & images)
      {
        const LabelTable table = LabelTable::Of(queue, images[0]);
        const HostArray<ShapeSums> part = SumTile(queue, images[0], table, core, image);
        if (core == image && !isInChunks)
        {
          all = part;
          return;
        }
        const std::lock_guard lock(mutex);
        for (std::size_t slot = 0; slot < table.Size(); ++slot)
        {
          ShapeSums & sums = merged[table.Keys()[slot]];
          for (std::size_t i = 0; i < sums.size(); ++i)
          {
            sums[i] = Split64(Joined(sums[i]) + Joined(part[slot][i]));
          }
        }
      });
  };
  if (isInChunks)
  {
    return TotalShapes(evaluator.MainQueue(),
                       [&]
                       {
                         reduce();
                         return merged;
                       });
  }
  reduce();
  if (!merged.empty())
  {
    all = { evaluator.MainQueue(), merged.size() };
    std::transform(merged.begin(), merged.end(), all.begin(), [](const auto & entry) { return entry.second; });
  }
  return all;
}

LabelShape::LabelShape(const ShapeSums & sums,
                       const LabelMeasure & measure,
                       const ImageInfo & info,
                       unsigned int dimension)
  : Euler(static_cast<double>(static_cast<std::int64_t>(Joined(sums[AtEuler]))))
{
  const double voxel = info.Spacing[0] * info.Spacing[1] * (dimension == 3 ? info.Spacing[2] : 1);
  const double volume = voxel * static_cast<double>(measure.Count);
  Surface = SurfaceOf(sums, info, dimension, voxel);
  Sphericity =
    (dimension == 2 ? std::sqrt(4 * Math::pi * volume) : std::cbrt(36 * Math::pi * volume * volume)) / Surface;

  auto covariance = CovarianceOf(sums, measure, info);
  if (!covariance)
  {
    return;
  }
  // A missing axis gets the last eigenvalue.
  (*covariance)(2, 2) += dimension == 2 ? 2 * ((*covariance)(0, 0) + (*covariance)(1, 1)) + voxel : 0;
  Vector<double, 3> values;
  Matrix<double, 3, 3> vectors;
  SymmetricEigenAnalysisFixedDimension<3, Matrix<double, 3, 3>, Vector<double, 3>>().ComputeEigenValuesAndVectors(
    *covariance, values, vectors);
  for (unsigned int i = 0; i < dimension; ++i)
  {
    // Rounding leaves a little of the moment across a line or a plane.
    Moments[i] = values[i] > 1e-14 * values[dimension - 1] ? values[i] : 0;
    Triple & direction = Directions[i];
    for (unsigned int row = 0; row < 3; ++row)
    {
      direction[row] = std::inner_product(vectors[i], vectors[i] + 3, info.Direction[row].begin(), 0.0);
    }
    const double largest = *std::max_element(
      direction.begin(), direction.end(), [](double a, double b) { return std::abs(a) < std::abs(b); });
    std::for_each(
      direction.begin(), direction.end(), [&](double & value) { value = (largest < 0 ? -value : value) + 0.0; });
  }
  Elongation = RootOfRatio(Moments[dimension - 1], Moments[dimension - 2]);
  Flatness = RootOfRatio(Moments[1], Moments[0]);
}
} // namespace itk::ocl::detail
