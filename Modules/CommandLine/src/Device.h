#ifndef Device_h
#define Device_h

#include "Commands.h"
#include "itkOpenCLContext.h"

namespace itkcl
{
/** Makes the default context, at the first call. A GPU takes most of a second, so have the inputs read ahead. A driver
 * may take over the process's signals, so catch interrupts afterwards. */
itk::OpenCLContext::Pointer StartDevice(const DeviceOptions & options);
} // namespace itkcl

#endif
