#include "itkOpenCLTileMerge.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
constexpr std::uint32_t NoComponent = CL_UINT_MAX;

std::uint64_t IndexInImage(std::int64_t index, const Box & part, const Box & image)
{
  std::int64_t result = 0;
  std::int64_t stride = 1;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    result += (index % part.Size[axis] + part.Index[axis] - image.Index[axis]) * stride;
    index /= part.Size[axis];
    stride *= image.Size[axis];
  }
  return static_cast<std::uint64_t>(result);
}
} // namespace

TileMerge::TileMerge(const Tiling & tiles)
  : m_Tiles(tiles)
  , m_FirstPixels(tiles.Count())
{
}

Box TileMerge::Widened(const Box & tile, const Box & image)
{
  Box widened = tile;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    --widened.Index[axis];
    ++widened.Size[axis];
  }
  return widened.Intersection(image);
}

void TileMerge::Add(const Queue & queue, std::size_t tile, const Components & components)
{
  const Box own = m_Tiles.Tile(tile);
  const Box widened = Widened(own, m_Tiles.Region);
  for (const std::uint32_t pixel : components.FirstPixels())
  {
    m_FirstPixels[tile].push_back(IndexInImage(pixel, widened, m_Tiles.Region));
  }
  const auto layerAt = [&](unsigned int axis, std::int64_t index)
  {
    Box box = widened;
    box.Index[axis] = index;
    box.Size[axis] = 1;
    const DeviceImage ranks(queue, { ScalarType::UInt32 }, box);
    components.Paint(ranks, NoComponent);
    return queue.Read<std::uint32_t>(ranks, box.Pixels());
  };
  std::size_t stride = 1;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    if (widened.Index[axis] < own.Index[axis])
    {
      this->Match(tile - stride, tile, false, layerAt(axis, widened.Index[axis]));
    }
    if (own.End(axis) < m_Tiles.Region.End(axis))
    {
      this->Match(tile, tile + stride, true, layerAt(axis, own.End(axis) - 1));
    }
    stride *= m_Tiles.Counts()[axis];
  }
}

void TileMerge::Match(std::size_t before, std::size_t after, bool isBefore, Layer layer)
{
  std::unique_lock lock(m_Mutex);
  const auto waiting = m_Waiting.extract({ before, after });
  if (waiting.empty())
  {
    m_Waiting[{ before, after }] = std::move(layer);
    return;
  }
  lock.unlock();
  const Layer & first = isBefore ? layer : waiting.mapped();
  const Layer & second = isBefore ? waiting.mapped() : layer;
  Seam seam{ before, after, {} };
  for (std::size_t i = 0; i < first.size(); ++i)
  {
    const std::pair pair(first[i], second[i]);
    if (pair.first != NoComponent && (seam.Pairs.empty() || seam.Pairs.back() != pair))
    {
      seam.Pairs.push_back(pair);
    }
  }
  lock.lock();
  m_Seams.push_back(std::move(seam));
}

std::uint64_t TileMerge::Resolve()
{
  std::vector<std::uint64_t> firstPixels;
  for (auto & tile : m_FirstPixels)
  {
    m_Starts.push_back(firstPixels.size());
    firstPixels.insert(firstPixels.end(), tile.begin(), tile.end());
    tile = {};
  }
  m_Starts.push_back(firstPixels.size());

  // The part with the earliest pixel becomes the root.
  std::vector<std::size_t> parents(firstPixels.size());
  std::iota(parents.begin(), parents.end(), std::size_t{ 0 });
  const auto rootOf = [&](std::size_t part)
  {
    while (parents[part] != part)
    {
      part = parents[part] = parents[parents[part]];
    }
    return part;
  };
  const auto isEarlier = [&](std::size_t a, std::size_t b) { return firstPixels[a] < firstPixels[b]; };
  for (const Seam & seam : m_Seams)
  {
    for (const auto & [first, second] : seam.Pairs)
    {
      const std::size_t a = rootOf(m_Starts[seam.Before] + first);
      const std::size_t b = rootOf(m_Starts[seam.After] + second);
      parents[isEarlier(a, b) ? b : a] = isEarlier(a, b) ? a : b;
    }
  }

  std::vector<std::size_t> roots;
  for (std::size_t part = 0; part < parents.size(); ++part)
  {
    if (parents[part] == part)
    {
      roots.push_back(part);
    }
  }
  std::sort(roots.begin(), roots.end(), isEarlier);
  m_Ranks.resize(parents.size());
  for (std::size_t rank = 0; rank < roots.size(); ++rank)
  {
    m_Ranks[roots[rank]] = rank;
  }
  for (std::size_t part = 0; part < parents.size(); ++part)
  {
    m_Ranks[part] = m_Ranks[rootOf(part)];
  }
  return roots.size();
}

std::vector<std::uint64_t> TileMerge::Ranks(std::size_t tile) const
{
  return { m_Ranks.data() + m_Starts[tile], m_Ranks.data() + m_Starts[tile + 1] };
}
} // namespace itk::ocl::detail
