#ifndef DriverSearch_h
#define DriverSearch_h

#include <string>

namespace itkcl
{
/** For a machine that shows no GPU: where the OpenCL loader looked, and the likely fix. */
std::string ExplainMissingGpu();
} // namespace itkcl

#endif
