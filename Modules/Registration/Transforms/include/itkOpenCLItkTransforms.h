#ifndef itkOpenCLItkTransforms_h
#define itkOpenCLItkTransforms_h

#include "itkOpenCLAffineMap.h"
#include "itkTransformBase.h"
#include "vnl/vnl_matrix_fixed.h"

#include <functional>

// ITK's transforms of 2 to 4 dimensions, for code that is no template.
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
OpenCLFilters_EXPORT vnl_matrix_fixed<double, 3, 3> MatrixOf(const AffineMap & map);

/** The map as a transform of this kind, or of the next that can hold it. */
OpenCLFilters_EXPORT TransformBase::Pointer NewLinear(unsigned int dimension,
                                                      LinearKind kind,
                                                      const AffineMap & map,
                                                      const Coordinates & centre);

/** A cubic one that displaces nothing, with a node at each of the grid's pixels. */
TransformBase::Pointer NewSpline(const ImageInfo & grid);

/** With a copy of the vectors, which are of the grid's type: float or double. The copy is made in `memory`, if that is
 * given. */
OpenCLFilters_EXPORT TransformBase::Pointer NewField(const ImageInfo & grid,
                                                     const void * vectors,
                                                     const std::shared_ptr<void> & memory = {});

/** The last part is applied first, and only its parameters are the composite's. */
OpenCLFilters_EXPORT TransformBase::Pointer NewComposite(const TransformList & parts);

/** A composite's parts, however deep, or else the transform itself. */
OpenCLFilters_EXPORT TransformList PartsOf(const TransformBase & transform);

/** Takes points through the first transform and then through each further one, which is the order of ANTs. The result
 * is one transform or a flat composite. Throws OpenCLArgumentError if their dimensions differ. */
OpenCLFilters_EXPORT TransformBase::ConstPointer InSequence(
  const std::vector<TransformBase::ConstPointer> & transforms);

/** Maps points where they lie. Each has a coordinate for each of the transform's dimensions. */
OpenCLFilters_EXPORT void MapPoints(const TransformBase & transform, double * points, std::size_t count);
} // namespace itk::ocl::detail

#endif
