// Image files.

#include "BatchFiles.h"
#include "Bindings.h"
#include "ImageReader.h"
#include "ImageWriter.h"
#include "Preview.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/variant.h>

namespace itkcl::python
{
namespace
{
/** The fields of the package's Provenance. */
using Origin = std::tuple<int, nb::bytes, nb::bytes>;

auto Read(const std::filesystem::path & path, const std::vector<std::string> & series)
{
  FileHeader header;
  HostImage pixels;
  Unlocked(
    [&]
    {
      ImageReader reader(path.string(), series);
      RequireChoiceTaken({ &reader }, series);
      header = reader.Header();
      const ImageInfo & image = header.Image;
      pixels = { std::shared_ptr<char[]>(new char[image.Pixel.Bytes(image.Largest)]), image.Pixel, image.Largest };
      reader.Read(image.Largest, static_cast<char *>(pixels.Data.get()));
    });
  const auto bytes = [](const std::string & text) { return nb::bytes(text.data(), text.size()); };
  const Provenance & origin = header.Origin;
  return std::tuple(ToArray(pixels),
                    ToLayout(header.Image),
                    Origin(static_cast<int>(origin.Kind), bytes(origin.NiftiOfValues), bytes(origin.NiftiOfGrid)));
}

/** `fetch` gives the bytes of a region. */
void Write(const std::filesystem::path & path, const Layout & layout, const Origin & fields, const nb::callable & fetch)
{
  constexpr std::int64_t slabBytes = 512 << 20;
  const auto text = [](const nb::bytes & bytes) { return std::string(bytes.c_str(), bytes.size()); };
  const auto & [kind, ofValues, ofGrid] = fields;
  const Provenance origin{ static_cast<itk::IOPixelEnum>(kind), text(ofValues), text(ofGrid) };
  const ImageInfo image = ToInfo(layout);
  const nb::gil_scoped_release release;
  ImageWriter writer(path.string(), image, origin);
  const std::int64_t wanted = DivideUp(static_cast<std::int64_t>(image.Pixel.Bytes(image.Largest)), slabBytes);
  const std::int64_t count = writer.CanStream() ? std::min(wanted, image.Largest.Size[SlabAxis(image.Largest)]) : 1;
  for (std::int64_t number = 0; number < count; ++number)
  {
    const Box slab = SlabOf(image.Largest, number, count);
    const nb::gil_scoped_acquire gil;
    const auto bytes = nb::cast<BytesIn>(fetch(ToRegion(slab, image.Dimension)));
    Unlocked([&] { writer.Write(slab, static_cast<const char *>(View(bytes, image.Pixel, slab).Data.get())); });
  }
  CheckSignals();
  AtomicFile::Commit({ &writer.File() });
}

nb::bytes Preview(const Layout & layout, bool hasLabels, const nb::callable & fetch)
{
  const ImageInfo image = ToInfo(layout);
  MiddleSlices slices(image, hasLabels);
  for (std::size_t slice = 0; slice < slices.Count(); ++slice)
  {
    slices.Gather(slices.RegionOf(slice),
                  nb::cast<BytesIn>(fetch(ToRegion(slices.RegionOf(slice), image.Dimension))).data());
  }
  const std::string png = PreviewOf(slices);
  return nb::bytes(png.data(), png.size());
}

using Path = std::filesystem::path;

/** Each input, with its output and its further files. */
auto Plan(const std::variant<Path, std::vector<Path>> & inputs, const Path & output, const std::vector<Path> & others)
{
  const Path * const pattern = std::get_if<Path>(&inputs);
  std::vector<BatchItem> items = pattern != nullptr ? ItemsMatching(pattern->string()) : ItemsOf(std::get<1>(inputs));
  std::vector<std::string> patterns(others.size());
  std::transform(others.begin(), others.end(), patterns.begin(), [](const Path & path) { return path.string(); });
  PlanBatch(items, output.string(), patterns);
  std::vector<std::tuple<Path, Path, std::vector<Path>>> files(items.size());
  std::transform(items.begin(),
                 items.end(),
                 files.begin(),
                 [](const BatchItem & item) { return std::tuple(item.Input, item.Output, item.Others); });
  return files;
}
} // namespace

void BindFiles(nb::module_ & module)
{
  module.def("read", &Read);
  module.def("write", &Write);
  module.def("plan_batch", &Plan);
  module.def("preview", &Preview);
}
} // namespace itkcl::python
