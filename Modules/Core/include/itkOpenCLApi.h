#ifndef itkOpenCLApi_h
#define itkOpenCLApi_h

// The OpenCL C API. A program that chose its own target version before this point keeps it.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif

#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include "OpenCLFiltersExport.h"

#endif
