// The transforms themselves, and the filters that prepare and rearrange their images.

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLSpectra.h"
#include "itkOpenCLText.h"
#include "itkOpenCLWindowParameters.h"

namespace itk::ocl::detail
{
namespace
{
class FourierTransform : public WholeImageOperation
{
public:
  enum Kind
  {
    RealToWhole,
    WholeToReal,
    RealToHalf,
    HalfToReal,
    ComplexToComplex
  };

  FourierTransform(const Call & call, Kind kind)
    : WholeImageOperation(call)
    , m_Kind(kind)
    , m_IsBackward(kind == WholeToReal || kind == HalfToReal ||
                   (kind == ComplexToComplex && call.Parameters.String("TransformDirection") == "Inverse"))
  {
    RequireRealOutput(call);
    if (kind != RealToWhole && kind != RealToHalf && this->Input().Pixel.Components != 2)
    {
      this->Reject(Text("the input must be complex, as the output of ",
                        kind == HalfToReal ? "RealToHalfHermitian" : "",
                        "ForwardFFT is."));
    }
    const bool givesReals = kind == WholeToReal || kind == HalfToReal;
    m_Output.Pixel = { call.OutputType, givesReals ? 1U : 2U, givesReals ? PixelKind::Plain : PixelKind::Complex };
    std::int64_t & length = m_Output.Largest.Size[0];
    length = kind == RealToHalf   ? length / 2 + 1
             : kind == HalfToReal ? 2 * (length - 1) + call.Parameters.Integer("ActualXDimensionIsOdd")
                                  : length;
  }

  void Verify() const override
  {
    if (this->Input().Largest.IsEmpty() || m_Output.Largest.IsEmpty())
    {
      this->Reject("an image without pixels has no transform.");
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const Spectra spectra(evaluator, this->Name(), std::max(m_Output.Pixel.Type, this->Input().Pixel.Type));
    const NodePointer result =
      m_Kind == RealToHalf   ? spectra.Half(inputs[0])
      : m_Kind == HalfToReal ? spectra.FromHalf(inputs[0], m_Output.Largest.Size[0], true)
                             : spectra.Whole(inputs[0], m_IsBackward ? FourierLines::Backward : FourierLines::Forward);
    if (m_Kind == WholeToReal)
    {
      return ApplyFormula(this->Name(), { result }, m_Output.Pixel.Type, { "", {}, "out[0] = a[0];" }, 1);
    }
    return spectra.Type() == m_Output.Pixel.Type ? result
                                                 : ApplyFormula(this->Name(), { result }, m_Output.Pixel.Type, { "a" });
  }

private:
  Kind m_Kind;
  bool m_IsBackward;
};

OperationPointer MakeFftShift(const Call & call)
{
  Rearrangement plan(call);
  for (AxisMap & map : plan.Maps)
  {
    const std::int64_t length = plan.Output.Largest.Size[map.Axis];
    map.Offset = call.Parameters.Flag("Inverse") ? length / 2 : -(length / 2);
    map.Period = length > 1 ? length : 0;
  }
  return MakeGatherAxes(call, plan);
}

OperationPointer MakeFftPad(const Call & call)
{
  Rearrangement plan(call);
  plan.SetBorder(call);
  const std::int64_t prime = call.Parameters.Integer("SizeGreatestPrimeFactor");
  Box & box = plan.Output.Largest;
  for (unsigned int axis = 0; axis < plan.Output.Dimension; ++axis)
  {
    const std::int64_t length = box.Size[axis];
    box.Size[axis] = prime > 1 ? FourierLines::SmoothLength(length, prime) : length + prime * (length % 2);
    box.Index[axis] -= (box.Size[axis] - length) / 2;
  }
  return MakeGatherAxes(call, plan);
}
} // namespace

void DescribeFourierOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name,
                       const char * summary,
                       FourierTransform::Kind kind,
                       std::vector<Parameter> parameters = {}) -> Description &
  {
    Description & transform =
      catalogue.Add("Frequency",
                    name,
                    summary,
                    std::move(parameters),
                    [kind](const Call & call) { return std::make_shared<FourierTransform>(call, kind); });
    transform.Accuracy = RealArithmetic;
    transform.NeedsWholeImage = true;
    transform.TakesComponents = kind != FourierTransform::RealToWhole && kind != FourierTransform::RealToHalf;
    return transform.GivesReals();
  };
  add("ForwardFFT",
      "Gives the Fourier transform of a real image of any size, with frequency 0 in the first pixel.",
      FourierTransform::RealToWhole);
  add("InverseFFT",
      "Gives the real part of the inverse Fourier transform, which undoes ForwardFFT.",
      FourierTransform::WholeToReal)
    .ExampleOn("spectrum");
  add("RealToHalfHermitianForwardFFT",
      "Gives the first half along x of what ForwardFFT gives, from which the rest follows. It takes half the time and "
      "memory.",
      FourierTransform::RealToHalf);
  add("HalfHermitianToRealInverseFFT",
      "Undoes RealToHalfHermitianForwardFFT.",
      FourierTransform::HalfToReal,
      { { "ActualXDimensionIsOdd", Parameter::Flag, "false", "Whether the real image's length along x is odd." } })
    .ExampleOn("complex")
    .Example("ActualXDimensionIsOdd=true");
  add(
    "ComplexToComplexFFT",
    "Gives the Fourier transform of a complex image, or its inverse.",
    FourierTransform::ComplexToComplex,
    { { "TransformDirection", Parameter::Choice, "Forward|Inverse", "The inverse divides by the number of pixels." } })
    .ExampleOn("complex", "TransformDirection=Inverse")
    // ITK's class for FFTW turns the other way than all its other transforms.
    .Corrects = [](const Call &) { return ItkHasFftw; };

  catalogue
    .Add("Frequency",
         "FFTShift",
         "Moves frequency 0 from the first pixel to the middle.",
         { { "Inverse", Parameter::Flag, "false", "Moves it back, which differs along an axis of odd length." } },
         MakeFftShift)
    .Example("")
    .Example("Inverse=true")
    .PickingValues()
    .KeepingMask()
    .TakesComponents = true;
  catalogue
    .Add("Frequency",
         "FFTPad",
         "Pads both ends of each axis, to a length that is quick to transform.",
         WithBorderParameters({ GreatestPrimeParameter() }),
         MakeFftPad)
    .Example("SizeGreatestPrimeFactor=3")
    .Example("SizeGreatestPrimeFactor=2 BoundaryCondition=Periodic")
    .InSimpleItkOrder("BoundaryCondition SizeGreatestPrimeFactor")
    .PickingValues()
    .KeepingMask()
    .TakesComponents = true;
}
} // namespace itk::ocl::detail
