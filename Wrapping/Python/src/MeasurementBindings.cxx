// The table of an image's labels.

#include "Bindings.h"
#include "itkOpenCLMeasurements.h"
#include "itkOpenCLResidency.h"

namespace itkcl::python
{
namespace
{
/** A value as a device filter's output, so that its pixels stay on the device. */
AnyImage::Pointer AsResident(const ValuePointer & value, Session & session)
{
  const AnyImage::Pointer image = static_cast<AnyImage *>(MakeResidentImage<AnyImage>().GetPointer());
  image->SetInfo(value->Image->Info());
  image->SetRequestedRegionToLargestPossibleRegion();
  dynamic_cast<Residency &>(*image).Receive(value->Image, &session.Context());
  return image;
}

/** Each column's name, type and values. */
auto Measure(Session & session, const Pixels & labels, const Pixels * image, const Pixels * reference)
{
  Values values;
  for (const Pixels * pixels : { &labels, image, reference })
  {
    if (pixels != nullptr)
    {
      values.push_back(pixels->Held);
    }
  }
  Measurements table;
  const auto work = [&](Evaluator & evaluator)
  {
    for (const ValuePointer & value : values)
    {
      session.Keep(value, evaluator);
    }
    const auto resident = [&](const Pixels * pixels)
    { return pixels != nullptr ? AsResident(pixels->Held, session) : nullptr; };
    table = Measurements::Of(&session.Context(),
                             *resident(&labels),
                             resident(image),
                             resident(reference),
                             [&](double) { evaluator.Advance(0); });
  };
  Unlocked([&] { session.Use(values, "Measure", work); });

  std::vector<std::tuple<std::string, std::string, std::vector<nb::object>>> columns;
  for (const Measurements::Column & column : table.Columns)
  {
    std::vector<nb::object> numbers;
    std::transform(column.Values.begin(), column.Values.end(), std::back_inserter(numbers), ToPython);
    columns.emplace_back(column.Name, UserName(column.Type), std::move(numbers));
  }
  return columns;
}
} // namespace

void BindMeasurements(nb::module_ & module)
{
  module.def("measure", &Measure, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none());
}
} // namespace itkcl::python
