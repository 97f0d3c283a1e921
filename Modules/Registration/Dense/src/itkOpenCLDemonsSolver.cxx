#include "itkOpenCLDemonsSolver.h"

#include "itkMath.h"
#include "itkOpenCLAffineMap.h"

#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
using Rows = std::array<Coordinates, Axes>;

/** DemonsGrid.clh's Matrix. */
struct DemonsMatrix
{
  DemonsMatrix(const Rows & rows = {})
    : Entries(rows)
  {
    for (unsigned int i = 0; i < Axes * Axes; ++i)
    {
      IsDiagonal = i / Axes != i % Axes && rows[i / Axes][i % Axes] != 0 ? 0 : IsDiagonal;
    }
  }

  Rows Entries;
  double IsDiagonal = 1;
};

/** DemonsGrid.clh's Mapping. */
struct DemonsMapping
{
  Coordinates Start{};
  Coordinates Origin{};
  DemonsMatrix ToPoint;
  Coordinates SampledOrigin{};
  DemonsMatrix ToIndex;
};

/** DemonsForce.cl's Force. */
struct ForceConstants
{
  DemonsMatrix Direction;
  DemonsMatrix InverseMovingDirection;
  Coordinates Spacing{};
  Coordinates HalfOverSpacing{};
  Coordinates HalfMovingSpacing{};
  double Normalizer = 0;
  double InverseNormalizer = 0;
  double Threshold = 0;
};

/** A structure of doubles as a kernel's structure of `type`. */
template <typename TStructure>
OpenCLArgument AsArgument(const TStructure & structure, ScalarType type)
{
  std::array<double, sizeof(TStructure) / sizeof(double)> wide{};
  std::array<float, wide.size()> narrow{};
  std::copy_n(reinterpret_cast<const char *>(&structure), sizeof(wide), reinterpret_cast<char *>(wide.data()));
  std::transform(wide.begin(), wide.end(), narrow.begin(), [](double value) { return static_cast<float>(value); });
  return type == ScalarType::Double ? OpenCLArgument(wide) : OpenCLArgument(narrow);
}

/** The same voxels, numbered from 0, with `origin` as the origin of space. */
ImageInfo Rebased(ImageInfo grid, const Coordinates & origin)
{
  const Rows steps = AffineMap::IndexToPoint(grid).Matrix;
  for (unsigned int row = 0; row < Axes; ++row)
  {
    grid.Origin[row] -= origin[row];
    for (unsigned int column = 0; column < Axes; ++column)
    {
      grid.Origin[row] += steps[row][column] * static_cast<double>(grid.Largest.Index[column]);
    }
  }
  grid.Largest.Index = {};
  return grid;
}

OpenCLArgument MappingBetween(ImageInfo walked, ImageInfo sampled, ScalarType type)
{
  if (type == ScalarType::Float)
  {
    // A far origin or start index would use up a float's digits.
    const Coordinates corner = Rebased(sampled, {}).Origin;
    walked = Rebased(walked, corner);
    sampled = Rebased(sampled, corner);
  }
  DemonsMapping mapping;
  mapping.Origin = walked.Origin;
  mapping.ToPoint = AffineMap::IndexToPoint(walked).Matrix;
  mapping.SampledOrigin = sampled.Origin;
  mapping.ToIndex = AffineMap::PointToIndex(sampled).Matrix;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    mapping.Start[axis] = static_cast<double>(walked.Largest.Index[axis]);
  }
  return AsArgument(mapping, type);
}

/** The start of a grid as MappingBetween() numbers it. */
cl_int4 MappedStart(const DeviceImage & image, ScalarType type)
{
  return ToInt4(type == ScalarType::Float ? Extent{} : image.Region.Index);
}

ForceConstants ConstantsOf(const DemonsProblem & problem, const DemonsRule & rule)
{
  const unsigned int dimension = problem.Fixed.Dimension;
  ForceConstants force;
  force.Direction = problem.Fixed.Direction;
  if (rule.Gradient == DemonsRule::MappedMoving)
  {
    ImageInfo axes = problem.Moving;
    axes.Spacing.fill(1);
    force.InverseMovingDirection = AffineMap::PointToIndex(axes).Matrix;
  }
  force.Spacing = problem.Fixed.Spacing;
  double squares = 0;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    force.HalfOverSpacing[axis] = 0.5 / force.Spacing[axis];
    force.HalfMovingSpacing[axis] = 0.5 * problem.Moving.Spacing[axis];
    squares += force.Spacing[axis] * force.Spacing[axis];
  }
  const double length = std::max(rule.StepLength, 0.0);
  force.Normalizer =
    problem.Method == DemonsMethod::Thirion ? squares / dimension : squares * (length * length / dimension);
  force.InverseNormalizer = force.Normalizer > 0 ? 1 / force.Normalizer : 0;
  force.Threshold = rule.Threshold;
  return force;
}

