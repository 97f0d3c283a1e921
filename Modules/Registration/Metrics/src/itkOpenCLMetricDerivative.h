#ifndef itkOpenCLMetricDerivative_h
#define itkOpenCLMetricDerivative_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
/** Adds up the points' pulls as a derivative by a transform's parameters. */
class MetricDerivative
{
public:
  MetricDerivative(const MetricSampler & sampler, ScalarType fixed, ScalarType moving)
    : m_Sampler(sampler)
    , m_Fixed(fixed)
    , m_Moving(moving)
  {
  }

  /** `pulls` are the PULL_PARAMETERS of MetricTerms.clh. Throws OpenCLUnsupportedError unless the transform is linear,
   * or is a B-spline, perhaps between linear ones that are not optimised. */
  template <typename TValue>
  std::vector<double> Sum(const TransformBaseTemplate<TValue> & transform,
                          const MetricSampler::Mapping & mapping,
                          const MetricSampler::Arguments & pulls);

private:
  /** How the points fall into a B-spline's cells. */
  struct Cells
  {
    AffineMap PointToGrid;
    Extent Size{};
    unsigned int Order = 0;

    /** About how many points have to be tried for one cell. */
    double Candidates = 0;

    /** As in MetricSpline.cl. */
    OpenCLBuffer Sorted{};
    OpenCLBuffer Starts{};
    OpenCLBuffer Reach{};
  };

  std::vector<double> SumSpline(const MetricSampler::Mapping & mapping,
                                std::size_t spline,
                                const MetricSampler::Arguments & pulls);
  void SortList(Cells & cells) const;
  void FindReach(Cells & cells) const;

  const MetricSampler & m_Sampler;
  ScalarType m_Fixed;
  ScalarType m_Moving;
  Cells m_Cells;
};
} // namespace itk::ocl::detail

#endif
