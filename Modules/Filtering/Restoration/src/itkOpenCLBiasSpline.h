#ifndef itkOpenCLBiasSpline_h
#define itkOpenCLBiasSpline_h

#include "itkOpenCLBiasProgress.h"
#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** A uniform B-spline that reaches from an image's first pixel to its last, and its fit to the pixels on a device. */
class BiasSpline
{
public:
  /** What the kernel renewBias adds up. */
  struct Totals
  {
    double Changes = 0;
    double SquaredChanges = 0;
    double Lowest = HUGE_VAL;
    double Highest = -HUGE_VAL;
  };

  BiasSpline(const Queue & queue, const ImageInfo & image, unsigned int order, const Extent & nodes);

  /** For each node, the sum of the pixels times the square of its weights, or their cube over their squares' sum. */
  std::vector<float> Gather(const OpenCLBuffer & pixels, bool isCubed) const;

  /** Replaces `bias` with the spline's values. `ratios` gets the field's factors of change, and 0 where a pixel does
   * not count. */
  Totals Renew(const std::vector<double> & coefficients,
               const OpenCLBuffer & logs,
               const OpenCLBuffer & bias,
               const OpenCLBuffer & ratios) const;

  /** The same spline with twice as many cells along an axis. */
  static void Refine(BiasProgress & spline, unsigned int order, unsigned int axis);

private:
  struct Axis
  {
    OpenCLBuffer Weights;
    OpenCLBuffer Squares;
    OpenCLBuffer Cubes;
    OpenCLBuffer FirstNodes;
    OpenCLBuffer Spans;
  };

  const Queue & m_Queue;
  Extent m_Size;
  Extent m_Nodes;
  cl_int m_Width;
  std::vector<Axis> m_Axes;
};
} // namespace itk::ocl::detail

#endif