template <typename TReal>
DemonsSums Joined(const std::vector<TReal> & totals)
{
  DemonsSums sums;
  for (std::size_t i = 0; i < totals.size(); i += 4)
  {
    sums.SquaredDifferences += totals[i];
    sums.SquaredChanges += totals[i + 1];
    sums.Count += totals[i + 2];
    sums.LargestSquaredLength = std::max<double>(sums.LargestSquaredLength, totals[i + 3]);
  }
  return sums;
}
} // namespace

DemonsSolver::Walk::Walk(const ImageInfo & grid, const Capabilities & caps)
{
  const std::size_t totalsSize = 4 * SizeOf(caps.RealType());
  const std::int64_t length = std::max<std::int64_t>(grid.Largest.Size[caps.IsCpu ? 0 : grid.Dimension - 1], 1);
  // A GPU needs many items, so the coarse levels of a pyramid get short runs.
  Run = static_cast<cl_int>(caps.IsCpu ? 256 : std::clamp<std::int64_t>(grid.Largest.Pixels() >> 19, 1, 64));
  GroupSize = static_cast<std::int64_t>(std::min<std::uint64_t>(
    { caps.IsCpu ? 8U : 128U, caps.MaximumGroupSize, std::max<std::uint64_t>(caps.LocalMemory / 2 / totalsSize, 1) }));
  const std::int64_t groups = DivideUp(grid.Largest.Pixels() / length * DivideUp(length, Run), GroupSize);
  Items = groups * GroupSize;
  TotalsBytes = static_cast<std::size_t>(caps.IsCpu ? Items : groups) * totalsSize;
}

DemonsSolver::DemonsSolver(
  const Queue & queue, const DemonsProblem & problem, DeviceImage fixed, DeviceImage moving, DeviceImage field)
  : m_Queue(queue)
  , m_Problem(problem)
  , m_Walk(problem.Field, queue.Capabilities())
  , m_WorkType(queue.Capabilities().RealType())
  , m_ToMoving(MappingBetween(problem.Fixed, problem.Moving, m_WorkType))
  , m_ToField(MappingBetween(problem.Field, problem.Field, m_WorkType))
  , m_Fixed(std::move(fixed))
  , m_Moving(std::move(moving))
  , m_Field(std::move(field))
  , m_Spare(this->NewField())
{
}

BufferSizes DemonsSolver::Temporaries(const DemonsProblem & problem, const DemonsRule & rule, const Capabilities & caps)
{
  const Box & region = problem.Field.Largest;
  const std::uint64_t field = problem.Field.Pixel.Bytes(region);
  const std::uint64_t totals = Walk(problem.Field, caps).TotalsBytes;
  BufferSizes sizes{ field, totals };
  if (problem.Method == DemonsMethod::Diffeomorphic || rule.UpdateSmoother)
  {
    sizes.push_back(field);
  }

  // These are never held at the same time.
  std::vector<BufferSizes> stages{ { totals } };
  if (problem.Method != DemonsMethod::Thirion)
  {
    stages.push_back({ problem.Moving.Pixel.Bytes(region) });
  }
  for (const OperationPointer & smoother : { rule.FieldSmoother, rule.UpdateSmoother })
  {
    stages.push_back(smoother ? smoother->Temporaries(region, caps) : BufferSizes());
  }
  const auto charge = [](const BufferSizes & stage)
  {
    std::uint64_t bytes = 0;
    for (const std::uint64_t size : stage)
    {
      bytes += Queue::Charge(size);
    }
    return bytes;
  };
  const BufferSizes & largest = *std::max_element(
    stages.begin(), stages.end(), [&](const auto & a, const auto & b) { return charge(a) < charge(b); });
  sizes.insert(sizes.end(), largest.begin(), largest.end());
  return sizes;
}

DemonsSums DemonsSolver::Iterate(const DemonsRule & rule)
{
  const bool composes = m_Problem.Method == DemonsMethod::Diffeomorphic;
  const bool keepsUpdate = composes || rule.UpdateSmoother;
  if (keepsUpdate && m_Third.IsNull())
  {
    m_Third = this->NewField();
  }
  // ITK's plain filter smooths before it updates, and the others after.
  if (m_Problem.Method == DemonsMethod::Thirion)
  {
    this->Smooth(rule.FieldSmoother, m_Field, m_Spare);
  }
  const OpenCLBuffer totals = m_Queue.Allocate(m_Walk.TotalsBytes);
  this->ComputeForce(rule, !keepsUpdate, totals);
  this->Smooth(rule.UpdateSmoother, m_Spare, m_Third);
  if (composes)
  {
    this->ComposeWithUpdate(rule);
  }
  else if (keepsUpdate)
  {
    this->Kernel("DemonsFields", "addField")(m_Field.Scalars(), m_Field, m_Spare, m_Field.Scalars());
  }
  else
  {
    std::swap(m_Field, m_Spare);
  }
  if (m_Problem.Method != DemonsMethod::Thirion)
  {
    this->Smooth(rule.FieldSmoother, m_Field, m_Spare);
  }
  return this->ReadTotals(totals);
}

