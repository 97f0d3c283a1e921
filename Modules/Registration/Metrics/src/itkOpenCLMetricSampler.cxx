#include "itkOpenCLMetricSampler.h"

#include "itkOpenCLInterpolation.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
ValueRange ExtremesOf(OpenCLContext & context, const NodePointer & values, const NodePointer & counts)
{
  Evaluator evaluator(&context);
  Reducer pixels(evaluator, values, counts, 1);
  const Summary summary = Summary::Extremes(pixels);
  return { summary.Minimum().As<double>(), summary.Maximum().As<double>() };
}

WholeImage Row(const OpenCLBuffer & buffer, ScalarType type, cl_int length)
{
  ImageInfo info;
  info.Pixel.Type = type;
  info.Dimension = 2;
  info.Largest.Size[0] = length;
  return { info, { buffer, info.Pixel, info.Largest } };
}
} // namespace

WholeImage WholeImage::Of(OpenCLContext & context, const NodePointer & node)
{
  Evaluator evaluator(&context);
  evaluator.Materialize(node);
  const auto held = node->Acquire();
  if (held->Host)
  {
    throw OpenCLOutOfMemoryError(
      Text("A registration needs whole images on the device, and there is no room for one of ",
           SizeText(node->Info().Largest, node->Info().Dimension),
           " pixels. Raise the memory budget (ITKCL_MEMORY or --memory)."));
  }
  return { node->Info(), held->Device };
}

WholeImage WholeImage::Of(OpenCLContext & context, ImageInfo info, const HostImage & pixels, ScalarType type)
{
  info.Pixel = pixels.Pixel;
  info.Largest = pixels.Region;
  return Of(context, ApplyFormula("Copy", { Node::Own(info, pixels) }, type, { "a" }));
}

NodePointer WholeImage::AsNode() const
{
  // The source holds the buffer, so that the pool cannot take it from the node.
  NodePointer node = Node::Borrow(Info, Info.Largest, [held = Pixels] { return std::nullopt; });
  node->Keep(Pixels);
  return node;
}

std::vector<std::int64_t> MetricPoints::NearestPixels() const
{
  const AffineMap toIndex = AffineMap::PointToIndex(Lattice);
  const Box & box = Lattice.Largest;
  std::vector<std::int64_t> pixels;
  for (const auto & point : List)
  {
    const Coordinates index = toIndex({ point[0], point[1], point[2], point[3] });
    std::int64_t & pixel = pixels.emplace_back();
    for (unsigned int axis = 0; axis < Lattice.Dimension && pixel >= 0; ++axis)
    {
      const double place = std::floor(index[axis] + 0.5) - static_cast<double>(box.Index[axis]);
      const bool isInside = place >= 0 && place < static_cast<double>(box.Size[axis]);
      pixel = isInside ? pixel + static_cast<std::int64_t>(place) * Product(box.Size, 0, axis) : -1;
    }
  }
  return pixels;
}

void MetricImage::SetInterpolator(OpenCLContext & context, const Settings & parameters)
{
  IsNearest = parameters.String("Interpolator") == "nearest";
  if (!IsNearest && parameters.String("Interpolator") != "linear")
  {
    Evaluator evaluator(&context);
    const Capabilities & caps = evaluator.MainQueue().Capabilities();
    Call call("Resample", { Image.Info }, caps.RealType(), parameters);
    call.InputNames = { "Input" };
    const Interpolation interpolation(Catalogue::Get().Find(call.Name).Complete(call), "DefaultPixelValue");
    interpolation.AddDefines(TapDefines, caps);
    TapSamples = WholeImage::Of(context, interpolation.Samples(Image.AsNode(), evaluator)).Pixels;
  }
}

