#include "itkOpenCLOutputGrid.h"

#include "itkOpenCLAffineMap.h"
#include "itkOpenCLGridMapping.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Kernels hold indices in int, and add a few pixels to them. */
constexpr double FarthestIndex = 2e9;
constexpr double MostPixels = 1e15;

/** The new grid starts at index 0 and at the old one's outer corner, and is as long as whole pixels allow. Where that
 * would put the middle of its last pixel outside, it is centred on the old one. */
void Respace(const Call & call, ImageInfo & grid, bool isSizeGiven)
{
  const AffineMap toPoint = AffineMap::IndexToPoint(grid);
  Coordinates centre{};
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    const double spacing = call.Parameters.Real("OutputSpacing", axis);
    if (spacing <= 0)
    {
      throw OpenCLArgumentError(Text(call.Name, ": OutputSpacing=", spacing, " is not valid (above 0)."));
    }
    const double ratio = spacing / grid.Spacing[axis];
    const auto length = static_cast<double>(grid.Largest.Size[axis]);
    const double size = std::clamp(std::round(length / ratio), 1.0, MostPixels);
    const double excess = size * ratio - length;
    const double shift = !isSizeGiven && excess > ratio / 2 - 1e-3 ? excess / 2 : 0;
    centre[axis] = static_cast<double>(grid.Largest.Index[axis]) + (ratio - 1) / 2 - shift;
    grid.Spacing[axis] = spacing;
    grid.Largest.Index[axis] = 0;
    grid.Largest.Size[axis] = static_cast<std::int64_t>(size);
  }
  grid.Origin = toPoint(centre);
}

/** One pixel with axes at right angles that just holds a sheared grid. The slices keep their plane. */
ImageInfo Straightened(const ImageInfo & grid)
{
  ImageInfo box = grid;
  const auto dot = [&](const ImageInfo & other, unsigned int otherAxis, unsigned int axis)
  {
    double sum = 0;
    for (unsigned int row = 0; row < grid.Dimension; ++row)
    {
      sum += other.Direction[row][otherAxis] * box.Direction[row][axis];
    }
    return sum;
  };
  Coordinates middle{};
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    // Gram and Schmidt's method.
    for (unsigned int earlier = 0; earlier <= axis; ++earlier)
    {
      const double along = dot(box, earlier, axis);
      for (auto & row : box.Direction)
      {
        row[axis] = earlier < axis ? row[axis] - along * row[earlier] : row[axis] / std::sqrt(along);
      }
    }
    box.Spacing[axis] = 0;
    for (unsigned int other = 0; other < grid.Dimension; ++other)
    {
      box.Spacing[axis] +=
        std::abs(dot(grid, other, axis)) * grid.Spacing[other] * static_cast<double>(grid.Largest.Size[other]);
    }
    middle[axis] = static_cast<double>(grid.Largest.Index[axis] + grid.Largest.End(axis) - 1) / 2;
  }
  box.Origin = AffineMap::IndexToPoint(grid)(middle);
  box.Largest = { {}, { 1, 1, 1, 1 } };
  return box;
}

void SetDirection(const Call & call, ImageInfo & grid)
{
  const std::size_t count = call.Parameters.List("OutputDirection").size();
  const std::size_t dimension = grid.Dimension;
  if (count != dimension * dimension)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": OutputDirection has ",
                                   count,
                                   " values, but the image needs ",
                                   dimension * dimension,
                                   ", by rows."));
  }
  for (std::size_t i = 0; i < count; ++i)
  {
    grid.Direction[i / dimension][i % dimension] = call.Parameters.Real("OutputDirection", i);
  }
  try
  {
    AffineMap::PointToIndex(grid);
  }
  catch (const ExceptionObject &)
  {
    throw OpenCLArgumentError(Text(call.Name, ": OutputDirection is singular. Its columns must be independent."));
  }
}

bool HasIntIndices(const Box & box)
{
  bool fits = true;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const auto first = static_cast<double>(box.Index[axis]);
    const auto size = static_cast<double>(box.Size[axis]);
    fits = fits && std::max({ -first, size, first + size }) <= FarthestIndex;
  }
  return fits;
}