OpenCLKernel DemonsSolver::Kernel(const std::string & file, const std::string & name, OpenCLDefines defines) const
{
  defines.SetType("FIELD", m_Field.Pixel.Type).SetType("WORK", m_WorkType).Set("DIMENSION", m_Problem.Field.Dimension);
  KernelSource source(file, std::move(defines));
  source.GroupSize = static_cast<std::size_t>(m_Walk.GroupSize);
  return m_Queue.Kernel(source, name);
}

DemonsSums DemonsSolver::ReadTotals(const OpenCLBuffer & totals) const
{
  const std::size_t count = m_Walk.TotalsBytes / SizeOf(m_WorkType);
  return m_WorkType == ScalarType::Double ? Joined(m_Queue.Read<double>(totals, count))
                                          : Joined(m_Queue.Read<float>(totals, count));
}

void DemonsSolver::ComputeForce(const DemonsRule & rule, bool adds, const OpenCLBuffer & totals)
{
  const bool isEsm = m_Problem.Method != DemonsMethod::Thirion;
  OpenCLDefines defines;
  defines.SetType("FIXED", m_Fixed.Pixel.Type).SetType("MOVING", m_Moving.Pixel.Type);
  defines.Set("IS_ESM", isEsm).Set("GRADIENT", static_cast<int>(rule.Gradient));
  defines.Set("LEAST_DENOMINATOR", m_WorkType == ScalarType::Double ? "1e-9" : "1e-9f");
  const cl_int4 size = m_Field.Size4();
  const cl_int4 movingStart = MappedStart(m_Moving, m_WorkType);
  const DeviceImage warped = isEsm ? DeviceImage(m_Queue, m_Moving.Pixel, m_Field.Region) : m_Moving;
  if (isEsm)
  {
    this->Kernel("DemonsForce", "warpMoving", defines)(
      m_Walk.Items, m_Moving, m_Field, warped, size, m_Walk.Run, movingStart, m_Moving.Size4(), m_ToMoving);
  }
  this->Kernel("DemonsForce", "demonsForce", defines)
    .Launch(m_Walk.Items,
            { m_Fixed,
              m_Moving,
              warped,
              m_Field,
              m_Spare,
              totals,
              size,
              m_Walk.Run,
              movingStart,
              m_Moving.Size4(),
              adds,
              m_ToMoving,
              AsArgument(ConstantsOf(m_Problem, rule), m_WorkType) });
}

int DemonsSolver::Squarings(const DemonsRule & rule) const
{
  if (rule.UsesFirstOrderExponential)
  {
    return 0;
  }
  // Enough that no step is longer than a quarter of a voxel.
  if (rule.StepLength > 0)
  {
    return static_cast<int>(std::max(std::ceil(2 + std::log(rule.StepLength) / Math::ln2), 0.0));
  }
  const OpenCLBuffer totals = m_Queue.Allocate(m_Walk.TotalsBytes);
  this->Kernel("DemonsFields", "measureField")(m_Walk.Items, m_Spare, totals, m_Field.Size4(), m_Walk.Run);
  const Coordinates & spacing = m_Problem.Field.Spacing;
  const double finest = *std::min_element(spacing.begin(), spacing.begin() + m_Problem.Field.Dimension);
  const double longest = this->ReadTotals(totals).LargestSquaredLength / (finest * finest);
  const double needed = 2 + 0.5 * std::log(longest) / Math::ln2;
  // An infinite vector stays so however often it is halved.
  return needed >= 0 && std::isfinite(needed) ? static_cast<int>(needed + 1) : 0;
}

void DemonsSolver::ComposeWithUpdate(const DemonsRule & rule)
{
  // The update's exponential comes from scaling and squaring. The last square is needed only at its own voxel, so it
  // never goes to memory.
  const int squarings = this->Squarings(rule);
  const OpenCLKernel kernel = this->Kernel("DemonsFields", "composeFields");
  const int launches = std::max(squarings, 1);
  for (int launch = 0; launch < launches; ++launch)
  {
    const bool isLast = launch + 1 == launches;
    const Scalar scale = Scalar(std::ldexp(1.0, launch == 0 ? -squarings : 0)).CastTo(m_Field.Pixel.Type);
    kernel(m_Walk.Items,
           m_Spare,
           m_Field,
           m_Third,
           scale,
           MappedStart(m_Field, m_WorkType),
           m_Field.Size4(),
           m_Walk.Run,
           squarings > 0,
           isLast,
           m_ToField);
    std::swap(isLast ? m_Field : m_Spare, m_Third);
  }
}

void DemonsSolver::Smooth(const OperationPointer & smoother, DeviceImage & field, DeviceImage & spare) const
{
  if (smoother)
  {
    smoother->Launch(m_Queue, { field }, spare);
    std::swap(field, spare);
  }
}
} // namespace itk::ocl::detail
