#ifndef itkOpenCLWideSearch_h
#define itkOpenCLWideSearch_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
/** Proposes maps from fixed points to moving ones that no descent would reach. They are coarse, and may be wrong. */
class WideSearch
{
public:
  /** The pyramids have their finest level first, and values from 0 to about 255. */
  WideSearch(OpenCLContext & context,
             const std::vector<WholeImage> & fixed,
             const std::vector<WholeImage> & moving,
             TransformPrecision precision)
    : m_Context(context)
    , m_Fixed(fixed)
    , m_Moving(moving)
    , m_Precision(precision)
  {
  }

  /** By phase correlation (Kuglin and Hines, 1975) of the edges' strengths, which unlike contrasts share. */
  std::vector<AffineMap> Shifts() const;

  /** The same after each of many turns, in 2D. */
  std::vector<AffineMap> TurnsInPlane() const;

  /** Turns about the centres of mass that give more mutual information than no turn does, in 3D. */
  std::vector<AffineMap> TurnsInSpace(const MetricSampler::Moments & fixed,
                                      const MetricSampler::Moments & moving) const;

private:
  struct Peak
  {
    AffineMap Map;
    double Height = 0;
  };

  /** For each turn about the images' middles, the best shift. The correlation has at most `longest` pixels an axis. */
  std::vector<Peak> Correlate(const std::vector<AffineMap> & turns, std::int64_t longest) const;

  OpenCLContext & m_Context;
  const std::vector<WholeImage> & m_Fixed;
  const std::vector<WholeImage> & m_Moving;
  TransformPrecision m_Precision;
};
} // namespace itk::ocl::detail

#endif
