// The part of DeviceTransform that knows ITK's transform classes.

#include "itkBSplineDeformableTransform.h"
#include "itkCompositeTransform.h"
#include "itkDisplacementFieldTransform.h"
#include "itkOpenCLClassName.h"
#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLDisplacementRanges.h"
#include "itkOpenCLImageAccess.h"
#include "itkOpenCLText.h"
#include "itkScaleTransform.h"
#include "itkTranslationTransform.h"

#include <random>
#include <set>

namespace itk::ocl::detail
{
namespace
{
using StageList = std::vector<TransformStage>;

/** The class whose TransformPoint() a transform uses. */
enum class Mapping
{
  Unknown,
  Identity,
  Translation,
  Scale,
  Matrix,
  BSpline,
  BSplineWithBulk,
  Field,
  Composite
};

Mapping MappingOf(const ClassName & name)
{
  static const std::pair<Mapping, std::set<std::string>> known[] = {
    { Mapping::Identity, { "Identity" } },
    { Mapping::Translation, { "Translation" } },
    { Mapping::Scale, { "Scale", "ScaleLogarithmic" } },
    { Mapping::Matrix,
      { "Affine",
        "CenteredAffine",
        "CenteredEuler3D",
        "CenteredRigid2D",
        "CenteredSimilarity2D",
        "ComposeScaleSkewVersor3D",
        "Euler2D",
        "Euler3D",
        "FixedCenterOfRotationAffine",
        "QuaternionRigid",
        "Rigid2D",
        "Rigid3D",
        "ScalableAffine",
        "ScaleSkewVersor3D",
        "ScaleVersor3D",
        "Similarity2D",
        "Similarity3D",
        "Versor",
        "VersorRigid3D" } },
    { Mapping::BSpline, { "BSpline" } },
    { Mapping::BSplineWithBulk, { "BSplineDeformable" } },
    { Mapping::Field,
      { "BSplineExponentialDiffeomorphic",
        "BSplineSmoothingOnUpdateDisplacementField",
        "ConstantVelocityField",
        "DisplacementField",
        "GaussianExponentialDiffeomorphic",
        "GaussianSmoothingOnUpdateDisplacementField",
        "GaussianSmoothingOnUpdateTimeVaryingVelocityField",
        "TimeVaryingBSplineVelocityField",
        "TimeVaryingVelocityField",
        "VelocityField" } },
    { Mapping::Composite, { "Composite" } }
  };
  for (const auto & [mapping, stems] : known)
  {
    for (const std::string & stem : stems)
    {
      if (name.Template == "itk::" + stem + "Transform")
      {
        return mapping;
      }
    }
  }
  return Mapping::Unknown;
}

[[noreturn]] void Refuse(const std::string & obstacle)
{
  throw OpenCLUnsupportedError(obstacle);
}

template <typename TRange>
Coordinates ToCoordinates(const TRange & values)
{
  Coordinates result{};
  std::copy(values.Begin(), values.End(), result.begin());
  return result;
}

/** A subclass that calls itself linear is known by its values: ITK's filters, too, look at a few points only. */
template <typename T, unsigned int VFrom, unsigned int VTo>
bool MapsByItsMatrix(const MatrixOffsetTransformBase<T, VFrom, VTo> & transform)
{
  constexpr int probes = 1024;
  constexpr int octaves = 16;
  std::minstd_rand random; // NOLINT(cert-msc32-c,cert-msc51-cpp): the verdict must repeat
  std::uniform_real_distribution<double> unit(-1, 1);
  bool agrees = transform.GetTransformCategory() == TransformBaseTemplateEnums::TransformCategory::Linear;
  for (int probe = 0; agrees && probe < probes; ++probe)
  {
    Point<T, VFrom> point;
    std::generate(
      point.Begin(), point.End(), [&] { return static_cast<T>(std::ldexp(unit(random), probe % octaves)); });
    agrees = transform.TransformPoint(point) == transform.GetMatrix() * point + transform.GetOffset();
  }
  return agrees;
}

template <typename T, unsigned int VFrom, unsigned int VTo>
void AddMatrix(const TransformBaseTemplate<T> & any, StageList & stages)
{
  const ClassName name(typeid(any));
  const auto * transform = dynamic_cast<const MatrixOffsetTransformBase<T, VFrom, VTo> *>(&any);
  if (transform == nullptr || (MappingOf(name) != Mapping::Matrix && !MapsByItsMatrix(*transform)))
  {
    Refuse(Text("a transform of the class ", name.Template));
  }
  AffineMap & map = stages.emplace_back().Map;
  map.Offset = ToCoordinates(transform->GetOffset());
  for (unsigned int row = 0; row < std::max(VFrom, VTo); ++row)
  {
    for (unsigned int column = 0; column < std::max(VFrom, VTo); ++column)
    {
      map.Matrix[row][column] = row < VTo && column < VFrom ? transform->GetMatrix()(row, column) : 0;
    }
  }
}

template <typename T, unsigned int VDimension>
TransformStage GridStage(TransformStage::Kind kind,
                         const ImageBase<VDimension> & grid,
                         std::shared_ptr<const void> values)
{
  TransformStage stage;
  stage.Type = kind;
  stage.Grid = GeometryOf(grid);
  stage.Grid.Largest = Box::Of(grid.GetBufferedRegion());
  stage.Grid.Pixel = { ScalarTypeOf<T>(), VDimension };
  stage.PointToGrid = AffineMap::PointToIndex(stage.Grid);
  stage.Values = std::move(values);
  stage.Ranges = std::make_shared<DisplacementRanges>(stage.Grid, stage.Values);
  return stage;
}

template <typename T, unsigned int VDimension>
void AddField(const DisplacementFieldTransform<T, VDimension> & transform, StageList & stages)
{
  const auto * field = transform.GetDisplacementField();
  const auto * interpolator = transform.GetInterpolator();
  if (field == nullptr || interpolator == nullptr)
  {
    Refuse("a displacement field transform that lacks its field or its interpolator");
  }
  const std::string name = ClassName(typeid(*interpolator)).Template;
  const bool isLinear = name == "itk::VectorLinearInterpolateImageFunction";
  if (!isLinear && name != "itk::VectorNearestNeighborInterpolateImageFunction")
  {
    Refuse(Text("a displacement field that is interpolated by ", name));
  }
  if (const void * vectors = field->GetBufferPointer(); vectors && field->GetBufferedRegion().GetNumberOfPixels() > 0)
  {
    const Object::ConstPointer owner = field->GetPixelContainer();
    stages.push_back(GridStage<T>(isLinear ? TransformStage::LinearField : TransformStage::NearestField,
                                  *field,
                                  std::shared_ptr<const void>(vectors, [owner](const void *) {})));
  }
}

template <typename T>
void AddStages(const TransformBaseTemplate<T> & any, StageList & stages);

template <typename T, unsigned int VDimension, unsigned int VOrder>
bool AddBSpline(const TransformBaseTemplate<T> & any, bool hasBulk, StageList & stages)
{
  const auto * transform = dynamic_cast<const BSplineBaseTransform<T, VDimension, VOrder> *>(&any);
  if (transform == nullptr)
  {
    return false;
  }
  StageList bulk;
  if (hasBulk)
  {
    if (const auto * first =
          static_cast<const BSplineDeformableTransform<T, VDimension, VOrder> *>(transform)->GetBulkTransform())
    {
      AddStages<T>(*first, bulk);
    }
    if (bulk.size() > 1 || (!bulk.empty() && bulk.front().Type != TransformStage::Linear))
    {
      Refuse("a B-spline transform whose bulk transform is not a single linear one");
    }
  }

  const auto images = transform->GetCoefficientImages();
  const auto & region = images[0]->GetBufferedRegion();
  const std::size_t nodes = region.GetNumberOfPixels();
  const auto values = std::make_shared<std::vector<T>>(nodes * VDimension);
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    const T * coefficients = images[axis]->GetBufferPointer();
    if (coefficients == nullptr || region.GetSize(axis) <= VOrder)
    {
      Refuse("a B-spline transform without coefficients");
    }
    for (std::size_t node = 0; node < nodes; ++node)
    {
      (*values)[node * VDimension + axis] = coefficients[node];
    }
  }
  TransformStage & stage = stages.emplace_back(GridStage<T>(
    static_cast<TransformStage::Kind>(VOrder), *images[0], std::shared_ptr<const void>(values, values->data())));
  stage.IncludesUpperFaces = !hasBulk;
  stage.Map = bulk.empty() ? AffineMap() : bulk.front().Map;
  return true;
}

template <typename T, unsigned int VDimension>
void AddWithin(const TransformBaseTemplate<T> & any, StageList & stages)
{
  switch (const Mapping mapping = MappingOf(ClassName(typeid(any))))
  {
    case Mapping::Identity:
      break;
    case Mapping::Translation:
      stages.emplace_back().Map.Offset =
        ToCoordinates(static_cast<const TranslationTransform<T, VDimension> &>(any).GetOffset());
      break;
    case Mapping::Scale:
    {
      const auto & scaling = static_cast<const ScaleTransform<T, VDimension> &>(any);
      AffineMap & map = stages.emplace_back().Map;
      map.Before = map.Offset = ToCoordinates(scaling.GetCenter());
      for (unsigned int axis = 0; axis < VDimension; ++axis)
      {
        map.Matrix[axis][axis] = scaling.GetScale()[axis];
      }
      break;
    }
    case Mapping::BSpline:
    case Mapping::BSplineWithBulk:
    {
      const bool hasBulk = mapping == Mapping::BSplineWithBulk;
      if (!AddBSpline<T, VDimension, 3>(any, hasBulk, stages) && !AddBSpline<T, VDimension, 2>(any, hasBulk, stages) &&
          !AddBSpline<T, VDimension, 1>(any, hasBulk, stages))
      {
        Refuse("a B-spline transform whose order is not 1, 2 or 3");
      }
      break;
    }
    case Mapping::Field:
      AddField(static_cast<const DisplacementFieldTransform<T, VDimension> &>(any), stages);
      break;
    case Mapping::Composite:
    {
      const auto & parts = static_cast<const CompositeTransform<T, VDimension> &>(any).GetTransformQueue();
      std::for_each(parts.rbegin(), parts.rend(), [&](const auto & part) { AddStages<T>(*part, stages); });
      break;
    }
    case Mapping::Matrix:
    case Mapping::Unknown:
      AddMatrix<T, VDimension, VDimension>(any, stages);
  }
}

template <typename T>
void AddStages(const TransformBaseTemplate<T> & any, StageList & stages)
{
  const unsigned int from = any.GetInputSpaceDimension();
  const unsigned int to = any.GetOutputSpaceDimension();
  if (from == to && from >= 2 && from <= Axes)
  {
    (from == 2 ? AddWithin<T, 2> : from == 3 ? AddWithin<T, 3> : AddWithin<T, 4>)(any, stages);
  }
  else if (std::min(from, to) == 2 && std::max(from, to) == 3)
  {
    (from == 2 ? AddMatrix<T, 2, 3> : AddMatrix<T, 3, 2>)(any, stages);
  }
  else
  {
    Refuse(Text("a transform from ", from, " to ", to, " dimensions"));
  }
}
} // namespace

template <typename TValue>
void DeviceTransform::Flatten(const TransformBaseTemplate<TValue> & transform)
{
  m_InputDimension = transform.GetInputSpaceDimension();
  m_OutputDimension = transform.GetOutputSpaceDimension();
  m_ValueType = ScalarTypeOf<TValue>();
  m_IsLinear = transform.GetTransformCategory() == TransformBaseTemplateEnums::TransformCategory::Linear;
  try
  {
    AddStages(transform, m_Stages);
  }
  catch (const OpenCLUnsupportedError & obstacle)
  {
    m_UnsupportedSetting = obstacle.what();
  }
}

DeviceTransform::DeviceTransform(const TransformBaseTemplate<double> & transform)
{
  this->Flatten(transform);
}

DeviceTransform::DeviceTransform(const TransformBaseTemplate<float> & transform)
{
  this->Flatten(transform);
}
} // namespace itk::ocl::detail
