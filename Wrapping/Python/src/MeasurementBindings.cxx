// The table of an image's labels.

#include "Bindings.h"
#include "itkOpenCLMeasure.h"

namespace itkcl::python
{
namespace
{
/** Each column's name, type and values; and the unit. */
auto Measure(Session & session,
             const Pixels & labels,
             const Pixels * image,
             const Pixels * reference,
             const std::vector<std::string> & names,
             std::optional<double> tolerance,
             bool listsPairs)
{
  itk::OpenCLTable table;
  const auto work = [&](const std::vector<AnyImage::Pointer> & images, Session::Poll poll)
  {
    table = (listsPairs ? itk::OpenCLTouchingPairs : itk::OpenCLMeasure)(
      images[0], { images[1], images[2], names, tolerance, &session.Context(), poll });
  };
  Unlocked([&] { session.Lend(ValuesOf({ &labels, image, reference }), "Measure", work); });

  std::vector<std::tuple<std::string, std::string, BytesOut>> columns;
  for (const itk::OpenCLTable::Column & column : table.Columns)
  {
    const Box rows{ {}, { static_cast<std::int64_t>(table.Rows), 1, 1, 1 } };
    columns.emplace_back(column.Name, UserName(column.Type), ToArray({ column.Values, { column.Type }, rows }));
  }
  return std::pair(columns, std::string(UnitName(table.Unit)));
}
} // namespace

void BindMeasurements(nb::module_ & module)
{
  module.def("measure",
             &Measure,
             nb::arg(),
             nb::arg(),
             nb::arg().none(),
             nb::arg().none(),
             nb::arg(),
             nb::arg().none(),
             nb::arg());
}
} // namespace itkcl::python
