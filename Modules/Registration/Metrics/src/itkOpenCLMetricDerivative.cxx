#include "itkOpenCLMetricDerivative.h"

#include "itkCompositeTransform.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** A linear transform's Jacobian is affine in the point, so ITK's own at a few points gives it everywhere. `sums` are
 * those of sumPulls. */
template <typename TValue, unsigned int VDimension>
std::vector<double> ByParameters(const TransformBaseTemplate<TValue> & any,
                                 const Coordinates & centre,
                                 const std::vector<double> & sums)
{
  using Typed = Transform<TValue, VDimension, VDimension>;
  typename Typed::InputPointType middle;
  std::transform(centre.begin(), centre.begin() + VDimension, middle.Begin(), [](double x) { return TValue(x); });
  typename Typed::JacobianType atMiddle;
  static_cast<const Typed &>(any).ComputeJacobianWithRespectToParameters(middle, atMiddle);

  // Far enough that the difference keeps its digits.
  const double arm = 1024 * (1 + middle.GetVectorFromOrigin().GetNorm());
  std::vector<double> derivative(any.GetNumberOfParameters());
  for (unsigned int column = 0; column < VDimension; ++column)
  {
    auto beside = middle;
    beside[column] += static_cast<TValue>(arm);
    typename Typed::JacobianType atBeside;
    static_cast<const Typed &>(any).ComputeJacobianWithRespectToParameters(beside, atBeside);
    for (unsigned int parameter = 0; parameter < derivative.size(); ++parameter)
    {
      derivative[parameter] += sums[column] * atMiddle(column, parameter);
      for (unsigned int row = 0; row < VDimension; ++row)
      {
        derivative[parameter] +=
          sums[(column + 1) * VDimension + row] * (atBeside(row, parameter) - atMiddle(row, parameter)) / arm;
      }
    }
  }
  return derivative;
}

/** A composite's part that is applied first, if that alone is optimised. Otherwise it is the transform itself. */
template <typename TValue, unsigned int VDimension>
const TransformBaseTemplate<TValue> & LeadingPart(const TransformBaseTemplate<TValue> & any)
{
  const auto * whole = dynamic_cast<const CompositeTransform<TValue, VDimension> *>(&any);
  if (whole == nullptr || whole->IsTransformQueueEmpty())
  {
    return any;
  }
  const auto & flags = whole->GetTransformsToOptimizeFlags();
  return flags.back() && std::count(flags.begin(), flags.end(), true) == 1
           ? LeadingPart<TValue, VDimension>(*whole->GetBackTransform())
           : any;
}

AffineMap Chained(const TransformStage * first, const TransformStage * end)
{
  return std::accumulate(
    first, end, AffineMap(), [](const AffineMap & map, const TransformStage & stage) { return map.Then(stage.Map); });
}

} // namespace

