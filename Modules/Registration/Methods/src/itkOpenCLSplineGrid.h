#ifndef itkOpenCLSplineGrid_h
#define itkOpenCLSplineGrid_h

#include "itkOpenCLAffineMap.h"
#include "vnl/vnl_vector.h"

namespace itk::ocl::detail
{
/** The nodes of a cubic B-spline over an image. Coefficients are in the order of ITK's parameters. */
class SplineGrid
{
public:
  using Coefficients = vnl_vector<double>;

  /** Level 0 has this spacing and is centred on the image. Each further one has every other node of the one before. */
  SplineGrid(const ImageInfo & image, double spacing, unsigned int level);

  const ImageInfo & Nodes() const { return m_Nodes; }
  std::int64_t Cells() const;

  /** The same displacements on this grid as `coefficients` give on the next level's. */
  Coefficients Refined(const SplineGrid & coarser, Coefficients coefficients) const;

  /** `weight` times the mean square of the change of strain from node to node. Adds its gradient. */
  double Bending(const Coefficients & coefficients, double weight, Coefficients & gradient) const;

  /** Keeps the spline from folding, and adds its gradient. Two or three edges of the displaced grid that meet at a node
   * span a volume. The penalty is 0 unless that shrinks to under a quarter, and infinite once it is gone. The spline's
   * derivatives are averages of those edges. */
  double Compression(const Coefficients & coefficients, double weight, Coefficients & gradient) const;

private:
  ImageInfo m_Nodes;
};
} // namespace itk::ocl::detail

#endif
