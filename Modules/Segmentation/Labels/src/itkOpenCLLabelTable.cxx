#include "itkOpenCLLabelTable.h"

#include "itkOpenCLChunkedReductions.h"

#include "itkOpenCLNumbering.h"

#include <cstring>

namespace itk::ocl::detail
{
namespace
{
/** The entries of a group's own table. */
constexpr std::size_t CacheEntries = 512;

constexpr std::int64_t LongestPitch = 1 << 16;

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

KernelSource SourceFor(ScalarType type, const Capabilities & caps)
{
  KernelSource source("CountLabels");
  source.GroupSize = Numbering::GroupSize(caps);
  const bool caches = source.GroupSize > 1 && caps.LocalMemory >= 16 * CacheEntries;
  source.Defines.SetType("LABEL", type).Set("CACHE", caches ? CacheEntries : 0);
  return source;
}
} // namespace

BufferSizes LabelTable::Temporaries(std::int64_t pixels)
{
  const std::uint64_t capacity = std::uint64_t{ 1 } << MostBits(pixels);
  return { 8 * capacity + 4, Numbering::Bytes(static_cast<std::int64_t>(capacity)), capacity * sizeof(cl_ulong2) };
}

LabelTable LabelTable::Of(const Queue & queue, const DeviceImage & labels)
{
  LabelTable table(labels.Pixel.Type);
  const cl_int pixels = labels.Scalars();
  if (pixels == 0)
  {
    return table;
  }
  const KernelSource source = SourceFor(table.m_Type, queue.Capabilities());
  // On a GPU the pitch is a row, or several short ones, so that an item's pixels are neighbours.
  const bool isCpu = queue.Capabilities().IsCpu;
  const std::int64_t width = labels.Region.Size[0];
  const auto pitch = static_cast<cl_int>(isCpu || width > LongestPitch ? LongestPitch : DivideUp(32, width) * width);
  const std::int64_t items = isCpu ? DivideUp(pixels, pitch) : DivideUp(pixels, 32 * pitch) * pitch;
  const int mostBits = MostBits(pixels);
  int bits = std::min(FirstBits, mostBits);
  for (std::vector<Part> parts(1); !parts.empty();)
  {
    const Part part = parts.back();
    const cl_int capacity = 1 << bits;
    const OpenCLBuffer entries = queue.Allocate((2 * std::size_t(capacity) + 1) * sizeof(cl_uint));
    queue.Fill(entries, cl_uint{ 0 });
    queue.Kernel(source, "countLabels")(items, labels, pixels, pitch, entries, bits, part.Mask, part.Bits);
    const Numbering used(queue, source, capacity);
    used.Launch("countEntries", { entries });
    if (const std::size_t found = used.Total(); found <= std::size_t(capacity))
    {
      parts.pop_back();
      const OpenCLBuffer pairs = queue.Allocate(found * sizeof(cl_ulong2));
      used.Launch("gatherEntries", { entries, labels, pairs });
      // The pool's memory needs no page faults, which would take longer than all the rest.
      const std::shared_ptr<void> memory = queue.AllocateHost(pairs.GetSize());
      queue.Read(pairs, memory.get(), pairs.GetSize());
      table.m_Keys.reserve(table.Size() + found);
      table.m_Counts.reserve(table.Size() + found);
      std::for_each_n(static_cast<const cl_ulong2 *>(memory.get()),
                      found,
                      [&](const cl_ulong2 & pair)
                      {
                        table.m_Keys.push_back(pair.s[0]);
                        table.m_Counts.push_back(pair.s[1]);
                      });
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
  const auto reduce = [&]
  {
    pixels.Pass([](std::int64_t count, const Capabilities &) { return Temporaries(count); },
                [&] { total = LabelTable(pixels.PixelType()); },
                [&](const Reducer::Tile & tile)
                {
                  LabelTable part = Of(tile.Lane, tile.Images.front());
                  const std::lock_guard lock(mutex);
                  if (total.Size() == 0)
                  {
                    std::swap(total, part);
                  }
                  total.m_Keys.insert(total.m_Keys.end(), part.m_Keys.begin(), part.m_Keys.end());
                  total.m_Counts.insert(total.m_Counts.end(), part.m_Counts.begin(), part.m_Counts.end());
                  if (total.Size() > 4 * settled)
                  {
                    total.Settle();
                    settled = total.Size();
                  }
                });
    total.Settle();
  };
  if (ChunkedReductions::Current() == nullptr)
  {
    reduce();
    return total;
  }
  const auto ofChunk = [&]
  {
    reduce();
    ChunkedReductions::Words rows{ 2 };
    for (std::size_t slot = 0; slot < total.Size(); ++slot)
    {
      rows.insert(rows.end(), { total.m_Keys[slot], total.m_Counts[slot] });
    }
    return rows;
  };
  const ChunkedReductions::Words words = ChunkedReductions::Total(ChunkedReductions::Kind::Table, ofChunk);
  for (std::size_t at = 1; at < words.size(); at += 2)
  {
    total.m_Keys.push_back(words[at]);
    total.m_Counts.push_back(words[at + 1]);
  }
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
