#include "itkCompensatedSummation.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLText.h"
#include "itkOpenCLWeightedWindow.h"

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
  {
    this->SetRadius(radius, cause);
    m_LargestUnrolled = 81;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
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
  /** Weights of both signs can cancel all the digits of a float. */
  ScalarType SumType(const Capabilities & caps) const
  {
    const bool isFloatEnough =
      m_Output.Pixel.Type == ScalarType::Float && this->Input().Pixel.Type != ScalarType::Double &&
      m_Weights.size() <= MostFloatTerms &&
      std::all_of(m_Weights.begin(), m_Weights.end(), [](double weight) { return weight >= 0; });
    return isFloatEnough ? ScalarType::Float : caps.RealType();
  }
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

Extent HalfOf(Extent size)
{
  std::transform(size.begin(), size.end(), size.begin(), [](std::int64_t length) { return length / 2; });
  return size;
}

/** A scalar image's pixels, x fastest. */
std::vector<double> ValuesOf(const NodePointer & node, Evaluator & evaluator)
{
  const ImageInfo & info = node->Info();
  const auto held = node->Acquire();
  const bool isOnHost = held && held->Host && held->Host->Region == info.Largest;
  const HostImage image = isOnHost ? *held->Host : HostImage::Allocate(evaluator.MainQueue(), info.Pixel, info.Largest);
  if (!isOnHost)
  {
    evaluator.ToHost(node, image);
  }
  std::vector<double> values(info.Largest.Pixels());
  for (std::size_t i = 0; i < values.size(); ++i)
  {
    values[i] =
      Scalar::Load(info.Pixel.Type, static_cast<const char *>(image.Data.get()) + i * info.Pixel.Size()).As<double>();
  }
  return values;
}

/** The inner product with a kernel image, mirrored. Made from the call alone it knows only the geometry, and Apply()
 * makes it again with the kernel's values. */
class Convolution : public InnerProduct
{
public:
  Convolution(const Call & call, const Extent & size, const std::vector<double> & values = {})
    : InnerProduct(call, HalfOf(size), "the size of KernelImage")
    , m_Call(call)
    , m_Size(size)
  {
    if (call.Parameters.String("OutputRegionMode") == "Valid")
    {
      this->ShrinkToValid();
    }
    if (!values.empty())
    {
      this->SetWeights(values, call.Parameters.Flag("Normalize") ? this->SumOf(values) / TruncationGuard(call) : 1);
    }
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return input == 0 ? InnerProduct::InputBox(0, output) : this->Input(input).Largest;
  }

  void Verify() const override
  {
    const ImageInfo & kernel = this->Input(1);
    if (kernel.Largest.IsEmpty() || kernel.Pixel.Components != 1 || kernel.Dimension > m_Output.Dimension)
    {
      this->Reject(Text("KernelImage is ",
                        SizeText(kernel.Largest, kernel.Dimension),
                        " with ",
                        kernel.Pixel.Components,
                        " components per pixel. It must be scalar, not empty, and have at most ",
                        m_Output.Dimension,
                        " axes."));
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    Call call = m_Call;
    call.Inputs.resize(1);
    return Node::Defer(std::make_shared<Convolution>(call, m_Size, ValuesOf(inputs[1], evaluator)), { inputs[0] });
  }

private:
  void ShrinkToValid()
  {
    Box & box = m_Output.Largest;
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const bool fits = box.Size[axis] >= 2 * m_Radius[axis];
      box.Index[axis] = fits ? box.Index[axis] + (m_Size[axis] - 1) / 2 : 0;
      box.Size[axis] = fits ? box.Size[axis] - m_Size[axis] + 1 : 0;
    }
  }

  double SumOf(const std::vector<double> & values) const
  {
    CompensatedSummation<double> sum;
    for (const double value : values)
    {
      sum += value;
    }
    if (Math::AlmostEquals(sum.GetSum(), 0.0))
    {
      this->Reject("KernelImage's values add up to 0, so it cannot be normalised. Set Normalize=false.");
    }
    return sum.GetSum();
  }

  /** Along an axis of even size, the window's lowest place has no weight. */
  void SetWeights(const std::vector<double> & values, double divisor)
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
      m_Weights[place] = values[i] / divisor;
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
           "The inner product of a list of weights with the box around each pixel.",
           WeightedWindow::WithBorder(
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

  Description & convolution =
    catalogue
      .Add(
        "Smoothing",
        "Convolution",
        "Convolves with a kernel image, directly: the cost grows with the kernel's pixels.",
        WeightedWindow::WithBorder(
          { Parameter("KernelImage", Parameter::Image, "", "The kernel. Its spacing, origin and direction are ignored.")
              .Required(),
            { "Normalize", Parameter::Flag, "false", "Whether the kernel is divided by its sum." },
            { "OutputRegionMode",
              Parameter::Choice,
              "Same|Valid",
              "Valid keeps only the pixels for which the kernel lies inside the image." } }),
        [](const Call & call) { return std::make_shared<Convolution>(call, call.Inputs.at(1).Largest.Size); })
      .Example("KernelImage=@kernel Normalize=true BoundaryCondition=Constant")
      .Example("KernelImage=@kernel Normalize=true OutputRegionMode=Valid")
      .InSimpleItkOrder("Normalize BoundaryCondition OutputRegionMode");
  convolution.Accuracy = RealArithmetic;
  convolution.TakesComponents = true;
  convolution.NeedsSameGrid = false;
}
} // namespace itk::ocl::detail