template <typename TValue>
std::vector<double> MetricDerivative::Sum(const TransformBaseTemplate<TValue> & transform,
                                          const MetricSampler::Mapping & mapping,
                                          const PointValues & moving,
                                          const MetricSampler::Arguments & pulls)
{
  const unsigned int dimension = m_Sampler.Dimension();
  const auto & stages = mapping.Transform.Stages();
  if (std::any_of(
        stages.begin(), stages.end(), [](const auto & stage) { return stage.Type >= TransformStage::LinearField; }))
  {
    const auto & part = (dimension == 2   ? LeadingPart<TValue, 2>
                         : dimension == 3 ? LeadingPart<TValue, 3>
                                          : LeadingPart<TValue, 4>)(transform);
    const DeviceTransform own(part);
    this->PullBack(mapping, own.Stages().size(), moving);
    if (part.GetTransformCategory() == TransformBaseTemplateEnums::TransformCategory::DisplacementField &&
        own.Stages().size() == 1 &&
        static_cast<std::int64_t>(part.GetNumberOfParameters()) ==
          m_Sampler.Points().Lattice.Largest.Pixels() * dimension)
    {
      return this->SumField(pulls);
    }
    if (own.Stages().size() < stages.size())
    {
      return this->Sum(part, m_Sampler.Prepare(own), moving, pulls);
    }
  }
  const auto hasGrid = [](const TransformStage & stage) { return stage.Type != TransformStage::Linear; };
  const auto grid = std::find_if(stages.begin(), stages.end(), hasGrid);
  if (grid == stages.end())
  {
    const std::vector<double> sums =
      m_Sampler.Sum(m_Sampler.Source("MetricSums", m_Fixed, m_Moving),
                    "sumPulls",
                    dimension * (dimension + 1),
                    Joined({ m_Sampler.PointArguments(), { m_Sampler.CentreArgument() }, pulls }));
    const auto convert = dimension == 2   ? ByParameters<TValue, 2>
                         : dimension == 3 ? ByParameters<TValue, 3>
                                          : ByParameters<TValue, 4>;
    return convert(transform, m_Sampler.Centre(), sums);
  }
  if (grid->SplineOrder() == 0 || std::any_of(grid + 1, stages.end(), hasGrid) ||
      static_cast<std::int64_t>(transform.GetNumberOfParameters()) != grid->Grid.Largest.Pixels() * dimension)
  {
    throw OpenCLUnsupportedError(
      "There is no device path for the derivative of a moving transform in which a B-spline is not the one part that "
      "is optimised, or a displacement field comes before that part.");
  }
  return this->SumSpline(mapping, grid - stages.begin(), pulls);
}

template std::vector<double> MetricDerivative::Sum(const TransformBaseTemplate<float> &,
                                                   const MetricSampler::Mapping &,
                                                   const PointValues &,
                                                   const MetricSampler::Arguments &);
template std::vector<double> MetricDerivative::Sum(const TransformBaseTemplate<double> &,
                                                   const MetricSampler::Mapping &,
                                                   const PointValues &,
                                                   const MetricSampler::Arguments &);

void MetricDerivative::PullBack(const MetricSampler::Mapping & mapping,
                                std::size_t first,
                                const PointValues & moving) const
{
  const auto & stages = mapping.Transform.Stages();
  if (first == stages.size())
  {
    return;
  }
  if (std::any_of(&stages[first], &stages.back() + 1, [](const auto & stage) { return stage.SplineOrder() > 0; }))
  {
    throw OpenCLUnsupportedError(
      "There is no device path for the derivative through a B-spline that is not optimised.");
  }
  KernelSource source = m_Sampler.Source("MetricField", m_Fixed, m_Moving);
  mapping.Transform.AddDefines(source.Defines, m_Sampler.Precision());
  source.Defines.SetType(
    "FIELD", mapping.Displacements.IsNull() ? m_Sampler.Precision().Geometry : mapping.Displacements.Pixel.Type);
  const TransformBuffers & buffers = mapping.Buffers;
  m_Sampler.Lane()
    .Kernel(source, "pullBack")
    .Launch(
      m_Sampler.Count(),
      Joined({ m_Sampler.PointArguments(),
               { m_Sampler.Count(), mapping.Displacements, buffers.Numbers, buffers.Layout, buffers.Coefficients },
               { static_cast<cl_int>(first), moving.Counts, moving.Gradients } }));
}

void MetricDerivative::WriteForces(const MetricSampler::Arguments & pulls,
                                   const Coordinates & scales,
                                   const DeviceImage & forces)
{
  const Queue & queue = m_Sampler.Lane();
  if (m_ToLattice.IsNull())
  {
    std::vector<double> map;
    AffineMap::PointToIndex(m_Sampler.Points().Lattice).AppendTo(map);
    m_ToLattice = queue.RealTable(map, m_Sampler.Precision().Geometry);
  }
  KernelSource source = m_Sampler.Source("MetricField", m_Fixed, m_Moving);
  source.Defines.SetType("FIELD", forces.Pixel.Type);
  queue.Kernel(source, "pullField")
    .Launch(VoxelItems(queue, forces.Region),
            Joined({ { forces.Size4() }, pulls, { m_ToLattice, m_Sampler.Real4(scales), forces } }));
}

