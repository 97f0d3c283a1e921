#include "itkOpenCLItkTransforms.h"

#include "itkAffineTransform.h"
#include "itkBSplineTransform.h"
#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkEuler2DTransform.h"
#include "itkEuler3DTransform.h"
#include "itkMetaDataObject.h"
#include "itkMultiThreaderBase.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLText.h"
#include "itkTranslationTransform.h"

#include <map>

namespace itk::ocl::detail
{
namespace
{
/** Calls `work` with the dimension as a constant. */
template <typename TWork>
auto InDimension(unsigned int dimension, const TWork & work)
{
  if (dimension < 2 || dimension > Axes)
  {
    throw OpenCLArgumentError(Text("A transform has 2 to ", Axes, " dimensions, but this has ", dimension, "."));
  }
  return dimension == 2   ? work(std::integral_constant<unsigned int, 2>())
         : dimension == 3 ? work(std::integral_constant<unsigned int, 3>())
                          : work(std::integral_constant<unsigned int, 4>());
}

unsigned int DimensionOf(const TransformBase & transform)
{
  if (transform.GetInputSpaceDimension() != transform.GetOutputSpaceDimension())
  {
    throw OpenCLArgumentError(Text("The transform maps ",
                                   transform.GetInputSpaceDimension(),
                                   " dimensions to ",
                                   transform.GetOutputSpaceDimension(),
                                   ", so it can only be used alone, for resampling."));
  }
  return transform.GetInputSpaceDimension();
}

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
  if constexpr (VDimension < 4)
  {
    constexpr double tolerance = 1e-11;
    const auto & entries = matrix.GetVnlMatrix();
    if (kind != LinearKind::Affine && (entries * entries.transpose()).is_identity(tolerance) &&
        Determinant(map.Matrix) > 0)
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
TransformBase::Pointer Field(const ImageInfo & grid, const void * vectors, const std::shared_ptr<void> & memory)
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
  if (memory)
  {
    field->GetPixelContainer()->SetImportPointer(static_cast<Vector<double, VDimension> *>(memory.get()),
                                                 grid.Largest.Pixels());
    // The container's dictionary keeps the memory for as long as it lives.
    EncapsulateMetaData(field->GetPixelContainer()->GetMetaDataDictionary(), "Memory", memory);
  }
  field->Allocate();
  // Most of the time goes on touching new memory, which threads share well.
  constexpr std::int64_t stretch = 1 << 18;
  const std::int64_t scalars = grid.Largest.Pixels() * VDimension;
  double * const target = field->GetBufferPointer()->GetDataPointer();
  MultiThreaderBase::New()->ParallelizeArray(
    0,
    DivideUp(scalars, stretch),
    [&](SizeValueType i)
    {
      const auto first = static_cast<std::int64_t>(i) * stretch;
      const std::int64_t count = std::min(stretch, scalars - first);
      grid.Pixel.Type == ScalarType::Float
        ? std::copy_n(static_cast<const float *>(vectors) + first, count, target + first)
        : std::copy_n(static_cast<const double *>(vectors) + first, count, target + first);
    },
    nullptr);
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
  return InDimension(dimension, [&](auto axes) { return Linear<axes()>(kind, map, centre); });
}

TransformBase::Pointer NewSpline(const ImageInfo & grid)
{
  return (grid.Dimension == 2 ? Spline<2> : Spline<3>)(grid);
}

TransformBase::Pointer NewField(const ImageInfo & grid, const void * vectors, const std::shared_ptr<void> & memory)
{
  return InDimension(grid.Dimension, [&](auto axes) { return Field<axes()>(grid, vectors, memory); });
}

TransformBase::Pointer NewComposite(const TransformList & parts)
{
  return InDimension(DimensionOf(*parts.front()), [&](auto axes) { return Composite<axes()>(parts); });
}

TransformList PartsOf(const TransformBase & transform)
{
  return InDimension(DimensionOf(transform), [&](auto axes) { return Parts<axes()>(transform); });
}

TransformBase::ConstPointer InSequence(const std::vector<TransformBase::ConstPointer> & transforms)
{
  if (transforms.size() == 1)
  {
    return transforms.front();
  }
  TransformList parts;
  for (const TransformBase::ConstPointer & transform : transforms)
  {
    if (DimensionOf(*transform) != DimensionOf(*transforms.front()))
    {
      throw OpenCLArgumentError(Text("A transform of ",
                                     DimensionOf(*transform),
                                     " dimensions cannot follow one of ",
                                     DimensionOf(*transforms.front()),
                                     "."));
    }
    const TransformList own = PartsOf(*transform);
    parts.insert(parts.begin(), own.begin(), own.end());
  }
  return parts.empty() ? transforms.at(0) : TransformBase::ConstPointer(NewComposite(parts));
}

void MapPoints(const TransformBase & transform, double * points, std::size_t count)
{
  InDimension(DimensionOf(transform),
              [&](auto axes)
              {
                constexpr unsigned int dimension = axes();
                const auto & typed = static_cast<const Transform<double, dimension, dimension> &>(transform);
                for (double * point = points; point != points + count * dimension; point += dimension)
                {
                  // ITK would look a missing point up in its grids.
                  const bool isKnown = std::all_of(point, point + dimension, [](double x) { return std::isfinite(x); });
                  isKnown ? std::copy_n(typed.TransformPoint(Point<double, dimension>(point)).Begin(), dimension, point)
                          : std::fill_n(point, dimension, std::nan(""));
                }
              });
}
} // namespace itk::ocl::detail
