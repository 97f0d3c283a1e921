#ifndef itkOpenCLLabelSurfaces_h
#define itkOpenCLLabelSurfaces_h

#include "itkOpenCLLabelPass.h"

namespace itk::ocl::detail
{
/** The surfaces of labels, as trees that the device searches. SearchPatches.cl and Patches.clh define the terms. A
 * *set* is one label in one image. With two images, the sets 2n and 2n + 1 are a pair.
 *
 * The device must hold the trees of one pair, at about 3 bytes for each pixel of their surfaces. */
class LabelSurfaces
{
public:
  /** `keys` has for each image the labels that are wanted, as in LabelTable::Keys(). Each must occur in it. */
  LabelSurfaces(Evaluator & evaluator, const Nodes & images, const std::vector<std::vector<std::uint64_t>> & keys);

  /** Told a set's largest distance, and if they are wanted, the distances of its surface pixels, in any order. Threads
   * call it at once, for different pairs. */
  using Visitor = std::function<void(std::size_t set, double largest, std::vector<double> & distances)>;

  /** With two images, the distances are to the nearest pixel of the pair's other set. With one, they are to the
   * farthest pixel of the same set. */
  void Search(bool listsDistances, const Visitor & visit) const;

  struct Patch
  {
    cl_ulong Surface;
    cl_ulong Astray;
    cl_ulong Key;
    cl_int Corner[Axes];
  };

  using Bounds = std::array<cl_int4, 2>;

private:
  /** Where a set's patches, boxes and surface pixels begin. */
  struct Start
  {
    std::size_t Patch = 0;
    std::size_t Box = 0;
    std::size_t Pixel = 0;
  };

  void List(const Nodes & images, const std::vector<std::vector<std::uint64_t>> & keys);
  void Plant();
  void SearchBatch(std::size_t first, std::size_t end, bool listsDistances, const Visitor & visit) const;

  Evaluator & m_Evaluator;
  ImageInfo m_Info;
  std::size_t m_Sides;
  HostArray<Patch> m_Patches;
  HostArray<Bounds> m_Boxes;

  /** One more than there are sets. */
  std::vector<Start> m_Starts;

  /** For each set, its patches that have surface pixels. They come first. */
  std::vector<std::size_t> m_OnSurface;
};
} // namespace itk::ocl::detail

#endif
