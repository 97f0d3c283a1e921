#include "itkOpenCLInterpolation.h"

#include "itkOpenCLClassName.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLResamplingParameters.h"
#include "itkOpenCLSplinePrefilter.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
constexpr const char * Methods = "linear|nearest|bspline|sinc|label";
constexpr const char * Windows = "hamming|cosine|welch|lanczos|blackman";
constexpr const char * Borders = "zerofluxneumann|constant|periodic";
constexpr int PeriodicBorder = 2;

/** The weights lie in private memory. */
constexpr int LargestSincRadius = 16;

int ChoiceNumber(const std::string & choice, const char * choices)
{
  const std::vector<std::string> all = Split(choices, '|');
  return static_cast<int>(std::find(all.begin(), all.end(), choice) - all.begin());
}

/** The choice that stands between two texts in a class's name; empty if there is none. */
std::string ChoiceIn(const ClassName & name,
                     const std::string & before,
                     const char * choices,
                     const std::string & after)
{
  for (const std::string & choice : Split(choices, '|'))
  {
    if (Lowercase(name.Template) == Lowercase(Text(before, choice, after)))
    {
      return choice;
    }
  }
  return {};
}

/** A radius as a template's argument, such as "3u" or "(unsigned int)3". */
int RadiusIn(const std::string & argument)
{
  return std::stoi(argument.substr(argument.find_first_of("0123456789")));
}

void DescribeSinc(const ClassName & sinc, Request & request)
{
  const ClassName window(sinc.Arguments.at(2));
  const ClassName border(sinc.Arguments.at(3));
  const std::string windowChoice = ChoiceIn(window, "itk::Function::", Windows, "WindowFunction");
  const std::string borderChoice = ChoiceIn(border, "itk::", Borders, "BoundaryCondition");
  const int radius = RadiusIn(sinc.Arguments.at(1));
  if (windowChoice.empty() || window.Arguments.at(1) != "double" || window.Arguments.at(2) != "double")
  {
    request.UnsupportedSetting = Text("a sinc with the window ", sinc.Arguments.at(2));
  }
  else if (borderChoice.empty())
  {
    request.UnsupportedSetting = Text("a sinc with the boundary condition ", border.Template);
  }
  else if (radius < 1 || radius > LargestSincRadius)
  {
    request.UnsupportedSetting = Text("a sinc whose radius is not between 1 and ", LargestSincRadius);
  }
  else
  {
    request.Set("Interpolator", "sinc").Set("SincWindow", windowChoice).Set("SincBoundary", borderChoice);
    request.Set("SincRadius", radius).Set("SincWindowRadius", RadiusIn(window.Arguments.at(0)));
  }
}
} // namespace

void DescribeInterpolatorClass(const LightObject * interpolator, int splineOrder, Request & request)
{
  if (interpolator == nullptr)
  {
    request.UnsupportedSetting = "a null interpolator";
    return;
  }
  const ClassName name(typeid(*interpolator));
  if (name.Template == "itk::LinearInterpolateImageFunction")
  {
    request.Set("Interpolator", "linear");
  }
  else if (name.Template == "itk::NearestNeighborInterpolateImageFunction")
  {
    request.Set("Interpolator", "nearest");
  }
  else if (name.Template == "itk::BSplineInterpolateImageFunction" && splineOrder >= 0)
  {
    request.Set("Interpolator", "bspline").Set("SplineOrder", splineOrder);
    request.Set("FloatCoefficients", name.Arguments.at(2) == "float");
  }
  else if (name.Template == "itk::BSplineResampleImageFunction" && splineOrder >= 0)
  {
    request.Set("Interpolator", "bspline").Set("SplineOrder", splineOrder).Set("TakesCoefficients", true);
  }
  else if (name.Template == "itk::WindowedSincInterpolateImageFunction")
  {
    DescribeSinc(name, request);
  }
  else
  {
    request.UnsupportedSetting = Text("an interpolator of the class ", name.Template);
  }
}

std::vector<Parameter> Interpolation::Parameters()
{
  return {
    Parameter("Interpolator",
              Parameter::Choice,
              Methods,
              "For labels, use label or nearest. label gives the one with the most linear weight, and of equal ones "
              "the lowest.")
      .ForMasks("nearest"),
    RoundingParameter(),
    SplineOrderParameter(),
    Parameter("SincRadius", Parameter::Integer, "5", "The sinc's radius in pixels.").Within(1, LargestSincRadius),
    { "SincWindow", Parameter::Choice, Windows, "The window that ends the sinc." },
    { "SincBoundary", Parameter::Choice, Borders, "What the sinc sees beyond the image; the constant is 0." }
  };
}

