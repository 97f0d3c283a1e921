#ifndef itkOpenCLTileImageFilter_h
#define itkOpenCLTileImageFilter_h

#include "itkOpenCLGridParameters.h"
#include "itkTileImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLTileImageFilter
 * \brief TileImageFilter on an OpenCL device.
 *
 * Unlike ITK's, it streams.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLTileImageFilter : public ocl::detail::DeviceFilter<TileImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLTileImageFilter);
  itkOpenCLParametersMacro(Layout);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeFurtherInputs(*this, request);
    request.Set("DefaultPixelValue", ocl::detail::PixelNumbers(this->GetDefaultPixelValue()));
  }

  void GenerateOutputInformation() override
  {
    // ITK would divide by it.
    if (const auto layout = this->GetLayout(); std::count(layout.begin(), layout.end() - 1, 0U) > 0)
    {
      throw OpenCLArgumentError("Tile: only the last count of the Layout may be 0.");
    }
    Superclass::GenerateOutputInformation();
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
