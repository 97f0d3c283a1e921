#include "itkOpenCLCatalogue.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLPatch.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** One item adds up a bin, so larger bins are reduced one axis at a time. */
constexpr std::int64_t LargestWholeBin = 4096;

Coordinates CentreOf(const ImageInfo & image)
{
  Coordinates index{};
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    index[axis] = static_cast<double>(image.Largest.Index[axis] + image.Largest.End(axis) - 1) / 2;
  }
  return PointOfContinuousIndex(image, index);
}

/** The spacing and the start index, which both filters share. */
ImageInfo Coarser(const Call & call, const Extent & factors)
{
  ImageInfo output = LikeInput(call);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    output.Spacing[axis] *= static_cast<double>(factors[axis]);
    output.Largest.Index[axis] = -DivideDown(-output.Largest.Index[axis], factors[axis]);
  }
  return output;
}

OperationPointer MakeShrink(const Call & call)
{
  const ImageInfo & input = call.Inputs[0];
  const Extent factors = call.Parameters.PerAxis("ShrinkFactors", 1);
  Rearrangement plan(call);
  ImageInfo & output = plan.Output;
  output = Coarser(call, factors);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    output.Largest.Size[axis] = std::max<std::int64_t>(1, input.Largest.Size[axis] / factors[axis]);
  }
  const Coordinates inputCentre = CentreOf(input);
  const Coordinates outputCentre = CentreOf(output);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    output.Origin[axis] += inputCentre[axis] - outputCentre[axis];
  }
  const Extent first = IndexOfPoint(input, PointOfIndex(output, output.Largest.Index));
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const std::int64_t offset = first[axis] - output.Largest.Index[axis] * factors[axis];
    plan.Maps[axis] = { axis, std::max<std::int64_t>(0, offset), factors[axis] };
  }
  return MakeGatherAxes(call, plan);
}

class BinShrink : public Operation
{
public:
  explicit BinShrink(const Call & call)
    : Operation(call)
    , m_Factors(call.Parameters.PerAxis("ShrinkFactors", 1))
    , m_Rounds(!IsReal(call.OutputType) &&
               (!call.FollowsItk || (m_Output.Pixel.Components == 1 && !call.Parameters.Has("ArrayPixels"))))
  {
    const ImageInfo & input = this->Input();
    m_Output = Coarser(call, m_Factors);
    Coordinates centre{};
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      centre[axis] = static_cast<double>(m_Factors[axis] - 1) / 2;
      m_Output.Largest.Size[axis] = DivideDown(input.Largest.End(axis), m_Factors[axis]) - m_Output.Largest.Index[axis];
      if (m_Output.Largest.Size[axis] < 1)
      {
        this->Reject(Text("the ",
                          input.Largest.Size[axis],
                          " pixels along axis ",
                          axis,
                          " hold no whole bin of ",
                          m_Factors[axis],
                          ". Lower ShrinkFactors."));
      }
    }
    m_Output.Origin = PointOfContinuousIndex(input, centre);

    for (unsigned int axis = Axes; axis-- > 0 && this->BinSize() > LargestWholeBin;)
    {
      if (m_Factors[axis] > 1)
      {
        m_Passes.push_back({ 1, 1, 1, 1 });
        m_Passes.back()[axis] = m_Factors[axis];
      }
    }
    if (m_Passes.empty())
    {
      m_Passes = { m_Factors };
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    Box box;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      box.Index[axis] = output.Index[axis] * m_Factors[axis];
      box.Size[axis] = output.Size[axis] * m_Factors[axis];
    }
    return box.Intersection(this->Input().Largest);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    BufferSizes sizes;
    Box box = this->InputBox(0, output);
    for (std::size_t pass = 0; pass + 1 < m_Passes.size(); ++pass)
    {
      box = Reduced(box, m_Passes[pass]);
      sizes.push_back(this->SumFormat(caps).Bytes(box));
    }
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const PixelFormat sums = this->SumFormat(queue.Capabilities());
    DeviceImage source = inputs[0];
    for (const Extent & factors : m_Passes)
    {
      const bool isLast = &factors == &m_Passes.back();
      const DeviceImage target = isLast ? output : DeviceImage(queue, sums, Reduced(source.Region, factors));
      OpenCLDefines defines;
      defines.SetType("INPUT", source.Pixel.Type).SetType("OUTPUT", target.Pixel.Type).SetType("WORK", sums.Type);
      const Extent size = SizeInScalars(target.Region, sums);
      const Scalar scale = isLast ? 1 / static_cast<double>(this->BinSize()) : 1;
      LaunchPatches(queue,
                    { "BinShrink", defines.Set("ROUNDS", isLast && m_Rounds) },
                    size,
                    1,
                    { source,
                      target,
                      static_cast<cl_int>(sums.Components),
                      ToInt4(size),
                      ToInt4(factors),
                      scale.CastTo(sums.Type) });
      source = target;
    }
  }

private:
  static Box Reduced(Box box, const Extent & factors)
  {
    std::transform(box.Size.begin(), box.Size.end(), factors.begin(), box.Size.begin(), std::divides<>());
    return box;
  }

  std::int64_t BinSize() const { return Box{ {}, m_Factors }.Pixels(); }

  PixelFormat SumFormat(const Capabilities & caps) const { return { caps.RealType(), m_Output.Pixel.Components }; }

  Extent m_Factors;

  /** ITK rounds integer scalars, but truncates the components of any other pixel. */
  bool m_Rounds;
  std::vector<Extent> m_Passes;
};
} // namespace

void DescribeShrinkOperations(Catalogue & catalogue)
{
  const Parameter factors = Parameter("ShrinkFactors", Parameter::Integer, "1", "Input pixels per output pixel.")
                              .PerAxis()
                              .Within(1, std::numeric_limits<std::int32_t>::max());
  catalogue.Add("Grid", "Shrink", "Keeps every n-th pixel. The image's centre stays in place.", { factors }, MakeShrink)
    .Example("ShrinkFactors=2,3,4")
    .PickingValues()
    .KeepingMask()
    .TakesComponents = true;

  Description & bins = catalogue
                         .Add("Grid",
                              "BinShrink",
                              "Averages bins of pixels, and drops the incomplete ones. Integers are rounded; in "
                              "C++, as in ITK, only scalars are.",
                              { factors },
                              MakeOperation<BinShrink>)
                         .Example("ShrinkFactors=2,3,2")
                         .Hiding("ArrayPixels");
  bins.Accuracy = RealArithmetic;
  bins.KeepingMask().TakesComponents = true;
}
} // namespace itk::ocl::detail
