#include "itkOpenCLLabelTable.h"

#include "itkOpenCLScan.h"

#include <cstring>

namespace itk::ocl::detail
{
namespace
{
/** The entries of a group's own table. */
constexpr std::size_t CacheEntries = 512;
constexpr std::size_t CachingGroup = 256;

/** The hash table starts small, and grows to an entry for every 16 to 32 pixels. More labels take several passes. */
constexpr int FirstBits = 16;
constexpr int GrowthBits = 4;

int MostBits(std::int64_t pixels)
{
  int bits = 6;
  while (std::int64_t{ 32 } << bits <= pixels)
  {
    ++bits;
  }
  return bits;
}

/** The labels whose scrambled keys have these low bits. */
struct Part
{
  cl_ulong Mask = 0;
  cl_ulong Bits = 0;
};

std::uint64_t SignOf(ScalarType type)
{
  return IsSigned(type) ? std::uint64_t{ 1 } << (8 * SizeOf(type) - 1) : 0;
}

template <typename TReal, typename TBits>
TReal RealOfKey(TBits key, TBits sign)
{
  const TBits bits = (key & sign) != 0 ? key ^ sign : ~key;
  TReal value;
  std::memcpy(&value, &bits, sizeof(value));
  return value;
}

KernelSource SourceFor(ScalarType type, const Capabilities & can)
{
  const bool caches = !can.IsCpu && can.MaximumGroupSize >= CachingGroup && can.LocalMemory >= 16 * CacheEntries;
  KernelSource source("CountLabels");
  source.Defines.SetType("LABEL", type).Set("CACHE", caches ? CacheEntries : 0);
  source.GroupSize = caches ? CachingGroup : can.IsCpu ? 1 : std::min<std::size_t>(can.MaximumGroupSize, 64);
  return source;
}
} // namespace

BufferSizes LabelTable::Temporaries(std::int64_t pixels)
{
  const std::uint64_t capacity = std::uint64_t{ 1 } << MostBits(pixels);
  BufferSizes sizes = ScanTemporaries(static_cast<std::int64_t>(capacity) + 1);
  sizes.insert(sizes.end(), { 8 * capacity + 4, 4 * capacity + 4, 8 * capacity, 8 * capacity });
  return sizes;
}

LabelTable LabelTable::Of(const Queue & queue, const DeviceImage & labels)
{
  LabelTable table(labels.Pixel.Type);
  const cl_int pixels = labels.Scalars();
  if (pixels == 0)
  {
    return table;
  }
  const KernelSource source = SourceFor(table.m_Type, queue.Can());
  const auto group = static_cast<cl_int>(source.GroupSize);
  const cl_int share = queue.Can().IsCpu ? 1 << 16 : 128 * group;
  const int mostBits = MostBits(pixels);
  int bits = std::min(FirstBits, mostBits);
  for (std::vector<Part> parts(1); !parts.empty();)
  {
    const Part part = parts.back();
    const cl_int capacity = 1 << bits;
    const OpenCLBuffer entries = queue.Allocate((2 * std::size_t(capacity) + 1) * sizeof(cl_uint));
    const OpenCLBuffer places = queue.Allocate((std::size_t(capacity) + 1) * sizeof(cl_uint));
    queue.Fill(entries, cl_uint{ 0 });
    queue.Kernel(source, "countLabels")(
      DivideUp(pixels, share) * group, labels, pixels, share, entries, bits, part.Mask, part.Bits);
    queue.Kernel(source, "markEntries")(capacity + 1, entries, capacity, places);
    ExclusiveScan(queue, places);
    const std::size_t found = queue.Read<cl_uint>(places, 1, capacity).front();
    if (found <= std::size_t(capacity))
    {
      parts.pop_back();
      if (found > 0)
      {
        const std::size_t bytes = found * sizeof(cl_ulong);
        const OpenCLBuffer keys = queue.Allocate(bytes);
        const OpenCLBuffer counts = queue.Allocate(bytes);
        queue.Kernel(source, "gatherEntries")(capacity, labels, entries, capacity, places, keys, counts);
        const std::size_t known = table.Size();
        table.m_Keys.resize(known + found);
        table.m_Counts.resize(known + found);
        queue.Read(keys, table.m_Keys.data() + known, bytes);
        queue.Read(counts, table.m_Counts.data() + known, bytes);
      }
    }
    else if (bits < mostBits)
    {
      bits = std::min(bits + GrowthBits, mostBits);
    }
    else
    {
      parts.back() = { 2 * part.Mask + 1, part.Bits };
      parts.push_back({ 2 * part.Mask + 1, part.Bits + part.Mask + 1 });
    }
  }
  table.Settle();
  return table;
}

LabelTable LabelTable::Of(Reducer & pixels)
{
  LabelTable total(pixels.PixelType());
  std::size_t settled = 0;
  std::mutex mutex;
  pixels.Pass([](std::int64_t count, const Capabilities &) { return Temporaries(count); },
              [&] { total = LabelTable(pixels.PixelType()); },
              [&](const Reducer::Tile & tile)
              {
                const LabelTable part = Of(tile.Lane, tile.Images.front());
                const std::lock_guard lock(mutex);
                total.m_Keys.insert(total.m_Keys.end(), part.m_Keys.begin(), part.m_Keys.end());
                total.m_Counts.insert(total.m_Counts.end(), part.m_Counts.begin(), part.m_Counts.end());
                if (total.Size() > 4 * settled)
                {
                  total.Settle();
                  settled = total.Size();
                }
              });
  total.Settle();
  return total;
}

void LabelTable::Settle()
{
  if (std::adjacent_find(m_Keys.begin(), m_Keys.end(), std::greater_equal<>()) == m_Keys.end())
  {
    return;
  }
  std::vector<std::pair<std::uint64_t, std::uint64_t>> entries(this->Size());
  for (std::size_t i = 0; i < entries.size(); ++i)
  {
    entries[i] = { m_Keys[i], m_Counts[i] };
  }
  std::stable_sort(entries.begin(), entries.end(), [](const auto & a, const auto & b) { return a.first < b.first; });
  m_Keys.clear();
  m_Counts.clear();
  for (const auto & [key, count] : entries)
  {
    if (m_Keys.empty() || m_Keys.back() != key)
    {
      m_Keys.push_back(key);
      m_Counts.push_back(0);
    }
    m_Counts.back() += count;
  }
}

Scalar LabelTable::Label(std::size_t slot) const
{
  const std::uint64_t key = m_Keys[slot];
  const std::uint64_t sign = SignOf(m_Type);
  if (m_Type == ScalarType::Float)
  {
    return RealOfKey<float>(static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(sign));
  }
  return m_Type == ScalarType::Double ? Scalar(RealOfKey<double>(key, sign)) : Scalar(key - sign).CastTo(m_Type);
}

std::optional<std::size_t> LabelTable::Find(const Scalar & label) const
{
  std::size_t low = 0;
  for (std::size_t high = this->Size(); low < high;)
  {
    const std::size_t middle = low + (high - low) / 2;
    if (this->Label(middle) < label)
    {
      low = middle + 1;
    }
    else
    {
      high = middle;
    }
  }
  return low < this->Size() && this->Label(low) == label ? std::optional(low) : std::nullopt;
}

OpenCLBuffer LabelTable::Upload(const Queue & queue, std::size_t first, std::size_t count) const
{
  const std::uint64_t * keys = m_Keys.data() + first;
  return SizeOf(m_Type) == 8 ? queue.Table(keys, count * sizeof(*keys))
                             : queue.Table(std::vector<cl_uint>(keys, keys + count));
}
} // namespace itk::ocl::detail
