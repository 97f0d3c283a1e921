#ifndef itkOpenCLEdgeCorrelation_h
#define itkOpenCLEdgeCorrelation_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
struct EdgeCorrelation
{
  /** 1 if the images have the same edges, and about 0 if they are unrelated. */
  double Value = 0;

  /** The points that counted. */
  std::int64_t Count = 0;

  /** 1 if the edges that agree are bright on the same side in both images, and -1 if on opposite sides. */
  double Polarity = 0;
};

/** Correlates the directions of two float images' edges at the points of a lattice, through a transform.
 *
 * It compares normalised gradient fields (Haber and Modersitzki, 2006), as tensors, which ignore which side of an edge
 * is brighter. So it suits unlike contrasts, as mutual information does. But that is high for any two bodies that lie
 * on each other in the dark, whereas here the faint edges inside them count nearly as much as their outlines. */
EdgeCorrelation CorrelateEdges(const MetricSampler & lattice,
                               const MetricImage & fixed,
                               const MetricImage & moving,
                               const DeviceTransform & transform);
} // namespace itk::ocl::detail

#endif
