// Devices and sessions.

#include "Bindings.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLText.h"

namespace itkcl::python
{
namespace
{
using Device = std::tuple<std::string, std::string, std::string, std::uint64_t, bool, bool>;

std::vector<Device> Devices()
{
  std::vector<Device> devices;
  for (const auto & device : itk::OpenCLDevice::GetAllDevices())
  {
    devices.emplace_back(device.GetName(),
                         Text(device.GetDeviceType()),
                         device.GetPlatform().GetName(),
                         device.GetGlobalMemorySize(),
                         device.HasDouble(),
                         device.IsUsable());
  }
  return devices;
}

std::vector<std::size_t> Select(const std::string & choice, const std::string & origin)
{
  const auto all = itk::OpenCLDevice::GetAllDevices();
  std::vector<std::size_t> indices;
  for (const auto & device : SelectDevices(choice, origin))
  {
    indices.push_back(std::find(all.begin(), all.end(), device) - all.begin());
  }
  return indices;
}

void Open(Session * session, const std::vector<std::size_t> & indices)
{
  const auto all = itk::OpenCLDevice::GetAllDevices();
  std::vector<itk::OpenCLDevice> devices;
  for (const std::size_t index : indices)
  {
    devices.push_back(all.at(index));
  }
  new (session) Session(devices, ReportProgress);
}

/** For an input whose pixels are not read. */
Pixels * OfGrid(const Layout & layout)
{
  const ImageInfo info = ToInfo(layout);
  return new Pixels(std::make_shared<Value>(Node::Borrow(info, info.Largest, {})));
}

Pixels * Take(Session & session, const Layout & layout, const BytesIn & bytes)
{
  const ImageInfo info = ToInfo(layout);
  return new Pixels(session.Take(info, View(bytes, info.Pixel, info.Largest)));
}

std::pair<std::shared_ptr<Pixels>, Results> Apply(Session & session,
                                                  const Step & step,
                                                  const std::vector<const Pixels *> & inputs)
{
  const Values values = ValuesOf(inputs);
  Settings settings;
  const auto output = std::make_shared<Pixels>(Unlocked([&] { return session.Apply(step, values, settings); }));
  return { output, ToResults(settings) };
}

Pixels * Derive(Session & session, const OperationPointer & operation, const Pixels & input)
{
  Settings none;
  return new Pixels(
    session.Apply([&](const Nodes &, Evaluator &) { return operation; }, operation->Name(), { input.Held }, none));
}

/** `maps` has an axis of the input, its first index and its step for each of the four axes. */
Pixels * Slice(Session & session,
               const Pixels & input,
               const Layout & output,
               const std::vector<std::tuple<unsigned int, std::int64_t, std::int64_t>> & maps)
{
  const ImageInfo & info = input.Held->Image->Info();
  const Call call("Slice", { info }, info.Pixel.Type);
  Rearrangement plan(call);
  plan.Output = ToInfo(output);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    std::tie(plan.Maps[axis].Axis, plan.Maps[axis].Offset, plan.Maps[axis].Step) = maps.at(axis);
  }
  return Derive(session, MakeGatherAxes(call, plan), input);
}

Pixels * PickComponents(Session & session, const Pixels & input, const std::vector<unsigned int> & components)
{
  Formula formula;
  for (std::size_t place = 0; place < components.size(); ++place)
  {
    formula.Statements += Text("out[", place, "] = a[", components[place], "];\n");
  }
  const ImageInfo & info = input.Held->Image->Info();
  const Call call("Slice", { info }, info.Pixel.Type);
  return Derive(session, std::make_shared<PointwiseOperation>(call, formula, components.size()), input);
}

auto Used(Session & session, bool reset)
{
  const Session::Usage usage = session.Used(reset);
  const itk::OpenCLStatistics & counts = usage.Counts;
  return std::pair(
    usage.Milliseconds,
    std::vector<std::pair<std::string, std::uint64_t>>{ { "pieces", usage.Tiles },
                                                        { "uploads", counts.Uploads },
                                                        { "downloads", counts.Downloads },
                                                        { "uploaded_bytes", counts.UploadedBytes },
                                                        { "downloaded_bytes", counts.DownloadedBytes },
                                                        { "launches", counts.Launches },
                                                        { "builds", counts.Builds },
                                                        { "peak_device_bytes", counts.PeakDeviceBytes } });
}
} // namespace

void BindSession(nb::module_ & module)
{
  module.def("devices", &Devices, WithoutGil());
  module.def("select_devices", &Select, WithoutGil());
  module.def("parse_bytes", &ParseBytes);
  nb::class_<Pixels>(module, "Pixels")
    .def_static("of_grid", &OfGrid)
    .def_prop_ro("layout", [](const Pixels & pixels) { return ToLayout(pixels.Held->Image->Info()); });
  nb::class_<Session>(module, "Session")
    .def("__init__", &Open, WithoutGil())
    .def("set_memory_budget", &Session::SetMemoryBudget, WithoutGil())
    .def("take", &Take, WithoutGil())
    .def("apply", &Apply)
    .def("slice", &Slice, WithoutGil())
    .def("pick_components", &PickComponents, WithoutGil())
    .def("fetch",
         [](Session & session, const Pixels & pixels, const Region & region)
         { return ToArray(Unlocked([&] { return session.Fetch(pixels.Held, ToBox(region)); })); })
    .def(
      "compute", [](Session & session, const Pixels & pixels) { session.Compute(pixels.Held); }, WithoutGil())
    .def("used", &Used, WithoutGil());
}
} // namespace itkcl::python
