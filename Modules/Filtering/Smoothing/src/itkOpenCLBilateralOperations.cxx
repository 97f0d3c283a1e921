#include "itkMath.h"
#include "itkOpenCLText.h"
#include "itkOpenCLWeightedWindow.h"

#include <numeric>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** Values further apart than this many RangeSigma do not mix. */
constexpr double RangeMu = 4;

/** In a flat region an integer output is truncated from a quotient that is within rounding of a whole number. So both
 * sets of weights have to be ITK's to the last bit, down to factors that cancel. */
class Bilateral : public WeightedWindow
{
public:
  explicit Bilateral(const Call & call)
    : WeightedWindow(call)
    , m_Guard(TruncationGuard(call))
    , m_PrefersDouble(call.Parameters.Has(PrefersDouble))
  {
    const Settings & parameters = call.Parameters;
    std::array<double, Axes> sigma{};
    Extent radius = parameters.PerAxis("Radius");
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const bool isSkipped = !call.FollowsItk && parameters.Real("DomainSigma", axis) == 0;
      sigma[axis] = isSkipped ? 0 : this->Positive(parameters, "DomainSigma", axis);
      radius[axis] = isSkipped ? 0 : radius[axis];
    }
    if (parameters.Flag("AutomaticKernelSize"))
    {
      this->SetRadius(this->RadiusFor(sigma, parameters.Real("DomainMu")), "DomainSigma or DomainMu");
    }
    else
    {
      this->SetRadius(radius, "the Radius");
    }
    this->SetDomainWeights(sigma);
    this->SetRangeWeights(this->Positive(parameters, "RangeSigma", 0),
                          parameters.Integer("NumberOfRangeGaussianSamples"));
    // With wider pixels, a larger plane does not fit in the registers.
    m_LargestUnrolled = this->IsByLevel() ? 121 : 49;
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    BufferSizes sizes = WeightedWindow::Temporaries(output, caps);
    sizes.push_back(m_Range.size() * sizeof(double));
    if (this->Estimates(caps))
    {
      sizes.insert(sizes.end(), { m_Weights.size() * sizeof(float), m_Range.size() * sizeof(float) });
    }
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Capabilities & caps = queue.Capabilities();
    const auto beyond = static_cast<cl_int>(m_Range.size() - 1);
    if (this->Estimates(caps))
    {
      this->Weigh(queue,
                  KernelSource("BilateralEstimate"),
                  ScalarType::Float,
                  inputs[0],
                  output,
                  queue.RealTable(m_Range, ScalarType::Float),
                  queue.Table(m_Weights),
                  queue.Table(m_Range),
                  beyond,
                  m_Guard,
                  m_Guard != 1);
      return;
    }
    const bool sparesDouble = this->SumsInFloat(caps) && m_Output.Pixel.Type == ScalarType::Float && !m_PrefersDouble;
    const ScalarType sumType = sparesDouble ? ScalarType::Float : caps.RealType();
    this->Weigh(
      queue,
      KernelSource("Bilateral", OpenCLDefines().Set("BY_LEVEL", this->IsByLevel()).Set("SPARES_DOUBLE", sparesDouble)),
      sumType,
      inputs[0],
      output,
      queue.RealTable(m_Range, sumType),
      beyond,
      Scalar(m_Limit).CastTo(caps.RealType()),
      Scalar(m_Scale).CastTo(caps.RealType()),
      static_cast<float>(m_Scale),
      Scalar(m_Guard).CastTo(sumType));
  }

