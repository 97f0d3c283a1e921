#include "itkOpenCLDeviceTransform.h"

#include "itkMath.h"
#include "itkOpenCLDisplacementRanges.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Per stage, as in Transform.clh. */
constexpr std::size_t StageNumbers = 64;
constexpr std::size_t StageIntegers = 12;

/** The points Centre + sum of t[i] Edges[i], for t in [-1, 1]. A linear map keeps this shape, so the bounds of a tile
 * stay tight through a rotation and its inverse. */
struct Zonotope
{
  Bounds Hull() const
  {
    Bounds bounds{ Centre, Centre };
    for (const Coordinates & edge : Edges)
    {
      for (unsigned int axis = 0; axis < Axes; ++axis)
      {
        bounds.Lower[axis] -= std::abs(edge[axis]);
        bounds.Upper[axis] += std::abs(edge[axis]);
      }
    }
    return bounds;
  }

  void Add(const Bounds & range)
  {
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      Centre[axis] += (range.Lower[axis] + range.Upper[axis]) / 2;
      Edges.emplace_back()[axis] = (range.Upper[axis] - range.Lower[axis]) / 2;
    }
  }

  /** The image, widened by more than float arithmetic can be off. */
  Zonotope Through(const AffineMap & map) const
  {
    constexpr double roundings = 16;
    Zonotope image{ map(Centre), {} };
    std::transform(Edges.begin(), Edges.end(), std::back_inserter(image.Edges), [&](auto & e) { return map.Turn(e); });
    const Bounds hull = this->Hull();
    Bounds slack;
    for (unsigned int row = 0; row < Axes; ++row)
    {
      double magnitude = std::abs(map.Offset[row]);
      for (unsigned int column = 0; column < Axes; ++column)
      {
        magnitude += std::abs(map.Matrix[row][column]) *
                     (std::max(-hull.Lower[column], hull.Upper[column]) + std::abs(map.Before[column]));
      }
      slack.Upper[row] = roundings * std::numeric_limits<float>::epsilon() * magnitude;
      slack.Lower[row] = -slack.Upper[row];
    }
    image.Add(slack);
    return image;
  }

  Coordinates Centre{};
  std::vector<Coordinates> Edges;
};

/** Never fewer than one point's support, so that a kernel may clamp the support into them. */
Box NodesFor(const TransformStage & stage, const Bounds & indices)
{
  const Box & all = stage.Grid.Largest;
  const std::int64_t order = stage.SplineOrder();
  Box nodes = indices.Pixels(all, order / 2, order / 2 + 1);
  for (unsigned int axis = 0; axis < stage.Grid.Dimension; ++axis)
  {
    nodes.Size[axis] = std::max(nodes.Size[axis], order + 1);
    nodes.Index[axis] = std::min(nodes.Index[axis], all.End(axis) - nodes.Size[axis]);
  }
  return nodes;
}

/** Four rows: the least index inside, the least beyond that, and from where on indices are replaced, and by what. */
template <typename TPoint>
void AppendDomain(const TransformStage & stage, std::vector<double> & numbers)
{
  const double margin = (static_cast<double>(stage.SplineOrder()) - 1) / 2;
  std::array<Coordinates, 4> rows{};
  for (unsigned int axis = 0; axis < stage.Grid.Dimension; ++axis)
  {
    const auto face = static_cast<TPoint>(static_cast<double>(stage.Grid.Largest.End(axis) - 1) - margin);
    // ITK moves an index within four units in the last place of the face to six below it.
    const auto moved = [&](int units) { return stage.IncludesUpperFaces ? Math::FloatAddULP(face, units) : face; };
    rows[0][axis] = static_cast<double>(stage.Grid.Largest.Index[axis]) + margin;
    rows[1][axis] = moved(5);
    rows[2][axis] = moved(-4);
    rows[3][axis] = moved(-6);
  }
  for (const Coordinates & row : rows)
  {
    numbers.insert(numbers.end(), row.begin(), row.end());
  }
}

/** Where some of a grid's nodes lie in its values, counted in values of `size` bytes. */
Block BlockOf(const ImageInfo & grid, const Box & nodes, std::size_t size)
{
  const Extent start = nodes.OffsetIn(grid.Largest);
  Block block;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const auto pitch = size * grid.Pixel.Components * static_cast<std::size_t>(Product(grid.Largest.Size, 0, axis));
    block.Offset += pitch * static_cast<std::size_t>(start[axis]);
    block.Count[axis] = static_cast<std::size_t>(nodes.Size[axis]) * (axis == 0 ? pitch : 1);
    block.Pitch[axis] = axis == 0 ? 1 : pitch;
  }
  return block;
}

