#ifndef itkOpenCLTileMerge_h
#define itkOpenCLTileMerge_h

#include "itkOpenCLComponents.h"
#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
/** Joins the connected components of tiles into those of the image.
 *
 * Each tile is labelled together with the layer of pixels before it on every axis. Any two neighbouring pixels then
 * lie in one tile, whatever the connectivity, and two parts are one component if they share a pixel of such a layer.
 */
class TileMerge
{
public:
  explicit TileMerge(const Tiling & tiles);

  /** The region to label for a tile of an image. */
  static Box Widened(const Box & tile, const Box & image);

  /** Takes a tile's components. Threads may add tiles at once, in any order. */
  void Add(const Queue & queue, std::size_t tile, const Components & components);

  /** After the last tile: ranks the image's components by their first pixel, and gives their number. */
  std::uint64_t Resolve();

  /** After Resolve(): the rank in the image of each of a tile's components. */
  std::vector<std::uint64_t> Ranks(std::size_t tile) const;

private:
  using Layer = std::vector<std::uint32_t>;

  /** Pairs of ranks that are one component, in two tiles. */
  struct Seam
  {
    std::size_t Before;
    std::size_t After;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> Pairs;
  };

  void Match(std::size_t before, std::size_t after, bool isBefore, Layer layer);

  Tiling m_Tiles;
  std::mutex m_Mutex;
  std::map<std::pair<std::size_t, std::size_t>, Layer> m_Waiting;
  std::vector<Seam> m_Seams;

  /** By tile and rank, the index of the first pixel in the image. */
  std::vector<std::vector<std::uint64_t>> m_FirstPixels;

  /** All tiles' components are numbered in a row; this is where each tile's begin. */
  std::vector<std::size_t> m_Starts;
  std::vector<std::uint64_t> m_Ranks;
};
} // namespace itk::ocl::detail

#endif