private:
  double Positive(const Settings & parameters, const std::string & name, std::size_t index) const
  {
    const double value = parameters.Real(name, index);
    if (!std::isnormal(value * value))
    {
      this->Reject(Text(name, "=", value, " is not valid. It must be above 0."));
    }
    return value;
  }

  Extent RadiusFor(const std::array<double, Axes> & sigma, double mu) const
  {
    Extent radius{ 0, 0, 0, 0 };
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const double pixels = std::ceil(mu * sigma[axis] / std::abs(m_Output.Spacing[axis]));
      radius[axis] = static_cast<std::int64_t>(std::fmin(pixels, MaximumRadius + 1));
    }
    return radius;
  }

  void SetDomainWeights(const std::array<double, Axes> & sigma)
  {
    // The exponents of the window's first axes, extended by one axis at a time.
    m_Weights = { 0 };
    double denominator = 1;
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      if (sigma[axis] == 0)
      {
        continue;
      }
      const auto position = [&](std::int64_t place)
      { return m_Output.Origin[axis] + m_Output.Spacing[axis] * static_cast<double>(place); };
      const std::vector<double> lower = std::exchange(m_Weights, {});
      for (std::int64_t place = 0; place <= 2 * m_Radius[axis]; ++place)
      {
        const double distance = position(place) - position(m_Radius[axis]);
        for (const double exponent : lower)
        {
          m_Weights.push_back(exponent + distance * distance / (2 * sigma[axis] * sigma[axis]));
        }
      }
      denominator *= sigma[axis] * std::sqrt(2 * Math::pi);
    }
    for (double & weight : m_Weights)
    {
      weight = 1 / denominator * std::exp(-weight);
    }
    const double sum = std::accumulate(m_Weights.begin(), m_Weights.end(), 0.0);
    for (double & weight : m_Weights)
    {
      weight /= sum;
    }
  }

  void SetRangeWeights(double sigma, std::int64_t samples)
  {
    m_Limit = RangeMu * sigma;
    m_Scale = static_cast<double>(samples) / m_Limit;
    // Rounding can take a distance just under the limit to the sample after ITK's last.
    double distance = 0;
    for (std::int64_t sample = 0; sample <= samples; ++sample)
    {
      m_Range.push_back(std::exp(-0.5 * distance * distance / (sigma * sigma)) / (sigma * std::sqrt(2 * Math::pi)));
      distance += m_Limit / static_cast<double>(samples);
    }
    if (this->IsByLevel())
    {
      const std::vector<double> bySample = std::exchange(m_Range, {});
      const int levels = 1 << (8 * SizeOf(this->Input().Pixel.Type));
      for (int level = 0; level < levels && level < m_Limit; ++level)
      {
        m_Range.push_back(bySample[static_cast<std::size_t>(level * m_Scale)]);
      }
    }
    m_Range.push_back(0);
  }

  bool IsByLevel() const { return SizeOf(this->Input().Pixel.Type) <= 2; }

  /** Whether doubles are slow, and sums in float are short enough, and neither they nor the weights leave its range. */
  bool SumsInFloat(const Capabilities & caps) const
  {
    return caps.HasDouble && caps.HasSlowDouble && FloatHolds(this->Input().Pixel.Type) &&
           m_Weights.size() <= 1 << 13 && m_Limit > 0x1p-40 && m_Limit < 0x1p40 && m_Scale * m_Limit < 0x1p16;
  }

  bool Estimates(const Capabilities & caps) const
  {
    return this->SumsInFloat(caps) && this->IsByLevel() && !IsReal(m_Output.Pixel.Type);
  }

  double m_Guard;
  bool m_PrefersDouble;

  /** The weights for differences in value, ending with 0. */
  std::vector<double> m_Range;

  double m_Limit = 0;

  /** Samples per unit of difference. */
  double m_Scale = 0;
};
} // namespace

void DescribeBilateralOperations(Catalogue & catalogue)
{
  Description & bilateral =
    catalogue
      .Add("Smoothing",
           "Bilateral",
           "Blurs and keeps edges: a mean weighted by Gaussians of distance and of difference in value.",
           { Parameter("DomainSigma",
                       Parameter::Real,
                       "4",
                       "The deviation in space, in physical units. Outside C++, 0 skips an axis.")
               .PerAxis()
               .Within(0, 1e20),
             Parameter("RangeSigma", Parameter::Real, "50", "The deviation in value.").Within(0, 1e100),
             Parameter("DomainMu", Parameter::Real, "2.5", "The automatic radius, in units of DomainSigma.")
               .Within(0, 1e20),
             { "AutomaticKernelSize", Parameter::Flag, "true", "Whether DomainMu sets the radius, and not Radius." },
             Parameter("Radius", Parameter::Integer, "1", "Half the window, in pixels, without AutomaticKernelSize.")
               .PerAxis()
               .Within(0, MaximumRadius),
             Parameter("NumberOfRangeGaussianSamples", Parameter::Integer, "100", "The steps of the Gaussian in value.")
               .Within(1, 1 << 22),
             Parameter("FilterDimensionality", Parameter::Integer, "dimension", "Has no effect, as in ITK.")
               .Within(0, std::numeric_limits<unsigned int>::max()) },
           MakeOperation<Bilateral>)
      .Example("DomainSigma=0.8 RangeSigma=30")
      .InSimpleItkOrder("DomainSigma RangeSigma NumberOfRangeGaussianSamples");
  bilateral.Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
