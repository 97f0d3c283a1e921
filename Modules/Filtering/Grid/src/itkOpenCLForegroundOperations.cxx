// The crop to the foreground, and its inverse.

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLGridValues.h"
#include "itkOpenCLPatch.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** The setting in which the survey leaves the foreground's Box. */
constexpr const char * FoundBox = "Found";

/** Finds the least box around the pixels of a byte image that are not 0. */
class Bounds : public Operation
{
public:
  static Box Of(const NodePointer & marks, Evaluator & evaluator)
  {
    Box bounds;
    std::mutex mutex;
    const auto visit = [&](const Queue & queue, std::size_t /*tile*/, const DeviceImages & images)
    {
      const Box part = InTile(queue, images[0]);
      const std::lock_guard lock(mutex);
      bounds = bounds.Hull(part);
    };
    evaluator.InTiles(std::make_shared<Bounds>(Call("CropToForeground", { marks->Info() }, ScalarType::UInt8)),
                      { marks },
                      marks->Info().Largest,
                      [&](const TileRun & run) { run.ForEach(visit); });
    return bounds;
  }

  using Operation::Operation;

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { Ends * sizeof(cl_int) };
  }

private:
  static constexpr std::size_t Ends = std::size_t{ 2 } * Axes;

  static Box InTile(const Queue & queue, const DeviceImage & marks)
  {
    const OpenCLBuffer buffer = queue.Allocate(Ends * sizeof(cl_int));
    queue.Fill(buffer, cl_int{ CL_INT_MAX });
    const Extent size = SizeInScalars(marks.Region, marks.Pixel);
    LaunchPatches(queue, { "FindBounds" }, size, 32, { marks, ToInt4(size), buffer });
    const std::vector<cl_int> ends = queue.Read<cl_int>(buffer, Ends);
    Box box;
    for (unsigned int axis = 0; axis < Axes && ends[0] != CL_INT_MAX; ++axis)
    {
      const std::int64_t scalars = axis == 0 ? marks.Pixel.Components : 1;
      box.Index[axis] = marks.Region.Index[axis] + ends[axis] / scalars;
      box.Size[axis] = -ends[Axes + axis] / scalars - ends[axis] / scalars + 1;
    }
    return box;
  }
};

Settings FindForeground(const Call & call, const Nodes & inputs, Evaluator & evaluator)
{
  Settings found = call.Parameters;
  const NodePointer & image = inputs.back();
  const bool hasThreshold = found.Has("Threshold");
  const char * const name = hasThreshold ? "Threshold" : "BackgroundValue";
  const Settings::Numbers level = found.Has(name) ? found.List(name) : Settings::Numbers{ 0 };
  const auto compared = [&](const char * filter)
  { return ApplyStep(evaluator, filter, { image }, ScalarType::UInt8, Settings().SetNumbers("Constant", level)); };
  // NaN is neither greater nor less.
  const NodePointer marks =
    hasThreshold ? compared("Greater")
                 : ApplyFormula(call.Name, { compared("Greater"), compared("Less") }, ScalarType::UInt8, { "a | b" });
  return found.SetObject(FoundBox, image->Info().Largest.IsEmpty() ? Box() : Bounds::Of(marks, evaluator));
}

OperationPointer MakeCropToForeground(const Call & call)
{
  const Settings & given = call.Parameters;
  if (given.Has("Threshold") && given.Has("BackgroundValue"))
  {
    throw OpenCLArgumentError(call.Name + " takes Threshold or BackgroundValue, but not both.");
  }
  if (call.Inputs.back().Pixel.IsComplex())
  {
    throw OpenCLArgumentError(call.Name + " cannot tell the foreground of complex pixels. Give a real MaskImage.");
  }
  const ImageInfo & input = call.Inputs[0];
  const Box found = given.Has(FoundBox) ? given.Object<Box>(FoundBox) : Box();
  Box region = input.Largest;
  for (unsigned int axis = 0; axis < input.SpaceAxes() && !found.IsEmpty(); ++axis)
  {
    region = region.WithAxisOf(found.Padded(given.PerAxis("Margin")), axis).Intersection(input.Largest);
  }
  Rearrangement plan(call);
  plan.Keep(region);
  Settings::Numbers numbers(region.Index.begin(), region.Index.begin() + input.Dimension);
  numbers.insert(numbers.end(), region.Size.begin(), region.Size.begin() + input.Dimension);
  plan.Results.SetNumbers("Region", numbers);
  return MakeGatherAxes(call, plan);
}