template <typename TPoint>
OpenCLBuffer Concatenated(const Queue & queue,
                          const std::vector<TransformStage> & stages,
                          const std::vector<Box> & nodes)
{
  std::vector<TPoint> all;
  for (std::size_t i = 0; i < stages.size(); ++i)
  {
    const Block block = BlockOf(stages[i].Grid, nodes[i], 1);
    for (std::size_t row = 0; !nodes[i].IsEmpty() && row < block.Bytes() / block.Count[0]; ++row)
    {
      const std::size_t plane = row / block.Count[1];
      const std::size_t first = block.Offset + row % block.Count[1] * block.Pitch[1] +
                                plane % block.Count[2] * block.Pitch[2] + plane / block.Count[2] * block.Pitch[3];
      const auto append = [&](const auto * values) { all.insert(all.end(), values, values + block.Count[0]); };
      if (stages[i].Grid.Pixel.Type == ScalarType::Double)
      {
        append(static_cast<const double *>(stages[i].Values.get()) + first);
      }
      else
      {
        append(static_cast<const float *>(stages[i].Values.get()) + first);
      }
    }
  }
  return queue.Table(all);
}
} // namespace

DeviceTransform::DeviceTransform(unsigned int dimension)
  : m_InputDimension(dimension)
  , m_OutputDimension(dimension)
{
}

std::optional<AffineMap> DeviceTransform::AsAffine() const
{
  AffineMap whole;
  for (const TransformStage & stage : m_Stages)
  {
    if (stage.Type != TransformStage::Linear)
    {
      return std::nullopt;
    }
    whole = whole.Then(stage.Map);
  }
  return whole;
}

DeviceTransform::Reach DeviceTransform::Follow(const ImageInfo & source,
                                               const Box & box,
                                               const ImageInfo & target) const
{
  Bounds indices;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    indices.Lower[axis] = static_cast<double>(box.Index[axis]);
    indices.Upper[axis] = static_cast<double>(box.End(axis) - 1);
  }
  Zonotope points;
  points.Add(indices);
  points = points.Through(AffineMap::IndexToPoint(source));
  Reach reach;
  for (const TransformStage & stage : m_Stages)
  {
    const bool hasGrid = stage.Type != TransformStage::Linear;
    reach.Nodes.push_back(hasGrid ? NodesFor(stage, points.Through(stage.PointToGrid).Hull()) : Box());
    points = points.Through(stage.Map);
    if (hasGrid)
    {
      // The weights are not negative and sum to one, so a displacement lies between its nodes' values.
      points.Add(stage.Ranges->Over(reach.Nodes.back()));
    }
  }
  reach.Indices = points.Through(AffineMap::PointToIndex(target)).Hull();
  return reach;
}

std::optional<Bounds> DeviceTransform::FollowBack(const ImageInfo & source, const ImageInfo & target) const
{
  Bounds edges;
  for (unsigned int axis = 0; axis < target.Dimension; ++axis)
  {
    edges.Lower[axis] = static_cast<double>(target.Largest.Index[axis]) - 0.5;
    edges.Upper[axis] = static_cast<double>(target.Largest.End(axis)) - 0.5;
  }
  Zonotope points;
  points.Add(edges);
  points = points.Through(AffineMap::IndexToPoint(target));
  for (auto stage = m_Stages.rbegin(); stage != m_Stages.rend(); ++stage)
  {
    const std::optional<AffineMap> inverse = stage->Map.Inverse();
    if (!inverse)
    {
      return std::nullopt;
    }
    if (stage->Type != TransformStage::Linear)
    {
      const Bounds range = stage->Ranges->Over(stage->Grid.Largest);
      Bounds back;
      std::transform(range.Upper.begin(), range.Upper.end(), back.Lower.begin(), std::negate<>());
      std::transform(range.Lower.begin(), range.Lower.end(), back.Upper.begin(), std::negate<>());
      points.Add(back);
    }
    points = points.Through(*inverse);
  }
  return points.Through(AffineMap::PointToIndex(source)).Hull();
}

TransformPrecision DeviceTransform::Precision(const Capabilities & caps) const
{
  return { caps.RealType(), caps.HasDouble ? m_ValueType : ScalarType::Float };
}

