#include "itkOpenCLRegistrationTransforms.h"

#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkEuler2DTransform.h"
#include "itkEuler3DTransform.h"
#include "itkTranslationTransform.h"

#include <map>

namespace itk::ocl::detail
{
namespace
{
template <unsigned int VDimension>
Matrix<double, VDimension, VDimension> ToMatrix(const std::array<Coordinates, Axes> & rows)
{
  Matrix<double, VDimension, VDimension> matrix;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(rows[row].begin(), VDimension, matrix[row]);
  }
  return matrix;
}

template <unsigned int VDimension>
TransformBase::Pointer Linear(LinearKind kind, const AffineMap & map, const Coordinates & centre)
{
  const auto matrix = ToMatrix<VDimension>(map.Matrix);
  const Vector<double, VDimension> offset(map({}).data());
  if (kind == LinearKind::Translation && map.Matrix == AffineMap().Matrix)
  {
    const auto translation = TranslationTransform<double, VDimension>::New();
    translation->SetOffset(offset);
    return translation.GetPointer();
  }
  const auto filled = [&](const auto & transform)
  {
    transform->SetCenter(Point<double, VDimension>(centre.data()));
    transform->SetMatrix(matrix);
    transform->SetOffset(offset);
    return transform;
  };
  constexpr double tolerance = 1e-11;
  const auto & entries = matrix.GetVnlMatrix();
  if (kind != LinearKind::Affine && (entries * entries.transpose()).is_identity(tolerance) && vnl_det(entries) > 0)
  {
    using Euler = std::conditional_t<VDimension == 2, Euler2DTransform<double>, Euler3DTransform<double>>;
    const auto rigid = filled(Euler::New());
    // A file holds the angles, and near a pole they lose the matrix.
    rigid->SetParametersByValue(TransformBase::ParametersType(rigid->GetParameters()));
    if ((rigid->GetMatrix().GetVnlMatrix() - entries).is_zero(1e-7))
    {
      return rigid.GetPointer();
    }
  }
  return filled(AffineTransform<double, VDimension>::New()).GetPointer();
}

template <unsigned int VDimension>
TransformBase::Pointer Spline(const ImageInfo & grid)
{
  TransformBase::FixedParametersType fixed(VDimension * (VDimension + 3));
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    fixed[axis] = static_cast<double>(grid.Largest.Size[axis]);
    fixed[VDimension + axis] = grid.Origin[axis];
    fixed[2 * VDimension + axis] = grid.Spacing[axis];
    std::copy_n(grid.Direction[axis].begin(), VDimension, &fixed[(3 + axis) * VDimension]);
  }
  const auto spline = BSplineTransform<double, VDimension, 3>::New();
  spline->SetFixedParameters(fixed);
  spline->SetIdentity();
  return spline.GetPointer();
}

template <unsigned int VDimension>
TransformBase::Pointer Field(const ImageInfo & grid, const std::function<void(void *)> & fill)
{
  using Result = DisplacementFieldTransform<double, VDimension>;
  // A transform file has no place for a start index.
  Coordinates start;
  std::copy(grid.Largest.Index.begin(), grid.Largest.Index.end(), start.begin());
  const auto field = Result::DisplacementFieldType::New();
  field->SetRegions(grid.Largest.ToRegion<VDimension>().GetSize());
  field->SetOrigin(AffineMap::IndexToPoint(grid)(start).data());
  field->SetSpacing(grid.Spacing.data());
  field->SetDirection(ToMatrix<VDimension>(grid.Direction));
  field->Allocate();
  fill(field->GetBufferPointer());
  const auto transform = Result::New();
  transform->SetDisplacementField(field);
  return transform.GetPointer();
}

template <unsigned int VDimension>
TransformBase::Pointer Composite(const TransformList & parts)
{
  const auto composite = CompositeTransform<double, VDimension>::New();
  for (const auto & part : parts)
  {
    composite->AddTransform(static_cast<Transform<double, VDimension, VDimension> *>(part.GetPointer()));
  }
  composite->SetOnlyMostRecentTransformToOptimizeOn();
  return composite.GetPointer();
}

template <unsigned int VDimension>
TransformList Parts(const TransformBase & transform)
{
  const auto * composite = dynamic_cast<const CompositeTransform<double, VDimension> *>(&transform);
  if (composite == nullptr)
  {
    return { const_cast<TransformBase *>(&transform) };
  }
  TransformList parts;
  for (const auto & part : composite->GetTransformQueue())
  {
    const TransformList inner = Parts<VDimension>(*part);
    parts.insert(parts.end(), inner.begin(), inner.end());
  }
  return parts;
}
} // namespace

std::optional<LinearKind> LinearKindOf(const std::string & stage)
{
  const std::map<std::string, LinearKind> kinds{ { "translation", LinearKind::Translation },
                                                 { "rigid", LinearKind::Rigid },
                                                 { "affine", LinearKind::Affine } };
  const auto found = kinds.find(stage);
  return found != kinds.end() ? std::optional(found->second) : std::nullopt;
}

vnl_matrix_fixed<double, 3, 3> MatrixOf(const AffineMap & map)
{
  return ToMatrix<3>(map.Matrix).GetVnlMatrix();
}

TransformBase::Pointer NewLinear(unsigned int dimension,
                                 LinearKind kind,
                                 const AffineMap & map,
                                 const Coordinates & centre)
{
  return (dimension == 2 ? Linear<2> : Linear<3>)(kind, map, centre);
}

TransformBase::Pointer NewSpline(const ImageInfo & grid)
{
  return (grid.Dimension == 2 ? Spline<2> : Spline<3>)(grid);
}

TransformBase::Pointer NewField(const ImageInfo & grid, const std::function<void(void *)> & fill)
{
  return (grid.Dimension == 2 ? Field<2> : Field<3>)(grid, fill);
}

TransformBase::Pointer NewComposite(const TransformList & parts)
{
  return (parts.front()->GetInputSpaceDimension() == 2 ? Composite<2> : Composite<3>)(parts);
}

TransformList PartsOf(const TransformBase & transform)
{
  return (transform.GetInputSpaceDimension() == 2 ? Parts<2> : Parts<3>)(transform);
}
} // namespace itk::ocl::detail