/** 1 or -1 if a step along one image's axis is a step along the other's, or back; otherwise 0. */
std::int64_t StepAlong(const ImageInfo & image, unsigned int axis, const ImageInfo & other, unsigned int otherAxis)
{
  double cosine = 0;
  for (unsigned int row = 0; row < Axes; ++row)
  {
    cosine += image.Direction[row][axis] * other.Direction[row][otherAxis];
  }
  const int sign = cosine < 0 ? -1 : 1;
  bool isSame = std::abs(image.Spacing[axis] - other.Spacing[otherAxis]) <= 1e-5 * image.Spacing[axis];
  for (unsigned int row = 0; row < Axes; ++row)
  {
    isSame = isSame && std::abs(image.Direction[row][axis] - sign * other.Direction[row][otherAxis]) <= 1e-4;
  }
  return isSame ? sign : 0;
}

OperationPointer MakeUncrop(const Call & call)
{
  const ImageInfo & input = call.Inputs[0];
  Rearrangement plan(call);
  ImageInfo & output = plan.Output = call.Inputs[1];
  output.Pixel = LikeInput(call).Pixel;
  plan.Outside = Rearrangement::Border::Constant;
  plan.Constant = PixelOf(call, "Constant");

  // The input's first pixel is the one that a file's rounding has moved least.
  const Coordinates corner = PointOfIndex(input, input.Largest.Index);
  const Extent place = IndexOfPoint(output, corner);
  const Coordinates centre = PointOfIndex(output, place);
  const double pixel = *std::min_element(output.Spacing.begin(), output.Spacing.begin() + output.SpaceAxes());
  bool fits = input.Dimension == output.Dimension;
  for (unsigned int axis = 0; fits && axis < output.Dimension; ++axis)
  {
    unsigned int from = 0;
    while (from + 1 < input.Dimension && StepAlong(output, axis, input, from) == 0)
    {
      ++from;
    }
    const std::int64_t step = StepAlong(output, axis, input, from);
    plan.Maps[axis] = { from, input.Largest.Index[from] - step * place[axis], step };
    fits =
      step != 0 && std::abs(corner[axis] - centre[axis]) <= std::max(pixel / 100, 0x1p-22 * std::abs(corner[axis]));
  }
  if (!fits)
  {
    throw OpenCLArgumentError(call.Name +
                              ": the input's pixels do not lie on those of ReferenceImage. Use Resample with "
                              "that ReferenceImage, which interpolates.");
  }
  return MakeGatherAxes(call, plan);
}
} // namespace

void DescribeForegroundOperations(Catalogue & catalogue)
{
  const auto level = [](const char * name, const char * help)
  { return Parameter(name, Parameter::Real, "", help).AsList().Unrounded().Within(-HUGE_VAL, HUGE_VAL); };
  Description & crop =
    AddMover(catalogue,
             "CropToForeground",
             "Cuts out the least box around the foreground of all channels and time points, and reports it as Region: "
             "the start indices, then the sizes. An image without foreground stays whole. Uncrop undoes it.",
             { { "MaskImage", Parameter::Image, "", "The image whose foreground counts, if that is not the input." },
               Parameter("Margin", Parameter::Integer, "0", "Pixels to keep around the box, as far as the image goes.")
                 .PerAxis()
                 .AsLength()
                 .Within(0, LongestLength),
               level("BackgroundValue", "The foreground is all but this and NaN; 0 if not given."),
               level("Threshold", "The foreground is what is above this, in place of BackgroundValue.") },
             MakeCropToForeground)
      .Example("Threshold=118 Margin=1,0,1")
      .Hiding(FoundBox);
  crop.Survey = FindForeground;
  crop.IsInItk = crop.HasClass = false;

  Description & uncrop =
    AddMover(
      catalogue,
      "Uncrop",
      "Puts an image back on the grid that it was cropped, padded or reoriented from. It moves whole pixels, and "
      "refuses a grid on which they would have to be interpolated.",
      { Parameter("ReferenceImage", Parameter::Image, "", "The image whose grid the output has.").AsGrid().Required(),
        Parameter("Constant", Parameter::OutputPixel, "0", "The value beyond the input: one, or one per component.")
          .AsList() },
      MakeUncrop)
      .Example("ReferenceImage=@input Constant=7");
  uncrop.NeedsSameGrid = uncrop.IsInItk = uncrop.HasClass = false;
}
} // namespace itk::ocl::detail
