#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFftProduct.h"
#include "itkOpenCLText.h"
#include "itkOpenCLWeightedWindow.h"
#include "itkOpenCLWindowParameters.h"

namespace itk::ocl::detail
{
namespace
{
/** The most terms that a float sum takes within the bound of 1e-5. */
constexpr std::size_t MostFloatTerms = 343;

/** The most terms, and the largest radius along z, for which ConvolveSmall.cl keeps its sums in registers. */
constexpr std::size_t MostSmallTerms = 343;
constexpr std::int64_t MostSmallDepth = 3;

/** The inner product of each pixel's window with fixed weights. */
class InnerProduct : public WeightedWindow
{
public:
  InnerProduct(const Call & call, const Extent & radius, const std::string & cause)
    : WeightedWindow(call)
    , m_KeepsItksOrder(call.FollowsItk)
  {
    this->SetRadius(radius, cause);
    m_LargestUnrolled = 81;
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    const FftProduct product = this->ByFft();
    return product.Pays(m_Output.Largest, caps) ? product.Temporaries(output, caps)
                                                : WeightedWindow::Temporaries(output, caps);
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    if (const FftProduct product = this->ByFft();
        product.Pays(m_Output.Largest, queue.Capabilities()) && product.Run(queue, inputs[0], output))
    {
      return;
    }
    const ScalarType sumType = this->SumType(queue.Capabilities());
    StagedPlanes shape{ m_Radius, m_Output.Pixel.Components, SizeOf(sumType) };
    shape.Rows = sumType == ScalarType::Float && m_Weights.size() <= MostSmallTerms / 4 ? 8 : 4;
    shape.Edge = m_Border;
    shape.Outside = m_Outside;
    if (m_Weights.size() <= MostSmallTerms && m_Radius[2] <= MostSmallDepth &&
        shape.Fits(queue.Capabilities(), m_Weights.size() * SizeOf(sumType)))
    {
      const KernelSource source("ConvolveSmall", OpenCLDefines().SetType("SUM", sumType));
      shape.Launch(queue, source, "convolveSmall", inputs[0], output, { queue.RealTable(m_Weights, sumType) });
    }
    else
    {
      this->Weigh(queue, KernelSource("ConvolveWindow"), sumType, inputs[0], output);
    }
  }

private:
  FftProduct ByFft() const
  {
    return {
      m_Weights, m_Radius, m_Border, m_Outside, this->Input().Pixel.Type, m_Output.Pixel.Type, m_KeepsItksOrder
    };
  }

  /** Weights of both signs can cancel all the digits of a float. */
  ScalarType SumType(const Capabilities & caps) const
  {
    const bool isFloatEnough =
      m_Output.Pixel.Type == ScalarType::Float && this->Input().Pixel.Type != ScalarType::Double &&
      m_Weights.size() <= MostFloatTerms &&
      std::all_of(m_Weights.begin(), m_Weights.end(), [](double weight) { return weight >= 0; });
    return isFloatEnough ? ScalarType::Float : caps.RealType();
  }

  bool m_KeepsItksOrder;
};

class NeighborhoodOperator : public InnerProduct
{
public:
  explicit NeighborhoodOperator(const Call & call)
    : InnerProduct(call, call.Parameters.PerAxis("Radius"), "the Radius")
  {
    for (const Scalar & weight : call.Parameters.List("Operator"))
    {
      m_Weights.push_back(weight.As<double>());
    }
  }

  void Verify() const override
  {
    if (static_cast<std::int64_t>(m_Weights.size()) != this->Window().Pixels())
    {
      this->Reject(Text("Operator has ",
                        m_Weights.size(),
                        " values, but the Radius gives a window of ",
                        SizeText(this->Window(), m_Output.Dimension),
                        ", which needs ",
                        this->Window().Pixels(),
                        "."));
    }
  }
};

/** The inner product with a kernel image, mirrored. Made from the call alone it knows only the geometry, and Apply()
 * makes it again with the kernel's values. */
class Convolution : public InnerProduct
{
public:
  Convolution(const Call & call, const Extent & size, const std::vector<double> & values = {})
    : InnerProduct(call, KernelRadius(size), "the size of KernelImage")
    , m_Call(call)
    , m_Size(size)
  {
    m_Output.Largest = ConvolvedRegion(call, size);
    if (!values.empty())
    {
      this->SetWeights(values);
    }
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return input == 0 ? InnerProduct::InputBox(0, output) : this->Input(input).Largest;
  }

  void Verify() const override { VerifyKernel(*this); }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    Call call = m_Call;
    call.Inputs.resize(1);
    // Sums in float need a wider guard.
    const double guard = 1 + (TruncationGuard(call) - 1) * (HasDouble(evaluator.Context()) ? 1 : 0x1p23);
    const std::vector<double> weights =
      KernelWeights(*this, inputs[1], evaluator, call.Parameters.Flag("Normalize"), guard);
    return Node::Defer(std::make_shared<Convolution>(call, m_Size, weights), { inputs[0] });
  }

private:
  /** Along an axis of even size, the window's lowest place has no weight. */
  void SetWeights(const std::vector<double> & values)
  {
    const Box window = this->Window();
    m_Weights.assign(window.Pixels(), 0);
    for (std::size_t i = 0; i < values.size(); ++i)
    {
      auto rest = static_cast<std::int64_t>(i);
      std::int64_t place = 0;
      std::int64_t stride = 1;
      for (unsigned int axis = 0; axis < Axes; ++axis)
      {
        place += (window.Size[axis] - 1 - rest % m_Size[axis]) * stride;
        rest /= m_Size[axis];
        stride *= window.Size[axis];
      }
      m_Weights[place] = values[i];
    }
  }

  Call m_Call;
  Extent m_Size;
};
} // namespace

void DescribeConvolutionOperations(Catalogue & catalogue)
{
  Description & product =
    catalogue
      .Add("Smoothing",
           "NeighborhoodOperator",
           "Gives the inner product of a list of weights with the box around each pixel.",
           WithBorderParameters(
             { Parameter("Operator", Parameter::Real, "", "The box's weights, from its lowest corner on, x fastest.")
                 .AsList()
                 .Required(),
               Parameter("Radius", Parameter::Integer, "", "Half the box, in pixels.")
                 .PerAxis()
                 .Within(0, MaximumRadius)
                 .Required() }),
           MakeOperation<NeighborhoodOperator>)
      .Example("Operator=0.25,0.5,0.25 Radius=1,0,0");
  product.Accuracy = RealArithmetic;
  product.TakesComponents = true;

  const auto add = [&](const char * family, const char * name, const char * summary)
  {
    const auto make = [](const Call & call)
    { return std::make_shared<Convolution>(call, call.Inputs.at(1).Largest.Size); };
    Description & convolution = catalogue.Add(family, name, summary, KernelParameters(), make)
                                  .Example("KernelImage=@kernel Normalize=true BoundaryCondition=Constant")
                                  .Example("KernelImage=@kernel Normalize=true OutputRegionMode=Valid")
                                  .InSimpleItkOrder("Normalize BoundaryCondition OutputRegionMode");
    convolution.Accuracy = RealArithmetic;
    convolution.TakesComponents = true;
    convolution.NeedsSameGrid = false;
  };
  add("Smoothing", "Convolution", "Convolves with a kernel image. It takes the FFT by itself where that is faster.");
  add("Frequency",
      "FFTConvolution",
      "Convolves with a kernel image through the FFT. Convolution does so only where that is faster.");
}
} // namespace itk::ocl::detail
