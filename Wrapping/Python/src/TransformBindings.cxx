// Transforms, from files and from their parameters. HDF5 is not thread-safe, so files keep the GIL.

#include "Bindings.h"
#include "TransformFiles.h"
#include "itkCompositeTransformIOHelper.h"
#include "itkOpenCLInverseTransform.h"
#include "itkOpenCLItkTransforms.h"

namespace itkcl::python
{
namespace
{
using Parameters = itk::TransformBase::ParametersType;
using NumbersIn = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using NumbersOut = nb::ndarray<nb::numpy, double, nb::ndim<1>>;

/** As in a file: a class such as "AffineTransform_double_3_3", its fixed parameters, and its parameters. A composite
 * has none of its own, and its members follow it. */
template <typename TNumbers>
using Parts = std::vector<std::tuple<std::string, TNumbers, TNumbers>>;

bool IsComposite(const itk::TransformBase & transform)
{
  return std::string(transform.GetNameOfClass()) == "CompositeTransform";
}

Reals ToReals(const NumbersIn & numbers)
{
  return { numbers.data(), numbers.data() + numbers.size() };
}

NumbersOut ToNumbers(const Parameters & parameters)
{
  auto * const copy = new Reals(parameters.begin(), parameters.end());
  const nb::capsule owner(copy, [](void * numbers) noexcept { delete static_cast<Reals *>(numbers); });
  return NumbersOut(copy->data(), { copy->size() }, owner);
}

Transform FromParts(const Parts<NumbersIn> & parts)
{

  itk::CompositeTransformIOHelper::TransformListType list;
  for (const auto & [name, fixed, parameters] : parts)
  {
    list.push_back(name.rfind("Composite", 0) == 0 ? NewTransform(name)
                                                   : NewTransform(name, ToReals(fixed), ToReals(parameters)));
  }
  if (IsComposite(*list.front()))
  {
    itk::CompositeTransformIOHelper().SetTransformList(list.front(), list);
  }
  return { list.front().GetPointer() };
}

Parts<NumbersOut> ToParts(const Transform & whole)
{
  itk::CompositeTransformIOHelper::ConstTransformListType list{ whole.Held };
  if (IsComposite(*whole.Held))
  {
    list = itk::CompositeTransformIOHelper().GetTransformList(whole.Held);
  }
  Parts<NumbersOut> parts;
  for (const auto & transform : list)
  {
    if (std::string(transform->GetNameOfClass()) == "BSplineDeformableTransform")
    {
      throw itk::OpenCLArgumentError("The old BSplineDeformableTransform cannot be converted or sent to another "
                                     "process, because its parameters leave out its bulk transform.");
    }
    const bool hasOwn = !IsComposite(*transform);
    parts.emplace_back(transform->GetTransformTypeAsString(),
                       ToNumbers(hasOwn ? transform->GetFixedParameters() : Parameters()),
                       ToNumbers(hasOwn ? transform->GetParameters() : Parameters()));
  }
  return parts;
}

/** Where each axis's unit point and then the origin go; nothing for another dimension or a transform that is not
 * linear. */
template <unsigned int VDimension>
void MapUnitPoints(const itk::TransformBase & base, std::vector<Reals> & images)
{
  const auto * transform = dynamic_cast<const itk::Transform<double, VDimension, VDimension> *>(&base);
  for (unsigned int axis = 0; transform != nullptr && transform->IsLinear() && axis <= VDimension; ++axis)
  {
    itk::Point<double, VDimension> point;
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      point[row] = row == axis ? 1 : 0;
    }
    point = transform->TransformPoint(point);
    images.emplace_back(point.begin(), point.end());
  }
}

std::vector<Reals> UnitPoints(const Transform & transform)
{
  std::vector<Reals> images;
  MapUnitPoints<2>(*transform.Held, images);
  MapUnitPoints<3>(*transform.Held, images);
  MapUnitPoints<4>(*transform.Held, images);
  return images;
}
} // namespace

void BindTransforms(nb::module_ & module)
{
  nb::class_<Transform>(module, "Transform")
    .def_static("read", [](const std::string & path) { return Transform{ ReadTransform(path) }; })
    .def_static("from_parts", &FromParts)
    .def("write", [](const Transform & transform, const std::string & path) { WriteTransform(*transform.Held, path); })
    .def_static("from_field",
                [](const Layout & layout, const BytesIn & bytes)
                {
                  const ImageInfo info = ToInfo(layout);
                  return Transform{ NewField(info, View(bytes, info.Pixel, info.Largest).Data.get()) };
                })
    .def_static("in_sequence",
                [](const std::vector<Transform> & transforms)
                {
                  std::vector<itk::TransformBase::ConstPointer> held(transforms.size());
                  std::transform(
                    transforms.begin(), transforms.end(), held.begin(), [](const Transform & one) { return one.Held; });
                  return Transform{ InSequence(held) };
                })
    .def(
      "inverse",
      [](const Transform & transform, Session * session)
      { return Transform{ InverseOf(*transform.Held, session != nullptr ? &session->Context() : nullptr) }; },
      nb::arg().none(),
      WithoutGil())
    .def(
      "map",
      [](const Transform & transform, const nb::ndarray<double, nb::ndim<2>, nb::c_contig, nb::device::cpu> & points)
      { MapPoints(*transform.Held, points.data(), points.shape(0)); },
      WithoutGil())
    .def_prop_ro("dimension", [](const Transform & transform) { return transform.Held->GetInputSpaceDimension(); })
    .def("parts", &ToParts)
    .def("unit_points", &UnitPoints)
    .def_prop_ro("name", [](const Transform & transform) { return transform.Held->GetTransformTypeAsString(); });
}
} // namespace itkcl::python
