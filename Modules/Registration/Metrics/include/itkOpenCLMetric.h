#ifndef itkOpenCLMetric_h
#define itkOpenCLMetric_h

#include "itkObject.h"
#include "itkOpenCLContext.h"

#include <functional>

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMetric
 * \brief What the OpenCL metrics, and OpenCLSyNImageRegistrationMethod, add to the ITK classes that they derive from.
 *
 * Initialize() puts the images on the device, where they must fit whole. Sums have a fixed order, so a registration
 * repeats exactly. With fp64, the value is within 1e-5 of ITK's and the derivative within 1e-4 in norm.
 *
 * The device takes scalar images of 2 to 4 dimensions, masks that are an ImageMaskSpatialObject, and the interpolators
 * and fixed transforms that OpenCLResampleImageFilter takes. The moving transform is linear, or has one part that is
 * optimised: a B-spline between linear ones, or any part that is applied first and followed by linear ones and
 * displacement fields. Otherwise, and if there is no device, a metric runs its CPU parent and warns once.
 * ITKCL_FALLBACK=error makes that an exception.
 *
 * The default gradient images are not computed on the host. Update() the one that a getter gives, to see its pixels.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLMetric
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OpenCLMetric);

  /** Null, the default, stands for OpenCLContext::GetDefault(). A metric works on the context's first device. */
  void SetContext(OpenCLContext * context);

  /** The context that the metric uses. */
  OpenCLContext::Pointer GetContext() const;

  /** Whether the last initialisation or evaluation was on the device, and not in the CPU parent. */
  bool GetRanOnDevice() const { return m_RanOnDevice; }

protected:
  /** \cond */
  explicit OpenCLMetric(const Object & metric)
    : m_Owner(metric)
  {
  }
  virtual ~OpenCLMetric();

  /** Does the work, or returns false if the CPU parent has to. */
  bool TryOnDevice(const std::function<void()> & work);

  const OpenCLContext * OwnContext() const { return m_Context; }
  void PrintDeviceState(std::ostream & stream, Indent indent) const;
  /** \endcond */

private:
  const Object & m_Owner;
  OpenCLContext::Pointer m_Context;
  bool m_RanOnDevice = false;
  bool m_HasWarned = false;
};
} // namespace ocl_v1
} // namespace itk

#endif
