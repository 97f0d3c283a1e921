#ifndef itkOpenCLStructuringElement_h
#define itkOpenCLStructuringElement_h

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
/** A flat structuring element. */
struct OpenCLFilters_EXPORT StructuringElement
{
  /** Radius and Shape, which stand for ITK's Kernel where there is no C++ object. */
  static std::vector<Parameter> Parameters(std::vector<Parameter> others);

  /** The call's Kernel object if it has one, and otherwise as much of its Shape and Radius as can matter to the image.
   */
  static StructuringElement Of(const Call & call);

  /** From any itk::Neighborhood, whose non-zero values are the element. */
  template <typename TKernel>
  static StructuringElement From(const TKernel & kernel)
  {
    StructuringElement element;
    for (unsigned int axis = 0; axis < std::min(Axes, TKernel::NeighborhoodDimension); ++axis)
    {
      element.Radius[axis] = static_cast<std::int64_t>(kernel.GetRadius(axis));
    }
    element.Members.assign(kernel.Begin(), kernel.End());
    element.Members.resize(element.Window().Pixels());
    return element;
  }

  template <typename TKernel>
  static void Describe(const TKernel & kernel, Settings & settings)
  {
    settings.SetObject("Kernel", From(kernel)).Set("Radius", kernel.GetRadius());
  }

  /** The offsets that the radius spans. */
  Box Window() const { return Box::Around(Radius); }

  bool HasCentre() const { return Members[Members.size() / 2]; }

  Extent Radius{ 0, 0, 0, 0 };

  /** Over the window, x fastest. */
  std::vector<bool> Members;
};
} // namespace itk::ocl::detail

#endif
