#ifndef itkOpenCLFilter_h
#define itkOpenCLFilter_h

#include "itkOpenCLImageAccess.h"
#include "itkOpenCLSettings.h"
#include "itkProcessObject.h"

namespace itk
{
namespace ocl::detail
{
class FilterExecutor;
struct Call;

/** What an ITK filter hands to its operation. */
struct OpenCLFilters_EXPORT Request : Settings
{
  struct Port
  {
    std::string Name;
    DataObject * Image;
    const ImageAccess * Access;
  };

  /** A null image is left out. */
  template <typename TImage>
  void SetImage(const std::string & name, const TImage * image)
  {
    if (image != nullptr)
    {
      Images.push_back({ name, const_cast<TImage *>(image), &AccessTo<TImage>() });
    }
  }

  /** An output after the first, which the operation gives under this name. */
  template <typename TImage>
  void SetOutput(const std::string & name, const TImage * image)
  {
    Outputs.push_back({ name, const_cast<TImage *>(image), &AccessTo<TImage>() });
  }

  /** Takes what one of ITK's getters gives. */
  template <typename TValue>
  void Take(const std::string & name, const TValue & value)
  {
    if constexpr (std::is_pointer_v<TValue>)
    {
      this->SetImage(name, value);
    }
    else
    {
      this->Set(name, value);
    }
  }

  Call ToCall() const;

  std::vector<Port> Images;
  std::vector<Port> Outputs;
  ScalarType OutputType = ScalarType::Float;
  bool FollowsItk = true;

  /** A setting that has no device path, such as "a user's boundary condition"; empty if there is none. */
  std::string UnsupportedSetting;
};
} // namespace ocl::detail

inline namespace ocl_v1
{
/** \class OpenCLFilter
 * \brief What every OpenCL filter adds to the ITK filter that it derives from.
 *
 * A filter runs its CPU parent, and warns once, if there is no device or a setting has no device path.
 * ITKCL_FALLBACK=error makes that an exception.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLFilter
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OpenCLFilter);

  /** Null, the default, stands for OpenCLContext::GetDefault(). */
  void SetContext(OpenCLContext * context);

  /** The context that the filter uses. */
  OpenCLContext::Pointer GetContext() const;

  /** Whether the last run was on the device, and not in the CPU parent. */
  bool GetRanOnDevice() const;

  /** The most tiles that the last run worked in. The last filter of a chain tiles for the whole chain. */
  std::size_t GetNumberOfTiles() const;

  /** As Update(), but leaves the output on the device if it fits there. Returns when the device has finished. */
  void UpdateOnDevice();

  /** UpdateOnDevice(), then the output's requested region on the context's first device: dense, x fastest,
   * components interleaved. Treat it as read-only. */
  OpenCLBuffer GetOutputBuffer();

protected:
  /** \cond */
  /** `output` is null for a filter whose outputs are only numbers. */
  OpenCLFilter(ProcessObject & filter, const char * className, const ocl::detail::ImageAccess * output);
  virtual ~OpenCLFilter();

  virtual void Describe(ocl::detail::Request & request) const = 0;
  virtual void TakeResults(const ocl::detail::Settings & /*results*/) {}
  virtual bool HasCpuParent() const { return true; }

  /** These return false if the CPU parent has to do it. */
  bool RequestInputs();
  bool RunOnDevice();

  /** Whether it is one of the factory's filters. */
  bool IsSubstitute() const;

  /** Call when the inputs may have changed. Their images then know this filter's references from a user's. */
  void NoteInputs() const;

  void FetchOutput() const;
  void PrintDeviceState(std::ostream & stream, Indent indent) const;
  /** \endcond */

private:
  friend class ocl::detail::FilterExecutor;
  std::unique_ptr<ocl::detail::FilterExecutor> m_Executor;
};
} // namespace ocl_v1
} // namespace itk

#endif
