// The filters that concern where an image lies in physical space.

#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLGridValues.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
using AxisOrder = std::array<unsigned int, Axes>;

/** Two letters for each physical axis: where it points to, and the opposite. */
constexpr std::string_view Sides = "lrpasi";

/** For each of the first physical axes, the image's axis that is nearest to it. The best pair of all is taken first, so
 * that no axis is taken twice. */
AxisOrder NearestAxes(const ImageInfo & image, unsigned int count)
{
  AxisOrder nearest{ 0, 1, 2, 3 };
  auto cosines = image.Direction;
  for (unsigned int taken = 0; taken < count; ++taken)
  {
    double best = -1;
    std::pair<unsigned int, unsigned int> pair;
    for (unsigned int axis = 0; axis < count; ++axis)
    {
      for (unsigned int row = 0; row < count; ++row)
      {
        pair = std::abs(cosines[row][axis]) >= best ? std::pair(row, axis) : pair;
        best = std::fmax(best, std::abs(cosines[row][axis]));
      }
    }
    nearest[pair.first] = pair.second;
    for (unsigned int other = 0; other < count; ++other)
    {
      cosines[pair.first][other] = cosines[other][pair.second] = std::nan("");
    }
  }
  return nearest;
}

OperationPointer MakeDICOMOrient(const Call & call)
{
  const ImageInfo & input = call.Inputs[0];
  AxisOrder order{ 0, 1, 2, 3 };
  Extent flips{};
  if (call.Parameters.Has("PermuteOrder"))
  {
    // ITK's class has worked them out.
    std::copy_n(call.Parameters.PerAxis("PermuteOrder").begin(), input.Dimension, order.begin());
    flips = call.Parameters.PerAxis("FlipAxes");
  }
  else
  {
    const std::string & code = call.Parameters.String("DesiredCoordinateOrientation");
    const unsigned int count = std::min(input.Dimension, 3U);
    const AxisOrder nearest = NearestAxes(input, count);
    std::vector<std::size_t> rows;
    unsigned int axis = 0;
    for (const char letter : Lowercase(code))
    {
      const std::size_t side = Sides.find(letter);
      if (rows.emplace_back(side / 2) < count && axis < count)
      {
        order[axis] = nearest[side / 2];
        flips[axis] = (input.Direction[side / 2][order[axis]] < 0) != (side % 2 == 1) ? 1 : 0;
        ++axis;
      }
    }
    const std::array<std::size_t, 3> all{ 0, 1, 2 };
    if (!std::is_permutation(rows.begin(), rows.end(), all.begin(), all.begin() + (rows.size() == count ? count : 3)))
    {
      throw OpenCLArgumentError(Text(call.Name,
                                     ": DesiredCoordinateOrientation=",
                                     code,
                                     " is not valid. Give one of L and R, one of P and A, and one of S and I, in any "
                                     "order, such as RAS."));
    }
  }
  Rearrangement plan(call);
  plan.Permute(order);
  plan.Reverse(flips);
  return MakeGatherAxes(call, plan);
}

void ChangeDirection(const Call & call, ImageInfo & output)
{
  const std::size_t axes = output.Dimension;
  const Settings::Numbers & numbers = call.Parameters.List("OutputDirection");
  for (std::size_t i = 0; numbers.size() == axes * axes && i < numbers.size(); ++i)
  {
    output.Direction[i / axes][i % axes] = numbers[i].As<double>();
  }
  if (numbers.size() != axes * axes || !std::isnormal(Determinant(output.Direction)))
  {
    RejectValue(call, "OutputDirection", Text("an invertible matrix of ", axes, " by ", axes, " numbers"));
  }
}