void DeviceTransform::AddDefines(OpenCLDefines & defines, TransformPrecision precision) const
{
  unsigned int kinds = 1U << TransformStage::Linear;
  for (const TransformStage & stage : m_Stages)
  {
    kinds |= 1U << stage.Type;
  }
  defines.SetType("GEOMETRY", precision.Geometry).SetType("POINT", precision.Point);
  defines.Set("DIMENSION", std::max(m_InputDimension, m_OutputDimension)).Set("TRANSFORM_KINDS", kinds);
}

std::vector<Box> DeviceTransform::AllNodes() const
{
  std::vector<Box> nodes(m_Stages.size());
  std::transform(m_Stages.begin(), m_Stages.end(), nodes.begin(), [](auto & stage) { return stage.Grid.Largest; });
  return nodes;
}

BufferSizes DeviceTransform::Sizes(TransformPrecision precision, std::vector<Box> nodes) const
{
  nodes = nodes.empty() ? this->AllNodes() : nodes;
  std::uint64_t coefficients = 0;
  for (const Box & part : nodes)
  {
    coefficients += PixelFormat{ precision.Point, m_InputDimension }.Bytes(part);
  }
  return { m_Stages.size() * StageNumbers * SizeOf(precision.Geometry),
           (1 + m_Stages.size() * StageIntegers) * sizeof(cl_int),
           coefficients };
}

TransformBuffers DeviceTransform::Upload(const Queue & queue,
                                         TransformPrecision precision,
                                         std::vector<Box> nodes) const
{
  nodes = nodes.empty() ? this->AllNodes() : nodes;
  const bool inDouble = precision.Point == ScalarType::Double;
  std::vector<double> numbers;
  std::vector<cl_int> layout{ static_cast<cl_int>(m_Stages.size()) };
  std::vector<std::size_t> grids;
  std::int64_t firstNode = 0;
  for (std::size_t i = 0; i < m_Stages.size(); ++i)
  {
    const TransformStage & stage = m_Stages[i];
    stage.Map.AppendTo(numbers);
    stage.PointToGrid.AppendTo(numbers);
    (inDouble ? AppendDomain<double> : AppendDomain<float>)(stage, numbers);
    const bool hasMap =
      stage.Map.Matrix != AffineMap().Matrix || stage.Map.Before != Coordinates{} || stage.Map.Offset != Coordinates{};
    for (const Extent & row : { Extent{ stage.Type, hasMap ? 1 : 0, firstNode, 0 }, nodes[i].Index, nodes[i].Size })
    {
      layout.insert(layout.end(), row.begin(), row.end());
    }
    firstNode += nodes[i].Pixels();
    if (stage.Type != TransformStage::Linear)
    {
      grids.push_back(i);
    }
  }
  if (firstNode > std::numeric_limits<cl_int>::max())
  {
    throw OpenCLOutOfMemoryError("The transform has more than 2^31 nodes, which is too many for one tile.");
  }

  TransformBuffers buffers{ queue.RealTable(numbers, precision.Geometry), queue.Table(layout), {} };
  const TransformStage * only = grids.size() == 1 ? &m_Stages[grids.front()] : nullptr;
  if (only != nullptr && !m_Adopted.IsNull() && !inDouble && nodes == this->AllNodes())
  {
    buffers.Coefficients = m_Adopted;
  }
  else if (only != nullptr && only->SplineOrder() == 0 && only->Grid.Pixel.Type == precision.Point)
  {
    // A field is as large as an image, so it goes up from where it lies.
    buffers.Coefficients =
      queue.Upload(only->Values.get(), BlockOf(only->Grid, nodes[grids.front()], SizeOf(precision.Point)));
  }
  else
  {
    buffers.Coefficients = (inDouble ? Concatenated<double> : Concatenated<float>)(queue, m_Stages, nodes);
  }
  return buffers;
}

void RequireVectorPerPixel(const Operation & operation,
                           const char * name,
                           const ImageInfo & field,
                           unsigned int dimension)
{
  if (field.Dimension != dimension || field.Pixel.Components != dimension)
  {
    operation.Reject(Text(name,
                          " has ",
                          field.Dimension,
                          " dimensions and ",
                          field.Pixel.Components,
                          " components per pixel, but a displacement field here needs ",
                          dimension,
                          " of both."));
  }
}
} // namespace itk::ocl::detail
