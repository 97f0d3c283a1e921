#ifndef itkOpenCLKernelImageFilter_h
#define itkOpenCLKernelImageFilter_h

#include "itkBoxImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
namespace ocl::detail
{
/** An argument of a user's kernel: a value, or else the bytes of an array. */
struct UserArgument
{
  template <typename T>
  explicit UserArgument(const T & value)
    : Value(value)
  {
    static_assert(std::is_trivially_copyable_v<T>, "An argument must be a plain value, or a std::vector of them.");
  }

  template <typename T>
  explicit UserArgument(const std::vector<T> & values)
    : Array(reinterpret_cast<const char *>(values.data()),
            reinterpret_cast<const char *>(values.data() + values.size()))
  {
    static_assert(std::is_trivially_copyable_v<T>, "An argument must be a plain value, or a std::vector of them.");
  }

  std::optional<OpenCLArgument> Value;
  std::vector<char> Array;
};
} // namespace ocl::detail

inline namespace ocl_v1
{
/** \class OpenCLKernelImageFilter
 * \brief Runs your own neighbourhood kernel, with residency, streaming, tiling and type specialisation.
 *
 * \code
 * filter->SetSource(R"(
 *   kernel void filter(IMAGES, float gain)
 *   {
 *     FOR_EACH_PIXEL(p) { WRITE(p, gain * (READ(p + (int4)(1, 0, 0, 0)) - READ(p))); }
 *   })");
 * filter->SetRadius(1);
 * filter->SetArguments(0.5F);
 * \endcode
 * The kernel must not read further from a pixel than the radius. docs/own-filters.md lists what the source can use.
 * It has no CPU fallback.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLKernelImageFilter : public ocl::detail::DeviceFilter<BoxImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLKernelImageFilter);

  itkSetStringMacro(Source);
  itkGetStringMacro(Source);

  /** The kernel to run; "filter" by default. */
  itkSetStringMacro(KernelName);
  itkGetStringMacro(KernelName);

  /** The arguments after IMAGES. A value must have its parameter's size; a std::vector<T> is a `global const T *`. */
  template <typename... TArguments>
  void SetArguments(const TArguments &... arguments)
  {
    m_Arguments = { ocl::detail::UserArgument(arguments)... };
    this->Modified();
  }

  void SetProperties(const OpenCLKernelProperties & properties)
  {
    m_Properties = properties;
    this->Modified();
  }

  const OpenCLKernelProperties & GetProperties() const { return m_Properties; }

  /** Further macros for the source. */
  void SetDefines(const OpenCLDefines & defines)
  {
    m_Defines = defines;
    this->Modified();
  }

  const OpenCLDefines & GetDefines() const { return m_Defines; }

protected:
  bool HasCpuParent() const override { return false; }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Source", m_Source).Set("KernelName", m_KernelName).Set("Radius", this->GetRadius());
    request.SetObject("TypedArguments", m_Arguments)
      .SetObject("Properties", m_Properties)
      .SetObject("Defines", m_Defines);
    request.Set("OutputComponents", OpenCLComponentCount<typename TOutputImage::PixelType>());
  }

private:
  std::string m_Source;
  std::string m_KernelName = "filter";
  std::vector<ocl::detail::UserArgument> m_Arguments;
  OpenCLKernelProperties m_Properties;
  OpenCLDefines m_Defines;
};
} // namespace ocl_v1
} // namespace itk

#endif