/** Moves the grid's ends by whole pixels, to where the transformed input ends. */
void Fit(const Call & call, ImageInfo & grid, const std::string & size)
{
  if (call.Parameters.Has(size) || call.Parameters.Has("OutputStartIndex"))
  {
    throw OpenCLArgumentError(
      Text(call.Name, ": FitOutput chooses ", size, " and OutputStartIndex, so leave them out."));
  }
  const std::optional<Bounds> held = TransformOf(call, grid.Dimension).FollowBack(grid, call.Inputs[0]);
  Coordinates first{};
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    if (!held || !std::isfinite(held->Upper[axis] - held->Lower[axis]))
    {
      throw OpenCLArgumentError(Text(call.Name, ": FitOutput needs a Transform that has an inverse."));
    }
    first[axis] = std::ceil(held->Lower[axis]);
    grid.Largest.Size[axis] =
      static_cast<std::int64_t>(std::clamp(std::floor(held->Upper[axis]) - first[axis] + 1, 1.0, MostPixels));
  }
  grid.Origin = AffineMap::IndexToPoint(grid)(first);
  grid.Largest.Index = {};
}

ImageInfo Changed(const Call & call, ImageInfo grid, const std::string & size)
{
  const Settings & parameters = call.Parameters;
  if (parameters.Has("OutputSpacing"))
  {
    const bool isFree = !call.FollowsItk && !call.Find("ReferenceImage") && !parameters.Has("OutputDirection");
    grid = isFree && grid.Shear() > 1e-4 ? Straightened(grid) : grid;
    Respace(call, grid, parameters.Has(size));
  }
  if (parameters.Has("OutputDirection"))
  {
    SetDirection(call, grid);
  }
  for (unsigned int axis = 0; parameters.Has("OutputOrigin") && axis < grid.Dimension; ++axis)
  {
    grid.Origin[axis] = parameters.Real("OutputOrigin", axis);
  }
  if (parameters.Has("FitOutput") && parameters.Flag("FitOutput"))
  {
    Fit(call, grid, size);
  }
  Box & box = grid.Largest;
  box.Size = parameters.Has(size) ? parameters.PerAxis(size, 1) : box.Size;
  box.Index = parameters.Has("OutputStartIndex") ? parameters.PerAxis("OutputStartIndex") : box.Index;
  double pixels = 1;
  for (const std::int64_t length : box.Size)
  {
    pixels *= static_cast<double>(length);
  }
  if (pixels > MostPixels || !HasIntIndices(box))
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": an output of ",
                                   SizeText(box, grid.Dimension),
                                   " pixels is too large. Check OutputSpacing and ",
                                   size,
                                   "."));
  }
  return grid;
}
} // namespace

std::vector<Parameter> OutputGridParameters(const std::string & size, const std::string & simpleItkSize)
{
  return { Parameter("OutputSpacing",
                     Parameter::Real,
                     "",
                     "Also changes the size and the origin, unless they are given, to keep the physical extent. "
                     "Outside C++ it straightens a sheared grid.")
             .PerAxis()
             .InSimpleItk("1"),
           Parameter(size, Parameter::Integer, "", "The output's size in pixels.")
             .PerAxis()
             .Within(1, FarthestIndex)
             .InSimpleItk(simpleItkSize),
           Parameter("OutputOrigin", Parameter::Real, "", "The point at index 0.").PerAxis().InSimpleItk("0"),
           Parameter("OutputDirection", Parameter::Real, "", "The direction matrix, by rows.").AsList(),
           Parameter("OutputStartIndex", Parameter::Integer, "", "The first pixel's index.")
             .PerAxis()
             .Within(-FarthestIndex, FarthestIndex) };
}

std::vector<Parameter> JoinParameters(std::initializer_list<std::vector<Parameter>> lists)
{
  std::vector<Parameter> all;
  for (const auto & list : lists)
  {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

ImageInfo OutputGrid(const Call & call, ImageInfo grid, const std::string & size)
{
  grid =
    call.Parameters.Has("OutputGrid") ? call.Parameters.Object<ImageInfo>("OutputGrid") : Changed(call, grid, size);
  grid.Pixel = { call.OutputType, call.Inputs[0].Pixel.Components, call.Inputs[0].Pixel.Kind };
  const auto fits = [](const ImageInfo & image) { return image.Dimension <= Axes && HasIntIndices(image.Largest); };
  if (!fits(grid) || !std::all_of(call.Inputs.begin(), call.Inputs.end(), fits))
  {
    throw OpenCLUnsupportedError(
      Text(call.Name, " takes images of at most ", Axes, " dimensions, with indices up to ", FarthestIndex, "."));
  }
  return grid;
}

} // namespace itk::ocl::detail
