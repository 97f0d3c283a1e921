#include "itkOpenCLBox.h"

namespace itk::ocl::detail
{
bool Box::Contains(const Box & other) const
{
  return other.IsEmpty() || this->Intersection(other) == other;
}

Box Box::Padded(const Extent & radius) const
{
  Box padded = *this;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    padded.Index[axis] -= radius[axis];
    padded.Size[axis] += 2 * radius[axis];
  }
  return padded;
}

Box Box::Intersection(const Box & other) const
{
  Box common;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    // An empty result stays inside the other box, where ITK accepts it as a requested region.
    common.Index[axis] = std::clamp(Index[axis], other.Index[axis], other.End(axis));
    common.Size[axis] = std::max<std::int64_t>(0, std::min(this->End(axis), other.End(axis)) - common.Index[axis]);
  }
  return common;
}

Box Box::Hull(const Box & other) const
{
  if (this->IsEmpty() || other.IsEmpty())
  {
    return this->IsEmpty() ? other : *this;
  }
  Box hull;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    hull.Index[axis] = std::min(Index[axis], other.Index[axis]);
    hull.Size[axis] = std::max(this->End(axis), other.End(axis)) - hull.Index[axis];
  }
  return hull;
}

Box Box::WithAxisOf(const Box & other, unsigned int axis) const
{
  Box box = *this;
  box.Index[axis] = other.Index[axis];
  box.Size[axis] = other.Size[axis];
  return box;
}

Extent Box::OffsetIn(const Box & other) const
{
  Extent offset{};
  std::transform(Index.begin(), Index.end(), other.Index.begin(), offset.begin(), std::minus<>());
  return offset;
}

std::string SizeText(const Box & box, unsigned int dimension)
{
  std::string text;
  for (unsigned int axis = 0; axis < std::min(dimension, Axes); ++axis)
  {
    text += (axis == 0 ? "" : "x") + std::to_string(box.Size[axis]);
  }
  return text;
}
} // namespace itk::ocl::detail
