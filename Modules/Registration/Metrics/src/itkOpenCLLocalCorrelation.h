#ifndef itkOpenCLLocalCorrelation_h
#define itkOpenCLLocalCorrelation_h

#include "itkOpenCLMetricEngine.h"

namespace itk::ocl::detail
{
/** The mean squared correlation of two images in a window around each point of a lattice. */
class LocalCorrelation
{
public:
  /** `weights` says how often each point counts, or is empty for once. */
  LocalCorrelation(const MetricSampler & sampler, const MetricSetup & setup, const std::vector<double> & weights);

  /** `values` are the VALUES_PARAMETERS of MetricTerms.clh. Gives the points' pulls. */
  OpenCLBuffer Compare(const MetricSampler::Arguments & values, double epsilon, MetricOutcome & outcome) const;

private:
  const MetricSampler & m_Sampler;
  KernelSource m_Source;
  std::vector<std::vector<double>> m_Boxes;
  Extent m_Border{};
  double m_AddedVariance;
  bool m_IsSharp;
  OpenCLBuffer m_Weights;
};
} // namespace itk::ocl::detail

#endif
