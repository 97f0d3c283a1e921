#ifndef Value_h
#define Value_h

#include "itkOpenCLNode.h"

#include <atomic>

namespace itkcl::python
{
using namespace itk::ocl::detail;

struct Value;
using ValuePointer = std::shared_ptr<Value>;
using Values = std::vector<ValuePointer>;

/** A node, with all that keeps it computable. ITK's pipeline can run a filter again when pixels have gone; here there
 * is nothing to go back to, so a value either has its pixels pinned or owns the values that it is made from. */
struct Value
{
  explicit Value(NodePointer node)
    : Image(std::move(node))
  {
  }

  const NodePointer Image;

  /** Null while it is deferred. */
  std::shared_ptr<PixelRef> Pixels;

  /** While it is deferred: what it is made from, and how many nodes lie between those and its own. */
  Values Inputs;
  std::size_t Steps = 0;

  /** Whether a Python object stands for it. */
  std::atomic<bool> IsVisible{ false };
  std::uint64_t LastUse = 0;
};
} // namespace itkcl::python

#endif