Interpolation::Interpolation(const Call & call, const std::string & outside)
  : m_Image(call.Inputs[0])
  , m_OutputType(call.OutputType)
  , m_Method(static_cast<Method>(ChoiceNumber(call.Parameters.String("Interpolator"), Methods)))
  , m_Window(ChoiceNumber(call.Parameters.String("SincWindow"), Windows))
  , m_Border(ChoiceNumber(call.Parameters.String("SincBoundary"), Borders))
  , m_Outside(call.Parameters.List(outside))
{
  const Settings & parameters = call.Parameters;
  const auto isOn = [&](const char * name) { return parameters.Has(name) && parameters.Flag(name); };
  const std::int64_t taps[] = { 2, 0, parameters.Integer("SplineOrder") + 1, 2 * parameters.Integer("SincRadius"), -1 };
  m_Taps = taps[m_Method];
  m_WindowRadius = parameters.Integer(parameters.Has("SincWindowRadius") ? "SincWindowRadius" : "SincRadius");
  m_Extrapolates = isOn("UseNearestNeighborExtrapolator");
  m_Rounds = RoundsToNearest(call);
  m_NormalizesSinc = !call.FollowsItk;
  m_HasFloatCoefficients = isOn("FloatCoefficients");
  m_TakesCoefficients = isOn("TakesCoefficients");

  const unsigned int components = m_Image.Pixel.Components;
  if (m_Outside.size() != 1 && m_Outside.size() != components)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": ",
                                   outside,
                                   " has ",
                                   m_Outside.size(),
                                   " values, but a pixel has ",
                                   components,
                                   ". Give one, or one for each."));
  }
  m_Outside.resize(components, Scalar(m_Outside.front()));
}

ScalarType Interpolation::Work(const Capabilities & caps) const
{
  // The prefilter multiplies the finest detail by 3 per axis for a cubic and by 7.5 for a quintic, and rounding with
  // it.
  const bool amplifies = m_Method == BSpline && (m_Taps > 4 || (m_Taps > 2 && m_Image.Dimension > 3));
  const bool floatWillDo = m_OutputType == ScalarType::Float && m_Image.Pixel.Type != ScalarType::Double && !amplifies;
  return floatWillDo ? ScalarType::Float : caps.RealType();
}

bool Interpolation::IsSmooth() const
{
  // ITK chooses a spline's taps in float, which shows below order 2.
  return !m_Extrapolates && (m_Method == Linear || (m_Method == BSpline && (m_Taps == 3 || m_Taps == 4)));
}

Box Interpolation::Support(const Bounds & indices) const
{
  const Box & all = m_Image.Largest;
  if (m_Method == BSpline)
  {
    // Taps beyond an edge are reflected, further in than the others reach.
    return indices.Pixels(all, m_Taps / 2 + 1, m_Taps / 2 + 1);
  }
  Box box = m_Method == Sinc ? indices.Pixels(all, m_Taps / 2 - 1, m_Taps / 2) : indices.Pixels(all, 0, 1);
  for (unsigned int axis = 0; m_Method == Sinc && m_Border == PeriodicBorder && axis < Axes; ++axis)
  {
    box = box.Index[axis] == all.Index[axis] || box.End(axis) == all.End(axis) ? box.WithAxisOf(all, axis) : box;
  }
  return box;
}

std::int64_t Interpolation::Reads() const
{
  const std::int64_t taps = std::max<std::int64_t>(m_Taps, 1);
  return Product({ taps, taps, taps, taps }, 0, m_Image.Dimension) * m_Image.Pixel.Components;
}

void Interpolation::AddDefines(OpenCLDefines & defines, const Capabilities & caps) const
{
  defines.SetType("REAL", this->Work(caps)).Set("EXTRAPOLATES", m_Extrapolates).Set("ROUNDS", m_Rounds);
  if (m_Method != Linear)
  {
    defines.Set("TAPS", m_Taps);
  }
  if (m_Method == Sinc)
  {
    defines.Set("SINC_WINDOW", m_Window).Set("SINC_WINDOW_RADIUS", m_WindowRadius).Set("SINC_BORDER", m_Border);
    defines.Set("NORMALIZES_SINC", m_NormalizesSinc);
  }
}

NodePointer Interpolation::Samples(const NodePointer & image, Evaluator & evaluator) const
{
  const Queue & queue = evaluator.MainQueue();
  const ScalarType work = this->Work(queue.Capabilities());
  const ScalarType type = m_HasFloatCoefficients ? ScalarType::Float : work;
  const auto order = static_cast<unsigned int>(m_Taps - 1);
  if (!this->HasPrefilter())
  {
    return m_HasFloatCoefficients && m_Image.Pixel.Type != type
             ? SplineCoefficients(image, order, type, false, queue.Capabilities())
             : image;
  }

  const std::lock_guard lock(m_Coefficients->Mutex);
  NodePointer & values = m_Coefficients->Values;
  if (!values || m_Coefficients->Context != &evaluator.Context() || !values->Acquire())
  {
    values.reset();
    NodePointer node = SplineCoefficients(image, order, type, work == ScalarType::Float, queue.Capabilities());
    const ImageInfo info = node->Info();
    // On the device they would be pushed out by the tiles that read them, unless they leave those enough room.
    if (info.Pixel.Bytes(info.Largest) > evaluator.Context().GetMemoryBudget() / 4)
    {
      const HostImage host = HostImage::Allocate(queue, info.Pixel, info.Largest);
      evaluator.ToHost(node, host);
      node = Node::Own(info, host);
    }
    evaluator.Materialize(node);
    node->Detach();
    values = node;
    m_Coefficients->Context = &evaluator.Context();
  }
  evaluator.Materialize(values);
  return values;
}
} // namespace itk::ocl::detail
