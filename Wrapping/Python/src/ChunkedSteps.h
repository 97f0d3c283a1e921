#ifndef ChunkedSteps_h
#define ChunkedSteps_h

#include "Session.h"

namespace itkcl::python
{
/** Steps over images that are never whole in one place. It says what a chunk of the output needs, with no device, and
 * computes the chunk from that. The operations see the whole images' extents, so a chunk's edge is no border. */
class ChunkedSteps
{
public:
  /** This is the first source. The others are the steps' image parameters, in order. */
  explicit ChunkedSteps(const ImageInfo & source)
    : m_Sources{ source }
  {
  }

  /** The operation that a further step would be. */
  OperationPointer Next(const Step & step, std::vector<ImageInfo> images) const;

  /** False for a step that needs the whole image, which is not added. */
  bool Add(const Step & step, const std::vector<ImageInfo> & images);

  const ImageInfo & Output() const { return m_Links.empty() ? m_Sources.front() : m_Links.back().Work->Output(); }
  const std::vector<ImageInfo> & Sources() const { return m_Sources; }

  /** The part of each source. */
  std::vector<Box> Needs(const Box & chunk) const;

  HostImage Compute(Session & session, const std::vector<HostImage> & sources, const Box & chunk) const;

private:
  struct Link
  {
    OperationPointer Work;

    /** The first of its image parameters among the sources. */
    std::size_t FirstImage;
  };

  /** The part of each step's output. */
  std::vector<Box> Boxes(const Box & chunk) const;

  std::vector<ImageInfo> m_Sources;
  std::vector<Link> m_Links;
};
} // namespace itkcl::python

#endif
