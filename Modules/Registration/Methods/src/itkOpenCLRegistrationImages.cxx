#include "itkOpenCLRegistrationImages.h"

#include "itkOpenCLBackground.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceHistogram.h"
#include "itkOpenCLResidency.h"
#include "itkOpenCLSummary.h"

namespace itk::ocl::detail
{
namespace
{
/** The bins that hold all but the outer ten-thousandth of the pixels at each end, and half as much again on each side.
 */
ValueRange Narrowed(Reducer & pixels, const ValueRange & range)
{
  using Histogram = DeviceHistogram::Histogram;
  constexpr unsigned int bins = 1024;
  Histogram::SizeType size(1);
  Histogram::MeasurementVectorType lower(1);
  Histogram::MeasurementVectorType upper(1);
  size[0] = bins;
  lower[0] = range.Lowest;
  upper[0] = range.Highest;
  const auto histogram = Histogram::New();
  histogram->SetMeasurementVectorSize(1);
  histogram->SetClipBinsAtEnds(false);
  histogram->Initialize(size, lower, upper);
  DeviceHistogram().Fill(*histogram, pixels);

  const auto binsOutside = [&](bool fromAbove)
  {
    unsigned int count = 0;
    for (auto left = static_cast<std::int64_t>(histogram->GetTotalFrequency() / 10000); count + 1 < bins; ++count)
    {
      left -= static_cast<std::int64_t>(histogram->GetFrequency(fromAbove ? bins - 1 - count : count));
      if (left < 0)
      {
        break;
      }
    }
    return count;
  };
  const double width = (range.Highest - range.Lowest) / bins;
  const double lowest = range.Lowest + width * binsOutside(false);
  const double highest = range.Highest - width * binsOutside(true);
  const double margin = (highest - lowest) / 2;
  return { std::max(range.Lowest, lowest - margin), std::min(range.Highest, highest + margin) };
}
} // namespace

WholeImage OnDevice(
  OpenCLContext & context, const AnyImage & image, LengthUnit unit, ScalarType type, const std::string & formula)
{
  auto & input = const_cast<AnyImage &>(image);
  input.SetRequestedRegionToLargestPossibleRegion();
  input.PropagateRequestedRegion();
  Leases leases;
  const NodePointer node = Residency::Pull(input, AccessTo<AnyImage>(), context, leases);
  WholeImage whole = WholeImage::Of(context, ApplyFormula("Copy", { node }, type, { formula }));
  whole.Info = whole.Info.InUnit(unit);
  return whole;
}

void ExcludeNonFinite(OpenCLContext & context, MetricImage & image, TransformPrecision precision)
{
  Evaluator evaluator(&context);
  const NodePointer values = image.Image.AsNode();
  Reducer all(evaluator, values);
  if (!std::isnan(Summary::Moments(all).Sum()))
  {
    return;
  }
  const auto meanOf = [&](const char * formula)
  {
    const NodePointer terms = ApplyFormula("Finite", { values }, ScalarType::Float, { formula });
    return ApplyStep(evaluator, "Mean", { terms }, ScalarType::Float, Settings().Set("Radius", 2));
  };
  const Formula filling{ "isfinite(a) ? a : c > 1e-3f ? b / c : background",
                         { { "background", static_cast<float>(BackgroundOf(context, image.Image, precision)) } } };
  const Nodes parts{ values, meanOf("isfinite(a) ? a : 0.0f"), meanOf("isfinite(a) ? 1.0f : 0.0f") };

  const ImageInfo & grid = image.Image.Info;
  const MetricSampler pixels(context, { grid }, precision);
  const PointValues masked = pixels.Sample(pixels.Prepare(image), pixels.Prepare(DeviceTransform(grid.Dimension)));
  pixels.Lane().Finish();
  const Nodes conditions{ values, MaskOf(grid, masked.Counts).AsNode() };
  image.Mask = WholeImage::Of(context, ApplyFormula("Finite", conditions, ScalarType::UInt8, { "isfinite(a) && b" }));
  image.Image = WholeImage::Of(context, ApplyFormula("Fill", parts, ScalarType::Float, filling));
}

WholeImage MaskOf(ImageInfo grid, const OpenCLBuffer & counts)
{
  grid.Pixel = {};
  return { grid, { counts, grid.Pixel, grid.Largest } };
}

ValueRange UsualRange(OpenCLContext & context, const WholeImage & image)
{
  Evaluator evaluator(&context);
  Reducer pixels(evaluator, image.AsNode());
  const Summary summary = Summary::Extremes(pixels);
  const ValueRange whole{ summary.Minimum().As<double>(), summary.Maximum().As<double>() };
  const auto length = [](const ValueRange & range) { return range.Highest - range.Lowest; };
  const double least = std::numeric_limits<float>::min();
  for (ValueRange range = whole; length(range) > 1e-5 * std::max(-range.Lowest, range.Highest) + least;)
  {
    const ValueRange next = Narrowed(pixels, range);
    if (length(next) > length(range) / 2)
    {
      return next;
    }
    range = next;
  }
  // Nearly all pixels are alike, so the rare ones are the content.
  return whole;
}

WholeImage Normalized(OpenCLContext & context,
                      const WholeImage & image,
                      const ValueRange & range,
                      const ValueRange & scale)
{
  const Formula formula{ "(fmin(fmax(a, lowest), highest) - zero) * factor",
                         { { "lowest", static_cast<float>(range.Lowest) },
                           { "highest", static_cast<float>(range.Highest) },
                           { "zero", static_cast<float>(scale.Lowest) },
                           { "factor", static_cast<float>(255 / (scale.Highest - scale.Lowest)) } } };
  return WholeImage::Of(context, ApplyFormula("Normalize", { image.AsNode() }, ScalarType::Float, formula));
}

std::vector<WholeImage> PyramidOf(OpenCLContext & context, WholeImage image, double pixel, unsigned int levels)
{
  constexpr std::int64_t shortestHalved = 16;
  std::vector<WholeImage> pyramid;
  while (pyramid.size() < levels)
  {
    std::vector<int> factors;
    std::vector<double> variances;
    for (unsigned int axis = 0; axis < image.Info.Dimension; ++axis)
    {
      const bool halves =
        2 * image.Info.Spacing[axis] <= 1.2 * pixel && image.Info.Largest.Size[axis] >= shortestHalved;
      factors.push_back(halves ? 2 : 1);
      // With the bin's own width, that makes a deviation of half a new pixel.
      variances.push_back(halves ? 0.75 : 0);
    }
    if (std::count(factors.begin(), factors.end(), 2) == 0)
    {
      pyramid.push_back(image);
      pixel *= 2;
      continue;
    }
    // Unlike Shrink, BinShrink leaves everything where it was in space.
    Evaluator evaluator(&context);
    const NodePointer smooth = ApplyStep(evaluator,
                                         "DiscreteGaussian",
                                         { image.AsNode() },
                                         ScalarType::Float,
                                         Settings().Set("Variance", variances).Set("UseImageSpacing", false));
    image = WholeImage::Of(
      context,
      ApplyStep(evaluator, "BinShrink", { smooth }, ScalarType::Float, Settings().Set("ShrinkFactors", factors)));
  }
  return pyramid;
}

ImageInfo DomainOf(OpenCLContext & context, const MetricImage & image)
{
  ImageInfo domain = image.Image.Info;
  if (image.Mask.Pixels.IsNull())
  {
    return domain;
  }
  Box used = image.Mask.Info.Largest;
  Evaluator evaluator(&context);
  for (unsigned int axis = 0; axis < domain.Dimension; ++axis)
  {
    NodePointer line = image.Mask.AsNode();
    for (unsigned int other = domain.Dimension; other-- > 0;)
    {
      const Settings along = Settings().Set("ProjectionDimension", other);
      line = other == axis ? line : ApplyStep(evaluator, "MaximumProjection", { line }, ScalarType::UInt8, along);
    }
    const auto flags = evaluator.MainQueue().Read<char>(WholeImage::Of(context, line).Pixels, used.Size[axis]);
    const auto first = std::find(flags.begin(), flags.end(), 1);
    used.Index[axis] += first - flags.begin();
    used.Size[axis] = std::find(flags.rbegin(), flags.rend(), 1).base() - first;
  }
  // A pixel more on each side holds the outer halves of the mask's own.
  Extent margin{};
  std::fill_n(margin.begin(), domain.Dimension, 1);
  domain.Largest = DeviceTransform(domain.Dimension)
                     .Follow(image.Mask.Info, used.Padded(margin), domain)
                     .Indices.Pixels(domain.Largest, 0, 1);
  return domain;
}

Coordinates CornerOf(const ImageInfo & image)
{
  Coordinates index{};
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    index[axis] = static_cast<double>(image.Largest.Index[axis]) - 0.5;
  }
  return AffineMap::IndexToPoint(image)(index);
}

