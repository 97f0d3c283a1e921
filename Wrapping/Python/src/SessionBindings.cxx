// Devices, sessions and chains.

#include "Bindings.h"
#include "ChunkedSteps.h"
#include "itkOpenCLText.h"

namespace itkcl::python
{
namespace
{
using Device = std::tuple<std::string, std::string, std::string, std::uint64_t, bool, bool>;
using Results = std::vector<std::pair<std::string, std::vector<nb::object>>>;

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
  new (session) Session(devices, CheckSignals);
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
  Results results;
  for (const std::string & name : settings.Names())
  {
    if (settings.IsNumeric(name))
    {
      const Settings::Numbers & numbers = settings.List(name);
      results.emplace_back(name, std::vector<nb::object>());
      std::transform(numbers.begin(), numbers.end(), std::back_inserter(results.back().second), ToPython);
    }
  }
  return { output, results };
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

void Add(ChunkedSteps & chain, const Step & step, const std::vector<Layout> & images)
{
  std::vector<ImageInfo> infos;
  std::transform(images.begin(), images.end(), std::back_inserter(infos), ToInfo);
  chain.Add(step, infos);
}

std::vector<Region> Needs(const ChunkedSteps & chain, const Region & chunk)
{
  std::vector<Region> regions;
  for (const Box & box : chain.Needs(ToBox(chunk)))
  {
    regions.push_back(ToRegion(box, chain.Sources().at(regions.size()).Dimension));
  }
  return regions;
}

BytesOut Compute(const ChunkedSteps & chain,
                 Session & session,
                 const std::vector<BytesIn> & arrays,
                 const Region & chunk)
{
  std::vector<HostImage> sources;
  for (const Box & box : chain.Needs(ToBox(chunk)))
  {
    sources.push_back(View(arrays.at(sources.size()), chain.Sources().at(sources.size()).Pixel, box));
  }
  return ToArray(Unlocked([&] { return chain.Compute(session, sources, ToBox(chunk)); }));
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
    .def("fetch",
         [](Session & session, const Pixels & pixels, const Region & region)
         { return ToArray(Unlocked([&] { return session.Fetch(pixels.Held, ToBox(region)); })); })
    .def(
      "compute", [](Session & session, const Pixels & pixels) { session.Compute(pixels.Held); }, WithoutGil())
    .def("used", &Used, WithoutGil());
  nb::class_<ChunkedSteps>(module, "ChunkedSteps")
    .def("__init__", [](ChunkedSteps * chain, const Layout & source) { new (chain) ChunkedSteps(ToInfo(source)); })
    .def("add", &Add)
    .def_prop_ro("output", [](const ChunkedSteps & chain) { return ToLayout(chain.Output()); })
    .def("needs", &Needs)
    .def("compute", &Compute);
}
} // namespace itkcl::python