OperationPointer MakeChangeInformation(const Call & call)
{
  const Settings & given = call.Parameters;
  Rearrangement plan(call);
  ImageInfo & output = plan.Output;
  const ImageInfo & reference = call.Inputs.back();
  if (reference.Dimension != output.Dimension)
  {
    throw OpenCLArgumentError(Text(
      call.Name, ": ReferenceImage has ", reference.Dimension, " axes, but the input has ", output.Dimension, "."));
  }
  const auto changes = [&](const char * flag) { return !given.Has(flag) || given.Flag(flag); };
  for (unsigned int axis = 0; axis < output.Dimension; ++axis)
  {
    if (changes("ChangeSpacing"))
    {
      output.Spacing[axis] = given.Has("OutputSpacing") ? given.Real("OutputSpacing", axis) : reference.Spacing[axis];
    }
    if (changes("ChangeOrigin"))
    {
      output.Origin[axis] = given.Has("OutputOrigin") ? given.Real("OutputOrigin", axis) : reference.Origin[axis];
    }
    if (!(output.Spacing[axis] > 0))
    {
      RejectValue(call, "OutputSpacing", "lengths above 0");
    }
  }
  if (changes("ChangeDirection"))
  {
    output.Direction = reference.Direction;
    given.Has("OutputDirection") ? ChangeDirection(call, output) : void();
  }
  if (given.Flag("CenterImage"))
  {
    // ITK counts from index 0, wherever the image starts.
    Coordinates middle{};
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const std::int64_t first = call.FollowsItk ? 0 : output.Largest.Index[axis];
      middle[axis] = static_cast<double>(2 * first + output.Largest.Size[axis] - 1) / 2;
    }
    const Coordinates centre = PointOfContinuousIndex(output, middle);
    std::transform(centre.begin(),
                   centre.begin() + output.SpaceAxes(),
                   output.Origin.begin(),
                   output.Origin.begin(),
                   [](double point, double origin) { return origin - point; });
  }
  const Extent shift =
    given.Has("OutputOffset") ? given.PerAxis("OutputOffset") : reference.Largest.OffsetIn(output.Largest);
  for (unsigned int axis = 0; axis < Axes && changes("ChangeRegion"); ++axis)
  {
    output.Largest.Index[axis] += shift[axis];
    plan.Maps[axis].Offset = -shift[axis];
  }
  return MakeGatherAxes(call, plan);
}
} // namespace

void DescribeOrientingOperations(Catalogue & catalogue)
{
  AddMover(catalogue,
           "DICOMOrient",
           "Reorders and reverses the axes, so that they run as nearly as they can towards the named sides of the "
           "patient. The image stays where it is in physical space, and Uncrop undoes it.",
           { { "DesiredCoordinateOrientation",
               Parameter::String,
               "LPS",
               "The side that each axis runs towards: left or right, posterior or anterior, superior or inferior. RAS "
               "is nibabel's canonical order. A 2D image passes over S and I. The C++ class keeps ITK's setters, whose "
               "codes name the opposite sides." } },
           MakeDICOMOrient)
    .Example("DesiredCoordinateOrientation=ASR")
    .SpanningTime()
    .Hiding("PermuteOrder FlipAxes")
    .ItkClass = "OrientImageFilter";

  const auto flag = [](const char * name, const char * part)
  { return Parameter(name, Parameter::Flag, "", Text("False keeps the input's ", part, ", whatever is given.")); };
  AddMover(catalogue,
           "ChangeInformation",
           "Gives the same pixels another spacing, origin or direction. What is not given stays, or is the reference "
           "image's.",
           { Parameter("ReferenceImage", Parameter::Image, "", "The image to take the geometry from.").AsGrid(),
             Parameter("OutputSpacing", Parameter::Real, "", "The new spacing.").PerAxis().Within(0, 1e100),
             Parameter("OutputOrigin", Parameter::Real, "", "The new point at index 0.").PerAxis(),
             Parameter("OutputDirection", Parameter::Real, "", "The new direction matrix, by rows.").AsList(),
             Parameter("OutputOffset", Parameter::Integer, "", "What to add to the indices.")
               .PerAxis()
               .Within(-FarthestIndex, FarthestIndex),
             { "CenterImage", Parameter::Flag, "false", "Whether to move the image's middle to the physical origin." },
             flag("ChangeSpacing", "spacing"),
             flag("ChangeOrigin", "origin"),
             flag("ChangeDirection", "direction"),
             flag("ChangeRegion", "indices") },
           MakeChangeInformation)
    .Example("OutputSpacing=0.5,2,3 CenterImage=true")
    .NeedsSameGrid = false;
}
} // namespace itk::ocl::detail
