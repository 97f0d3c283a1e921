#ifndef itkOpenCLRegistrationTransforms_h
#define itkOpenCLRegistrationTransforms_h

#include "itkOpenCLAffineMap.h"
#include "itkTransformBase.h"
#include "vnl/vnl_matrix_fixed.h"

#include <functional>

// ITK's transforms of 2 or 3 dimensions, for code that is no template.
namespace itk::ocl::detail
{
using TransformList = std::vector<TransformBase::Pointer>;

/** Each can do what those before it can. */
enum class LinearKind
{
  Translation,
  Rigid,
  Affine
};

/** No value for a deformable stage. */
std::optional<LinearKind> LinearKindOf(const std::string & stage);

/** The matrix of a map of 2 or 3 dimensions. */
vnl_matrix_fixed<double, 3, 3> MatrixOf(const AffineMap & map);

/** The map as a transform of this kind, or of the next that can hold it. */
TransformBase::Pointer NewLinear(unsigned int dimension,
                                 LinearKind kind,
                                 const AffineMap & map,
                                 const Coordinates & centre);

/** A cubic one that displaces nothing, with a node at each of the grid's pixels. */
TransformBase::Pointer NewSpline(const ImageInfo & grid);

/** `fill` writes the vectors, as doubles. */
TransformBase::Pointer NewField(const ImageInfo & grid, const std::function<void(void *)> & fill);

/** The last part is applied first, and only its parameters are the composite's. */
TransformBase::Pointer NewComposite(const TransformList & parts);

/** A composite's parts, however deep, or else the transform itself. */
TransformList PartsOf(const TransformBase & transform);
} // namespace itk::ocl::detail

#endif
