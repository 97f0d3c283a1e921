#include "itkOpenCLLabelContacts.h"

#include "itkOpenCLItemGrid.h"
#include "itkOpenCLLabelPass.h"
#include "itkOpenCLLabelTable.h"

namespace itk::ocl::detail
{
namespace
{
std::vector<LabelContact> ContactsInTile(const Queue & queue, const DeviceImage & labels, const Box & core)
{
  constexpr std::int64_t line = 16;
  const LabelTable table = LabelTable::Of(queue, labels);
  const Box grid = GridOf(core, queue.Capabilities().IsCpu ? Extent{ line, 1, 1, 1 } : Extent{ 1, line, 1, 1 });
  const KernelSource source("LabelContacts", OpenCLDefines().SetType("LABEL", table.Type()).Set("LINE", line));
  const OpenCLBuffer list = ListOf(queue,
                                   queue.Kernel(source, "listContacts"),
                                   grid.Pixels(),
                                   sizeof(cl_ulong),
                                   { labels,
                                     labels.Size4(),
                                     ToInt4(core.OffsetIn(labels.Region)),
                                     ToInt4(core.Size),
                                     ToInt4(grid.Size),
                                     table.Upload(queue),
                                     static_cast<cl_int>(table.Size()) });
  const Box region{ {}, { static_cast<std::int64_t>(list.GetSize() / sizeof(cl_ulong)), 1, 1, 1 } };
  const LabelTable found = LabelTable::Of(queue, { list, { ScalarType::UInt64 }, region });
  std::vector<LabelContact> contacts;
  for (std::size_t i = 0; i < found.Size(); ++i)
  {
    const std::uint64_t slots = found.Keys()[i] / Axes;
    if (i == 0 || slots != found.Keys()[i - 1] / Axes)
    {
      contacts.push_back({ { table.Label(slots / table.Size()), table.Label(slots % table.Size()) } });
    }
    contacts.back().Faces[found.Keys()[i] % Axes] = static_cast<std::int64_t>(found.Count(i));
  }
  return contacts;
}
} // namespace

std::vector<LabelContact> LabelContacts(Evaluator & evaluator, const NodePointer & labels)
{
  const ImageInfo & info = labels->Info();
  std::vector<LabelContact> contacts;
  std::map<std::array<Scalar, 2>, Extent> merged;
  std::mutex mutex;
  PassWithNeighbours(
    evaluator,
    { labels },
    [&](std::int64_t pixels, const Capabilities & caps)
    {
      // The list is counted as an image, so it must not be longer than one can be.
      const std::uint64_t faces = pixels * info.Dimension;
      BufferSizes sizes =
        ListTemporaries(pixels, faces > caps.MaximumElements ? caps.MaximumAllocation + 1 : faces * sizeof(cl_ulong));
      const BufferSizes counting = LabelTable::Temporaries(static_cast<std::int64_t>(faces));
      sizes.insert(sizes.end(), counting.begin(), counting.end());
      sizes.push_back(pixels * sizeof(cl_ulong));
      return sizes;
    },
    [&] { merged.clear(); },
    [&](const Queue & queue, const Box & core, const DeviceImages & images)
    {
      std::vector<LabelContact> part = ContactsInTile(queue, images[0], core);
      if (core == info.Largest)
      {
        contacts = std::move(part);
        return;
      }
      const std::lock_guard lock(mutex);
      for (const LabelContact & contact : part)
      {
        Extent & faces = merged[contact.Labels];
        std::transform(faces.begin(), faces.end(), contact.Faces.begin(), faces.begin(), std::plus<>());
      }
    });
  for (const auto & [pair, faces] : merged)
  {
    contacts.push_back({ pair, faces });
  }
  return contacts;
}
} // namespace itk::ocl::detail
