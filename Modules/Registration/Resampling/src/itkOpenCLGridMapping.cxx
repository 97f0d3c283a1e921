#include "itkOpenCLGridMapping.h"

#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{

std::uint64_t RowsOf(const Box & part)
{
  return static_cast<std::uint64_t>(Product(part.Size, 1, Axes));
}
} // namespace

DeviceTransform TransformOf(const Call & call, unsigned int dimension)
{
  const Settings & parameters = call.Parameters;
  if (parameters.Has("DeviceTransform"))
  {
    return parameters.Object<DeviceTransform>("DeviceTransform");
  }
  return parameters.Has("Transform") ? DeviceTransform(*parameters.Object<TransformBase::ConstPointer>("Transform"))
                                     : DeviceTransform(dimension);
}

GridMapping::GridMapping(const Call & call, const ImageInfo & output, const ImageInfo & input)
  : m_Output(output)
  , m_Input(input)
  , m_Transform(TransformOf(call, output.Dimension))
{
  if (m_Transform.InputDimension() != output.Dimension || m_Transform.OutputDimension() != input.Dimension)
  {
    const bool isFlat = m_Transform.InputDimension() == m_Transform.OutputDimension();
    throw OpenCLArgumentError(Text(call.Name,
                                   ": the Transform has ",
                                   isFlat ? "" : Text(m_Transform.InputDimension(), " and "),
                                   m_Transform.OutputDimension(),
                                   " dimensions, but the image has ",
                                   input.Dimension,
                                   "."));
  }
  if (!m_Transform.UnsupportedSetting().empty())
  {
    throw OpenCLUnsupportedError(Text(call.Name, " has no device path for ", m_Transform.UnsupportedSetting(), "."));
  }
  m_ToPoint = AffineMap::IndexToPoint(output);
  m_ToIndex = AffineMap::PointToIndex(input);
  m_ToPoint.AppendTo(m_Maps);
  m_ToIndex.AppendTo(m_Maps);
}

DeviceTransform::Reach GridMapping::ReachOf(const Box & part) const
{
  const std::lock_guard lock(m_Last->Mutex);
  if (m_Last->Part != part)
  {
    m_Last->Reach = m_Transform.Follow(m_Output, part, m_Input);
    m_Last->Part = part;
  }
  return m_Last->Reach;
}

std::optional<AffineMap> GridMapping::AsAffine() const
{
  const std::optional<AffineMap> map = m_Transform.IsLinear() ? m_Transform.AsAffine() : std::nullopt;
  return map ? m_ToPoint.Then(*map).Then(m_ToIndex) : map;
}

bool GridMapping::IsAxisByAxis() const
{
  return m_Transform.Stages().empty() && m_Transform.IsLinear() && m_ToPoint.IsDiagonal() && m_ToIndex.IsDiagonal();
}

std::vector<cl_int> GridMapping::NearestPlaces(const Box & part, const Box & samples) const
{
  std::vector<cl_int> places;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const auto indexAt = [&](std::int64_t position)
    {
      const double point = m_ToPoint.Matrix[axis][axis] * static_cast<double>(position) + m_ToPoint.Offset[axis];
      return axis < m_Input.Dimension ? m_ToIndex.Matrix[axis][axis] * (point - m_ToIndex.Before[axis]) : 0;
    };
    // Ties depend on ITK's interpolating between the ends of a row.
    const double start = indexAt(this->LineStart());
    const double change = indexAt(this->LineStart() + this->LineLength()) - start;
    const auto first = static_cast<double>(m_Input.Largest.Index[axis]);
    const auto last = static_cast<double>(m_Input.Largest.End(axis) - 1);
    const std::int64_t stride = Product(samples.Size, 0, axis);
    for (std::int64_t position = part.Index[axis]; position < part.End(axis); ++position)
    {
      const double index = axis > 0
                             ? indexAt(position)
                             : start + static_cast<double>(position - this->LineStart()) / this->LineLength() * change;
      const bool isInside = index >= first - 0.5 && index < last + 0.5;
      const std::int64_t nearest =
        isInside ? static_cast<std::int64_t>(std::floor(index + 0.5)) - samples.Index[axis] : 0;
      places.push_back(
        isInside ? static_cast<cl_int>(std::clamp<std::int64_t>(nearest, 0, samples.Size[axis] - 1) * stride) : -1);
    }
  }
  return places;
}

bool GridMapping::StaysInside(const Box & part) const
{
  const Bounds indices = this->IndicesOf(part);
  bool stays = true;
  for (unsigned int axis = 0; axis < m_Input.Dimension; ++axis)
  {
    stays = stays && indices.Lower[axis] > static_cast<double>(m_Input.Largest.Index[axis]) - 0.5 &&
            indices.Upper[axis] < static_cast<double>(m_Input.Largest.End(axis)) - 0.5;
  }
  return stays;
}

OpenCLDefines GridMapping::Defines(const Capabilities & caps) const
{
  OpenCLDefines defines;
  m_Transform.AddDefines(defines, m_Transform.Precision(caps));
  return defines;
}

KernelArguments GridMapping::Upload(const Queue & queue, const Box & part) const
{
  const TransformPrecision precision = m_Transform.Precision(queue.Capabilities());
  const TransformBuffers buffers = m_Transform.Upload(queue, precision, this->ReachOf(part).Nodes);
  return { queue.RealTable(m_Maps, precision.Geometry), buffers.Numbers, buffers.Layout, buffers.Coefficients };
}

OpenCLBuffer GridMapping::ScanLines(const Queue & queue,
                                    const OpenCLDefines & defines,
                                    const std::string & kernel,
                                    const Box & part,
                                    std::size_t rowBytes,
                                    const KernelArguments & more) const
{
  OpenCLBuffer rows = queue.Allocate(RowsOf(part) * rowBytes);
  KernelArguments all{ ToInt4(part.Index), ToInt4(part.Size), this->LineStart(), this->LineLength() };
  for (const KernelArguments & some : { this->Upload(queue, part), { rows }, more })
  {
    all.insert(all.end(), some.begin(), some.end());
  }
  queue.Kernel({ "ScanLines", defines }, kernel).Launch(RowsOf(part), all);
  return rows;
}

BufferSizes GridMapping::Temporaries(const Box & part, const Capabilities & caps, std::size_t rowBytes) const
{
  BufferSizes sizes = m_Transform.Sizes(m_Transform.Precision(caps), this->ReachOf(part).Nodes);
  sizes.insert(sizes.end(), { m_Maps.size() * SizeOf(caps.RealType()), RowsOf(part) * rowBytes });
  return sizes;
}
} // namespace itk::ocl::detail