std::vector<double> MetricDerivative::SumField(const MetricSampler::Arguments & pulls)
{
  const MetricPoints & points = m_Sampler.Points();
  const unsigned int dimension = m_Sampler.Dimension();
  const DeviceImage forces(m_Sampler.Lane(),
                           { m_Sampler.Precision().Geometry, dimension },
                           points.List.empty() ? points.Lattice.Largest : Box{ {}, { m_Sampler.Count(), 1, 1, 1 } });
  this->WriteForces(pulls, { 1, 1, 1, 1 }, forces);
  std::vector<double> ofPoints = m_Sampler.ReadReals(forces);
  if (points.List.empty())
  {
    return ofPoints;
  }
  const std::vector<std::int64_t> nodes = points.NearestPixels();
  std::vector<double> ofNodes(points.Lattice.Largest.Pixels() * dimension);
  for (std::size_t point = 0; point < nodes.size(); ++point)
  {
    for (unsigned int axis = 0; axis < dimension && nodes[point] >= 0; ++axis)
    {
      ofNodes[nodes[point] * dimension + axis] += ofPoints[point * dimension + axis];
    }
  }
  return ofNodes;
}

void MetricDerivative::SortList(Cells & cells) const
{
  const auto & points = m_Sampler.Points().List;
  std::vector<cl_int> homes(points.size());
  std::vector<cl_int> starts(Product(cells.Size, 0, Axes) + 1);
  for (std::size_t i = 0; i < points.size(); ++i)
  {
    const Coordinates index = cells.PointToGrid({ points[i][0], points[i][1], points[i][2], points[i][3] });
    for (unsigned int axis = 0; axis < m_Sampler.Dimension(); ++axis)
    {
      const double cell = std::fmin(std::fmax(index[axis], 0), static_cast<double>(cells.Size[axis] - 1));
      homes[i] += static_cast<cl_int>(static_cast<std::int64_t>(cell) * Product(cells.Size, 0, axis));
    }
    ++starts[homes[i] + 1];
  }
  cells.Candidates = *std::max_element(starts.begin(), starts.end());
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  cells.Starts = m_Sampler.Lane().Table(starts);
  std::vector<cl_int> sorted(points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
  {
    sorted[starts[homes[i]]++] = static_cast<cl_int>(i);
  }
  cells.Sorted = m_Sampler.Lane().Table(sorted);
}

void MetricDerivative::FindReach(Cells & cells) const
{
  constexpr double roundingSlack = 0.05;
  const MetricPoints & points = m_Sampler.Points();
  AffineMap toMiddle;
  std::fill_n(toMiddle.Offset.begin(), m_Sampler.Dimension(), 0.5);
  const std::optional<AffineMap> toPoint = cells.PointToGrid.Inverse();
  if (!toPoint)
  {
    throw OpenCLUnsupportedError("There is no device path for a B-spline after a transform that has no inverse.");
  }
  AffineMap map = toMiddle.Then(*toPoint).Then(AffineMap::PointToIndex(points.Lattice));
  Coordinates halves{};
  cells.Candidates = 1;
  for (unsigned int row = 0; row < m_Sampler.Dimension(); ++row)
  {
    map.Offset[row] -= static_cast<double>(points.Lattice.Largest.Index[row]);
    halves[row] = (points.IsJittered ? 0.5 : 0) + roundingSlack;
    for (const double entry : map.Matrix[row])
    {
      halves[row] += std::abs(entry) / 2;
    }
    cells.Candidates *= std::min(2 * halves[row], static_cast<double>(points.Lattice.Largest.Size[row]));
  }
  std::vector<double> table;
  map.AppendTo(table);
  table.insert(table.end(), halves.begin(), halves.end());
  cells.Reach = m_Sampler.Lane().RealTable(table, m_Sampler.Precision().Geometry);
}

std::vector<double> MetricDerivative::SumSpline(const MetricSampler::Mapping & mapping,
                                                std::size_t spline,
                                                const MetricSampler::Arguments & pulls)
{
  const unsigned int dimension = m_Sampler.Dimension();
  const auto & stages = mapping.Transform.Stages();
  const Box & nodes = stages[spline].Grid.Largest;
  const unsigned int order = stages[spline].SplineOrder();

  // In this map's coordinates, cell k reaches from k to k + 1.
  Cells cells{ Chained(stages.data(), &stages[spline]).Then(stages[spline].PointToGrid), nodes.Size, order };
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    cells.Size[axis] -= order;
    cells.PointToGrid.Offset[axis] -= static_cast<double>(nodes.Index[axis]) + (order - 1.0) / 2;
  }
  const auto key = [](const Cells & c)
  { return std::tie(c.Size, c.Order, c.PointToGrid.Matrix, c.PointToGrid.Offset); };
  if (key(cells) != key(m_Cells))
  {
    m_Sampler.Points().List.empty() ? this->FindReach(cells) : this->SortList(cells);
    m_Cells = cells;
  }

  const Queue & queue = m_Sampler.Lane();
  const bool isCpu = queue.Capabilities().IsCpu;
  const unsigned int ownAxes = std::min(dimension, isCpu ? 3U : 2U);
  const auto nodesAlong = [&](unsigned int axes) { return std::llround(std::pow(order + 1, axes)); };
  const std::int64_t count = Product(cells.Size, 0, Axes);
  // Parts give a device enough items when cells are few. Their sums take memory, which limits them when cells are many.
  const std::int64_t mostParts = std::clamp<std::int64_t>((isCpu ? 1024 : 65536) / count, 1, 2048);
  const std::int64_t parts =
    std::clamp<std::int64_t>(std::llround(m_Cells.Candidates / (isCpu ? 1024 : 16)), 1, mostParts);
  const std::size_t real = SizeOf(m_Sampler.Precision().Geometry);
  const OpenCLBuffer partials = queue.Allocate(count * parts * nodesAlong(dimension) * 4 * real);
  const OpenCLBuffer sums = queue.Allocate(nodes.Pixels() * dimension * real);

  KernelSource source = m_Sampler.Source("MetricSpline", m_Fixed, m_Moving);
  source.Defines.Set("ORDER", order).Set("OWN_AXES", ownAxes);
  source.GroupSize = isCpu ? 1 : std::min<std::size_t>(64, queue.Capabilities().MaximumGroupSize);
  const MetricSampler::Arguments layout{ ToInt4(cells.Size), static_cast<cl_int>(parts), partials };
  const TransformBuffers & buffers = mapping.Buffers;
  queue.Kernel(source, "sumCells")
    .Launch(count * parts * nodesAlong(dimension - ownAxes),
            Joined({ m_Sampler.PointArguments(),
                     { buffers.Numbers, buffers.Layout, buffers.Coefficients, static_cast<cl_int>(spline) },
                     pulls,
                     { m_Cells.Sorted, m_Cells.Starts, m_Cells.Reach },
                     layout }));
  if (parts > 1)
  {
    queue.Kernel(source, "sumParts").Launch(count * nodesAlong(dimension), layout);
  }
  queue.Kernel(source, "gatherNodes").Launch(nodes.Pixels(), Joined({ layout, { ToInt4(nodes.Size), sums } }));

  // The linear stages that follow turn every node's displacement alike.
  const std::vector<double> turned = m_Sampler.ReadReals(sums);
  const AffineMap after = Chained(stages.data() + spline + 1, stages.data() + stages.size());
  const auto length = static_cast<std::size_t>(nodes.Pixels());
  std::vector<double> derivative(turned.size());
  for (unsigned int column = 0; column < dimension; ++column)
  {
    for (unsigned int row = 0; row < dimension; ++row)
    {
      for (std::size_t node = 0; node < length; ++node)
      {
        derivative[column * length + node] += after.Matrix[row][column] * turned[row * length + node];
      }
    }
  }
  return derivative;
}
} // namespace itk::ocl::detail
