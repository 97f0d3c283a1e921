#ifndef itkOpenCLMetricDerivative_h
#define itkOpenCLMetricDerivative_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
/** The order of sumValues's results. */
enum ValueSum
{
  Points,
  Fixed,
  Moving,
  FixedSquares,
  MovingSquares,
  Products,
  SquaredDifferences,
  ValueSums
};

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
   * or has one part that is optimised. That is a B-spline between linear ones, or is applied first and followed by
   * linear ones and displacement fields. */
  template <typename TValue>
  std::vector<double> Sum(const TransformBaseTemplate<TValue> & transform,
                          const MetricSampler::Mapping & mapping,
                          const PointValues & moving,
                          const MetricSampler::Arguments & pulls);

  /** Makes the gradients those of the image seen through the stages from `first` on. */
  void PullBack(const MetricSampler::Mapping & mapping, std::size_t first, const PointValues & moving) const;

  /** Each point's pull times its gradient, scaled axis by axis. */
  void WriteForces(const MetricSampler::Arguments & pulls, const Coordinates & scales, const DeviceImage & forces);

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
  std::vector<double> SumField(const MetricSampler::Arguments & pulls);
  void SortList(Cells & cells) const;
  void FindReach(Cells & cells) const;

  const MetricSampler & m_Sampler;
  ScalarType m_Fixed;
  ScalarType m_Moving;
  Cells m_Cells;
  OpenCLBuffer m_ToLattice;
};
} // namespace itk::ocl::detail

#endif
