#ifndef itkOpenCLDeviceInfo_h
#define itkOpenCLDeviceInfo_h

#include "itkOpenCLApi.h"

#include <string>
#include <type_traits>
#include <vector>

namespace itk::ocl::detail
{
template <cl_device_info VName, cl_device_info... VList>
inline constexpr bool IsOneOf = ((VName == VList) || ...);

/** A value of the type that the OpenCL 1.2 specification gives to a device query. */
template <cl_device_info VName>
auto DeviceInfoValue()
{
  // clang-format off
  if constexpr (IsOneOf<VName, CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DRIVER_VERSION, CL_DEVICE_PROFILE,
      CL_DEVICE_VERSION, CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_EXTENSIONS, CL_DEVICE_BUILT_IN_KERNELS>)
  { return std::string(); }
  else if constexpr (IsOneOf<VName, CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_ERROR_CORRECTION_SUPPORT,
      CL_DEVICE_HOST_UNIFIED_MEMORY, CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE,
      CL_DEVICE_LINKER_AVAILABLE, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC>)
  { return bool(); }
  else if constexpr (IsOneOf<VName, CL_DEVICE_MAX_WORK_GROUP_SIZE, CL_DEVICE_IMAGE2D_MAX_WIDTH,
      CL_DEVICE_IMAGE2D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
      CL_DEVICE_IMAGE3D_MAX_DEPTH, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE,
      CL_DEVICE_MAX_PARAMETER_SIZE, CL_DEVICE_PROFILING_TIMER_RESOLUTION, CL_DEVICE_PRINTF_BUFFER_SIZE>)
  { return std::size_t(); }
  else if constexpr (IsOneOf<VName, CL_DEVICE_TYPE, CL_DEVICE_MAX_MEM_ALLOC_SIZE, CL_DEVICE_SINGLE_FP_CONFIG,
      CL_DEVICE_DOUBLE_FP_CONFIG, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, CL_DEVICE_GLOBAL_MEM_SIZE,
      CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_LOCAL_MEM_SIZE, CL_DEVICE_EXECUTION_CAPABILITIES,
      CL_DEVICE_QUEUE_PROPERTIES, CL_DEVICE_PARTITION_AFFINITY_DOMAIN>)
  { return cl_ulong(); }
  else if constexpr (VName == CL_DEVICE_MAX_WORK_ITEM_SIZES)
  { return std::vector<std::size_t>(); }
  else if constexpr (IsOneOf<VName, CL_DEVICE_PARTITION_PROPERTIES, CL_DEVICE_PARTITION_TYPE>)
  { return std::vector<cl_device_partition_property>(); }
  else if constexpr (VName == CL_DEVICE_PLATFORM)
  { return cl_platform_id(); }
  else if constexpr (VName == CL_DEVICE_PARENT_DEVICE)
  { return cl_device_id(); }
  else
  {
    static_assert(VName >= CL_DEVICE_TYPE && VName <= CL_DEVICE_PRINTF_BUFFER_SIZE && VName != 0x1033,
                  "This is not a device query of OpenCL 1.2. Give its type too: GetInfo<NAME, cl_uint>().");
    return cl_uint();
  }
  // clang-format on
}

template <cl_device_info VName>
using DeviceInfoType = decltype(DeviceInfoValue<VName>());

template <typename T>
inline constexpr bool IsVector = false;
template <typename T>
inline constexpr bool IsVector<std::vector<T>> = true;
} // namespace itk::ocl::detail

#endif
