#include "itkOpenCLInverseTransform.h"

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDisplacementRanges.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFields.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLText.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** Of the mean error there and back, in voxels: above the first, the inverse gets a finer grid, if that has no more
 * than MostFineVoxels. Above the second it is no inverse. */
constexpr double FineEnough = 0.045;
constexpr double LargestRoundTrip = 0.25;
constexpr std::int64_t MostFineVoxels = std::int64_t{ 1 } << 26;

/** A B-spline is sampled at about so many points, but at 4 to 64 along the edge of a cell. */
constexpr double SplineSamples = 1 << 22;

/** The same space, with `zoom` pixels along each edge of one. The region starts at `corner`, a continuous index. */
ImageInfo Subdivided(ImageInfo grid, Coordinates corner, const Extent & size, std::int64_t zoom)
{
  const AffineMap toPoint = AffineMap::IndexToPoint(grid);
  grid.Largest = { {}, size };
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    corner[axis] += 0.5 / static_cast<double>(zoom);
    grid.Spacing[axis] /= static_cast<double>(zoom);
    grid.Largest.Size[axis] *= zoom;
  }
  grid.Origin = toPoint(corner);
  return grid;
}

Coordinates Shifted(const Extent & index, double shift, unsigned int dimension)
{
  Coordinates shifted{};
  std::transform(index.begin(),
                 index.begin() + dimension,
                 shifted.begin(),
                 [&](std::int64_t i) { return static_cast<double>(i) + shift; });
  return shifted;
}

ImageInfo SamplingOf(const TransformStage & spline)
{
  const unsigned int dimension = spline.Grid.Dimension;
  Box cells = spline.Grid.Largest;
  std::transform(cells.Size.begin(),
                 cells.Size.begin() + dimension,
                 cells.Size.begin(),
                 [&](std::int64_t nodes) { return nodes - spline.SplineOrder(); });
  const double zoom =
    std::clamp(std::pow(SplineSamples / static_cast<double>(cells.Pixels()), 1.0 / dimension), 4.0, 64.0);
  return Subdivided(spline.Grid,
                    Shifted(cells.Index, (spline.SplineOrder() - 1.0) / 2, dimension),
                    cells.Size,
                    static_cast<std::int64_t>(zoom));
}

/** Holds the grid, and where the transform takes its faces. */
Box BoxOfInverse(const DeviceTransform & transform, const ImageInfo & grid)
{
  constexpr std::int64_t distant = 1 << 20;
  Extent margin{};
  std::fill_n(margin.begin(), grid.Dimension, distant);
  Box box = grid.Largest;
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    for (const std::int64_t place : { grid.Largest.Index[axis], grid.Largest.End(axis) - 1 })
    {
      Box face = grid.Largest;
      face.Index[axis] = place;
      face.Size[axis] = 1;
      box = box.Hull(transform.Follow(grid, face, grid).Indices.Pixels(grid.Largest.Padded(margin), 0, 1));
    }
  }
  return box;
}

/** Of a transform with one grid and no linear map. */
TransformBase::Pointer InverseField(const TransformBase::ConstPointer & deformation,
                                    const TransformStage & stage,
                                    OpenCLContext & context)
{
  const unsigned int dimension = stage.Grid.Dimension;
  const Bounds range = stage.Ranges->Over(stage.Grid.Largest);
  if (dimension > 3)
  {
    throw OpenCLUnsupportedError("A B-spline or a displacement field can only be inverted in 2 or 3 dimensions.");
  }
  if (!std::isfinite(std::accumulate(range.Upper.begin(), range.Upper.end(), 0.0)))
  {
    throw OpenCLError("The transform has no inverse, because some of its displacements are not finite.");
  }
  ImageInfo grid = stage.SplineOrder() > 0 ? SamplingOf(stage) : stage.Grid;
  grid.Pixel = {};
  const DeviceTransform flat(*deformation);
  Evaluator evaluator(&context);
  const WholeImage field = WholeImage::Of(context,
                                          ApplyStep(evaluator,
                                                    "TransformToDisplacementField",
                                                    { Node::Borrow(grid, grid.Largest, {}) },
                                                    ScalarType::Float,
                                                    Settings().SetObject("DeviceTransform", flat)));
  const Fields fields(evaluator.MainQueue(), grid, ScalarType::Float);
  const Box box = BoxOfInverse(flat, grid);
  for (int zoom = 1;; zoom *= 2)
  {
    const Fields finer(
      evaluator.MainQueue(), Subdivided(grid, Shifted(box.Index, -0.5, dimension), box.Size, zoom), ScalarType::Float);
    DeviceImage inverse = fields.Inverse(field.Pixels, box, zoom);
    // Linear interpolation cuts the corners between exact vectors. Sharpening them shares that error out.
    constexpr double sharpening = 0.11;
    finer.Smooth(inverse,
                 std::vector<std::vector<double>>(dimension, { -sharpening, 1 + 2 * sharpening, -sharpening }));
    const double error = fields.RoundTrip(field.Pixels, inverse, box, zoom).Mean;
    if (error > FineEnough && zoom < 4 && inverse.Region.Pixels() << dimension <= MostFineVoxels)
    {
      continue;
    }
    if (!(error <= LargestRoundTrip))
    {
      throw OpenCLError(Text("The transform has no inverse, because it folds space: there and back, points would be ",
                             std::round(100 * error) / 100,
                             " of its field's pixels off on average."));
    }
    return FieldTransform(evaluator.MainQueue(), { finer.Grid(), inverse });
  }
}

AffineMap InverseMap(const AffineMap & map)
{
  const std::optional<AffineMap> inverse = map.Inverse();
  if (!inverse)
  {
    throw OpenCLError("The transform has no inverse, because its matrix is singular.");
  }
  return *inverse;
}
} // namespace

TransformBase::ConstPointer InverseOf(const TransformBase & transform, OpenCLContext * context)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  const auto linear = [&](const AffineMap & map)
  { return TransformBase::ConstPointer(NewLinear(dimension, LinearKind::Translation, map, {})); };
  const TransformList parts = PartsOf(transform);
  const DeviceTransform whole(transform);
  if (!whole.UnsupportedSetting().empty())
  {
    throw OpenCLUnsupportedError(Text("There is no way to invert ", whole.UnsupportedSetting(), "."));
  }
  if (const std::optional<AffineMap> map = whole.AsAffine())
  {
    return linear(InverseMap(*map));
  }

  // A composite lists the part that is applied last first.
  std::vector<TransformBase::ConstPointer> sequence;
  for (const TransformBase::Pointer & part : parts)
  {
    const DeviceTransform flat(*part);
    for (const TransformStage & stage : flat.Stages())
    {
      // Beside a grid, a map is the bulk transform of an old B-spline.
      const bool hasMap = stage.Map.Matrix != AffineMap().Matrix || stage.Map({}) != Coordinates{};
      if (hasMap)
      {
        sequence.push_back(linear(InverseMap(stage.Map)));
      }
      if (stage.Type != TransformStage::Linear)
      {
        const TransformBase::ConstPointer own = part;
        const OpenCLContext::Pointer device =
          context != nullptr ? OpenCLContext::Pointer(context) : OpenCLContext::GetDefault();
        sequence.emplace_back(InverseField(hasMap ? InSequence({ own, sequence.back() }) : own, stage, *device));
      }
    }
  }
  return InSequence(sequence);
}
} // namespace itk::ocl::detail