MetricPoints PointsOver(const ImageInfo & image, double count)
{
  ImageInfo lattice = image;
  lattice.Largest = { {}, { 1, 1, 1, 1 } };
  while (static_cast<double>(lattice.Largest.Pixels()) < count)
  {
    unsigned int widest = 0;
    const auto step = [&](unsigned int axis) {
      return image.Largest.Size[axis] > 1 ? LengthOf(image, axis) / static_cast<double>(lattice.Largest.Size[axis]) : 0;
    };
    for (unsigned int axis = 1; axis < image.Dimension; ++axis)
    {
      widest = step(axis) > step(widest) ? axis : widest;
    }
    ++lattice.Largest.Size[widest];
  }
  Coordinates half{};
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    lattice.Spacing[axis] = LengthOf(image, axis) / static_cast<double>(lattice.Largest.Size[axis]);
    half[axis] = 0.5;
  }
  lattice.Origin = CornerOf(image);
  lattice.Origin = AffineMap::IndexToPoint(lattice)(half);
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    // Points off the plane of a single slice would tilt it.
    lattice.Spacing[axis] *= image.Largest.Size[axis] == 1 && lattice.Largest.Size[axis] == 1 ? 1e-4 : 1;
  }
  // Points on the pixels' centres would favour transforms that keep the two grids in step.
  return { lattice, true };
}
} // namespace itk::ocl::detail