MetricSampler::Arguments Joined(std::initializer_list<MetricSampler::Arguments> lists)
{
  MetricSampler::Arguments all;
  for (const auto & list : lists)
  {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

void RefuseOnDevice(const std::string & setting)
{
  throw OpenCLUnsupportedError(Text("There is no device path for ", setting, "."));
}

Coordinates MiddleOf(const ImageInfo & image)
{
  Coordinates index;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    index[axis] = static_cast<double>(image.Largest.Index[axis] + image.Largest.End(axis) - 1) / 2;
  }
  return AffineMap::IndexToPoint(image)(index);
}

MetricSampler::MetricSampler(OpenCLContext & context, MetricPoints points, TransformPrecision precision)
  : m_Context(&context)
  , m_Queue(context)
  , m_Points(std::move(points))
  , m_Precision(precision)
  , m_Centre(MiddleOf(m_Points.Lattice))
{
  const Capabilities & caps = m_Queue.Capabilities();
  const std::int64_t count =
    m_Points.List.empty() ? m_Points.Lattice.Largest.Pixels() : static_cast<std::int64_t>(m_Points.List.size());
  if (static_cast<std::uint64_t>(count) > caps.MaximumElements)
  {
    throw OpenCLOutOfMemoryError(
      Text("A metric takes at most ", caps.MaximumElements, " points, but has ", count, ". Use a sampled point set."));
  }
  m_Count = static_cast<cl_int>(count);
  if (!m_Points.List.empty())
  {
    m_List = m_Queue.Table(m_Points.List);
  }
  std::vector<double> map;
  AffineMap::IndexToPoint(m_Points.Lattice).AppendTo(map);
  m_LatticeMap = m_Queue.RealTable(map, precision.Geometry);
  m_CentreTable = m_Queue.RealTable({ m_Centre.begin(), m_Centre.end() }, precision.Geometry);

  // The order of the sums follows from this, so it must not depend on how many cores there are.
  m_Groups = std::clamp<std::int64_t>(count / (caps.IsCpu ? 8192 : 1024), 1, 1024);
}

MetricSampler::Target MetricSampler::Prepare(const MetricImage & image) const
{
  std::vector<double> table;
  AffineMap::PointToIndex(image.Image.Info).AppendTo(table);
  image.WorldToMask.AppendTo(table);
  AffineMap::PointToIndex(image.Mask.Info).AppendTo(table);
  table.insert(table.end(), image.Image.Info.Spacing.begin(), image.Image.Info.Spacing.end());
  return { image, m_Queue.RealTable(table, m_Precision.Geometry), {} };
}

MetricSampler::Mapping MetricSampler::Prepare(const DeviceTransform & transform) const
{
  if (!transform.UnsupportedSetting().empty())
  {
    RefuseOnDevice(transform.UnsupportedSetting());
  }
  return { transform, transform.Upload(m_Queue, m_Precision) };
}

MetricSampler::Arguments MetricSampler::PointArguments() const
{
  const Box & lattice = m_Points.Lattice.Largest;
  return { m_List, m_LatticeMap, ToInt4(lattice.Index), ToInt4(lattice.Size), m_Points.IsJittered };
}

PointValues MetricSampler::Sample(const Target & image,
                                  const Mapping & mapping,
                                  const OpenCLBuffer & candidates,
                                  bool wantsGradients) const
{
  const DeviceImage & pixels = image.Image.Pixels;
  const ScalarType type = pixels.Pixel.Type;
  const std::size_t bytes = SizeOf(type) * m_Count;
  PointValues result{ m_Queue.Allocate(m_Count),
                      m_Queue.Allocate(bytes),
                      wantsGradients ? m_Queue.Allocate(bytes * this->Dimension()) : OpenCLBuffer() };
  KernelSource source("MetricSample", image.TapDefines);
  source.Defines.SetType("PIXEL", type)
    .SetType("INPUT", image.TapSamples.IsNull() ? type : image.TapSamples.Pixel.Type);
  mapping.Transform.AddDefines(source.Defines.SetType("REAL", m_Precision.Geometry), m_Precision);
  if (mapping.Displacements.Pixel.Type == ScalarType::Double)
  {
    source.Defines.SetType("FIELD", ScalarType::Double);
  }
  const ValueRange range = image.Range.value_or(ValueRange{ 0, 0 });
  m_Queue.Kernel(source, "sampleImage")
    .Launch(m_Count,
            Joined({ this->PointArguments(),
                     { m_Count, mapping.Displacements },
                     { mapping.Buffers.Numbers, mapping.Buffers.Layout, mapping.Buffers.Coefficients },
                     { image.Geometry, pixels, ToInt4(pixels.Region.Index), pixels.Size4(), ToInt4(image.Margin) },
                     { image.IsNearest, image.TapSamples },
                     { image.Mask.Pixels, ToInt4(image.Mask.Pixels.Region.Index), image.Mask.Pixels.Size4() },
                     { image.MaskValue, static_cast<cl_int>(image.Gradient), image.GradientImage, candidates },
                     { image.Range.has_value(), Scalar(range.Lowest).CastTo(type), Scalar(range.Highest).CastTo(type) },
                     { result.Counts, result.Values, result.Gradients } }));
  return result;
}

ValueRange MetricSampler::RangeOf(const PointValues & values, ScalarType type) const
{
  return ExtremesOf(
    *m_Context, Row(values.Values, type, m_Count).AsNode(), Row(values.Counts, ScalarType::UInt8, m_Count).AsNode());
}

ValueRange MetricSampler::RangeOf(OpenCLContext & context, const MetricImage & image, TransformPrecision precision)
{
  if (image.Mask.Pixels.IsNull())
  {
    return ExtremesOf(context, image.Image.AsNode(), nullptr);
  }
  const MetricSampler pixels(context, { image.Image.Info }, { precision.Geometry, precision.Geometry });
  const Target target =
    pixels.Prepare(MetricImage{ image.Image, true, {}, {}, image.Mask, image.WorldToMask, image.MaskValue });
  return pixels.RangeOf(pixels.Sample(target, pixels.Prepare(DeviceTransform(pixels.Dimension()))),
                        image.Image.Info.Pixel.Type);
}

MetricSampler::Moments MetricSampler::MomentsOf(const PointValues & values,
                                                ScalarType type,
                                                double base,
                                                double slope) const
{
  const std::vector<double> sums =
    this->Sum(this->Source("MetricSums", type, type),
              "sumMoments",
              1 + 2 * this->Dimension(),
              Joined({ this->PointArguments(),
                       { m_CentreTable, values.Counts, values.Values, this->Real(base), this->Real(slope) } }));
  Moments moments{ sums[0], m_Centre };
  for (unsigned int axis = 0; axis < this->Dimension() && moments.Mass > 0; ++axis)
  {
    const double mean = sums[1 + 2 * axis] / moments.Mass;
    moments.Centre[axis] += mean;
    moments.Deviation[axis] = std::sqrt(std::max(0.0, sums[2 + 2 * axis] / moments.Mass - mean * mean));
  }
  return moments;
}

KernelSource MetricSampler::Source(const std::string & file, ScalarType fixed, ScalarType moving) const
{
  KernelSource source(file);
  DeviceTransform(this->Dimension()).AddDefines(source.Defines, m_Precision);
  source.Defines.SetType("FIXED", fixed).SetType("MOVING", moving);
  return source;
}

void MetricSampler::Visit(KernelSource source, const std::string & name, const Arguments & arguments) const
{
  WithFittingGroups(
    [&]
    {
      const Capabilities & caps = m_Queue.Capabilities();
      source.GroupSize = caps.IsCpu ? 1 : 256;
      while (source.GroupSize > 1 &&
             (source.GroupSize > caps.MaximumGroupSize || source.GroupSize * sizeof(double) > caps.LocalMemory))
      {
        source.GroupSize /= 2;
      }
      const auto items = static_cast<cl_int>(m_Groups * source.GroupSize);
      m_Queue.Kernel(source, name).Launch(items, Joined({ { m_Count, items }, arguments }));
    });
}

std::vector<double> MetricSampler::Sum(const KernelSource & source,
                                       const std::string & name,
                                       std::size_t length,
                                       const Arguments & arguments) const
{
  const OpenCLBuffer partials = m_Queue.Allocate(m_Groups * length * SizeOf(m_Precision.Geometry));
  this->Visit(source, name, Joined({ { partials }, arguments }));
  std::vector<double> sums = this->ReadReals(partials);
  for (std::size_t i = length; i < sums.size(); ++i)
  {
    sums[i % length] += sums[i];
  }
  sums.resize(length);
  return sums;
}

OpenCLArgument RealVector(const Coordinates & values, ScalarType type)
{
  std::array<float, Axes> narrow;
  std::transform(values.begin(), values.end(), narrow.begin(), [](double value) { return static_cast<float>(value); });
  return type == ScalarType::Double ? OpenCLArgument(values) : OpenCLArgument(narrow);
}

std::vector<double> MetricSampler::ReadReals(const OpenCLBuffer & buffer) const
{
  if (m_Precision.Geometry == ScalarType::Double)
  {
    return m_Queue.Read<double>(buffer, buffer.GetSize() / sizeof(double));
  }
  const std::vector<float> values = m_Queue.Read<float>(buffer, buffer.GetSize() / sizeof(float));
  return { values.begin(), values.end() };
}
} // namespace itk::ocl::detail
