#include "itkOpenCLSameGrid.h"

#include "itkOpenCLText.h"

#include <cmath>
#include <iomanip>

namespace itk::ocl::detail
{
namespace
{
std::string GridText(const ImageInfo & info)
{
  const auto list = [&](const std::array<double, Axes> & values)
  {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    for (unsigned int axis = 0; axis < info.Dimension; ++axis)
    {
      text << (axis > 0 ? "," : "") << std::setprecision(9) << values[axis] + 0.0;
    }
    return text.str();
  };
  std::vector<std::string> rows;
  std::transform(info.Direction.begin(), info.Direction.begin() + info.Dimension, std::back_inserter(rows), list);
  return Text("size ",
              SizeText(info.Largest, info.Dimension),
              ", spacing ",
              list(info.Spacing),
              info.Unit == LengthUnit::Micrometre ? " um" : "",
              ", origin ",
              list(info.Origin),
              ", direction ",
              Join(rows, ";"));
}
} // namespace

bool HaveSameGrid(const ImageInfo & image, const ImageInfo & other)
{
  const ImageInfo & a = image;
  const ImageInfo b = other.InUnit(image.Unit);
  const bool hasTime = a.HasTime || b.HasTime;
  const unsigned int fewest = std::min(a.Dimension, b.Dimension);
  const unsigned int axes = std::min(fewest, hasTime ? Axes - 1 : Axes);
  const double pixel = *std::min_element(a.Spacing.begin(), a.Spacing.begin() + axes);
  bool same = a.Largest == (hasTime && fewest < Axes ? b.Largest.WithAxisOf(a.Largest, Axes - 1) : b.Largest);
  for (unsigned int row = 0; row < axes; ++row)
  {
    // Formats keep a number as a float, or as six digits. Far from 0, six digits could hide a real shift.
    const double distance = std::abs(a.Origin[row]);
    const double rounding = std::max(0x1p-23 * distance, std::min(5e-6 * distance, pixel / 100));
    same = same && std::abs(a.Origin[row] - b.Origin[row]) <= rounding + 1e-4 * pixel &&
           std::abs(a.Spacing[row] - b.Spacing[row]) <= 1e-5 * a.Spacing[row];
    for (unsigned int column = 0; column < axes; ++column)
    {
      same = same && std::abs(a.Direction[row][column] - b.Direction[row][column]) <= 1e-4;
    }
  }
  return same;
}

void RequireSameGrid(const std::string & name,
                     const ImageInfo & image,
                     const std::string & otherName,
                     const ImageInfo & other)
{
  if (!HaveSameGrid(other, image))
  {
    throw OpenCLError(
      Text(name, " (", GridText(image), ") is not on the grid of ", otherName, " (", GridText(other), ")."));
  }
}

void RequireRightAngles(const std::string & name, const ImageInfo & image)
{
  // Lengths are then off by at most half of a hundredth.
  if (image.Shear() > 0.01)
  {
    throw OpenCLError(Text(name,
                           " needs axes at right angles, but the grid is sheared, as by a tilted gantry. Straighten it "
                           "first, with Resample and an OutputSpacing."));
  }
}
} // namespace itk::ocl::detail
