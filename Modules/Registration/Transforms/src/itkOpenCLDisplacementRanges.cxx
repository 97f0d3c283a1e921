#include "itkOpenCLDisplacementRanges.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLEvaluator.h"

#include <cmath>

namespace itk::ocl::detail
{
DisplacementRanges::DisplacementRanges(const ImageInfo & grid, std::shared_ptr<const void> values)
  : m_Nodes(grid.Largest)
  , m_Pixel(grid.Pixel)
  , m_Values(std::move(values))
{
}

template <typename T>
Bounds DisplacementRanges::Scan(const Box & block) const
{
  const Extent start = block.OffsetIn(m_Nodes);
  const std::int64_t components = m_Pixel.Components;
  Bounds range;
  for (std::int64_t row = 0; row < Product(block.Size, 1, Axes); ++row)
  {
    std::int64_t node = start[0];
    for (unsigned int axis = 1; axis < Axes; ++axis)
    {
      node += (start[axis] + row / Product(block.Size, 1, axis) % block.Size[axis]) * Product(m_Nodes.Size, 0, axis);
    }
    const T * values = static_cast<const T *>(m_Values.get()) + node * components;
    for (std::int64_t component = 0; component < components; ++component)
    {
      double lower = range.Lower[component];
      double upper = range.Upper[component];
      for (std::int64_t x = 0; x < block.Size[0]; ++x)
      {
        const double value = values[x * components + component];
        lower = std::isfinite(value) ? std::min(lower, value) : -HUGE_VAL;
        upper = std::max(upper, value);
      }
      range.Lower[component] = lower;
      range.Upper[component] = std::isfinite(lower) ? upper : HUGE_VAL;
    }
  }
  return range;
}

Bounds DisplacementRanges::Over(const Box & nodes)
{
  std::call_once(m_Scanned,
                 [this]
                 {
                   constexpr std::size_t mostBlocks = 2048;
                   Tiling blocks{ m_Nodes, { 8, 2, 2, 2 } };
                   for (unsigned int turn = 0; blocks.Count() > mostBlocks; ++turn)
                   {
                     blocks.TileSize[turn % Axes] *= 2;
                   }
                   m_Blocks.resize(blocks.Count());
                   m_Ranges.resize(blocks.Count());
                   MultiThreaderBase::New()->ParallelizeArray(
                     0,
                     blocks.Count(),
                     [&](SizeValueType i)
                     {
                       m_Blocks[i] = blocks.Tile(i);
                       m_Ranges[i] = m_Pixel.Type == ScalarType::Double ? this->Scan<double>(m_Blocks[i])
                                                                        : this->Scan<float>(m_Blocks[i]);
                     },
                     nullptr);
                   m_Values.reset();
                 });
  Bounds range;
  for (std::size_t i = 0; i < m_Blocks.size(); ++i)
  {
    if (!m_Blocks[i].Intersection(nodes).IsEmpty())
    {
      for (unsigned int axis = 0; axis < Axes; ++axis)
      {
        range.Lower[axis] = std::min(range.Lower[axis], m_Ranges[i].Lower[axis]);
        range.Upper[axis] = std::max(range.Upper[axis], m_Ranges[i].Upper[axis]);
      }
    }
  }
  return range;
}
} // namespace itk::ocl::detail
