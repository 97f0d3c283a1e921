#ifndef itkOpenCLDevice_h
#define itkOpenCLDevice_h

#include "itkOpenCLDeviceInfo.h"
#include "itkOpenCLPlatform.h"
#include "itkOpenCLRange.h"
#include "itkOpenCLScalar.h"

#include <algorithm>
#include <functional>
#include <memory>

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDevice
 * \brief An OpenCL device or sub-device. A value type; the queries of a null device give empty answers.
 *
 * \code
 * auto device = itk::OpenCLDevice::GetBest([](const itk::OpenCLDevice & d) { return d.HasDouble(); });
 * if (!device.IsNull())
 *   itk::OpenCLContext::SetDefault(itk::OpenCLContext::New(device));
 * \endcode
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLDevice
{
public:
  enum DeviceType : cl_device_type
  {
    CPU = CL_DEVICE_TYPE_CPU,
    GPU = CL_DEVICE_TYPE_GPU,
    Accelerator = CL_DEVICE_TYPE_ACCELERATOR,
    Custom = CL_DEVICE_TYPE_CUSTOM,
    All = CL_DEVICE_TYPE_ALL
  };

  enum class AffinityDomain : cl_device_affinity_domain
  {
    NUMA = CL_DEVICE_AFFINITY_DOMAIN_NUMA,
    L4Cache = CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE,
    L3Cache = CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE,
    L2Cache = CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE,
    L1Cache = CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE,
    NextPartitionable = CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE
  };

  using VendorType = OpenCLPlatform::VendorType;
  using Predicate = std::function<bool(const OpenCLDevice &)>;

  /** Whether the first device is better than the second. */
  using Comparison = std::function<bool(const OpenCLDevice &, const OpenCLDevice &)>;

  OpenCLDevice() = default;

  /** Retains a sub-device; the caller keeps its own reference. */
  explicit OpenCLDevice(cl_device_id id);

  /** In the drivers' order, which is the order of `itkcl devices`. Drivers that give errors are passed over. */
  static std::vector<OpenCLDevice> GetAllDevices(DeviceType type = All);
  static std::vector<OpenCLDevice> GetAllDevices(const OpenCLPlatform & platform, DeviceType type = All);
  static std::vector<OpenCLDevice> GetAllDevices(const Predicate & accept);

  /** Of the usable devices: a discrete GPU, then an integrated one, an accelerator, a CPU; among equals the most
   * compute units, then the highest clock. Like all selections, it gives a null device if none matches. */
  static OpenCLDevice GetBest();
  static OpenCLDevice GetBest(const Predicate & accept);
  static OpenCLDevice GetBest(const Comparison & isBetter);

  static OpenCLDevice GetFirst(DeviceType type);
  static OpenCLDevice GetFirst(const Predicate & accept);
  static OpenCLDevice GetFirstGPU() { return GetFirst(GPU); }
  static OpenCLDevice GetFirstCPU() { return GetFirst(CPU); }

  bool IsNull() const { return m_Id == nullptr; }
  cl_device_id GetDeviceId() const { return m_Id.get(); }
  OpenCLPlatform GetPlatform() const;

  std::string GetName() const;
  DeviceType GetDeviceType() const;
  bool IsGPU() const { return this->GetDeviceType() == GPU; }
  bool IsCPU() const { return this->GetDeviceType() == CPU; }

  /** Whether it is available, has a compiler and supports OpenCL 1.2. */
  bool IsUsable() const;

  std::string GetVendor() const;
  unsigned int GetVendorId() const;

  /** Who made the hardware. GetPlatform().GetVendorType() tells who made the driver. */
  VendorType GetVendorType() const;

  std::string GetProfile() const;
  std::string GetVersion() const;
  OpenCLVersion GetOpenCLVersion() const;
  std::string GetDriverVersion() const;

  /** Whether it supports at least this version of OpenCL. */
  bool CheckVersion(unsigned int majorVersion, unsigned int minorVersion) const;

  std::vector<std::string> GetExtensions() const;

  /** Matches whole names only. */
  bool HasExtension(const std::string & name) const;

  /** Whether it has double precision (fp64). With ITKCL_DOUBLE=off, no device has. */
  bool HasDouble() const;

  /** Whether it works in the host's memory, as CPUs and integrated GPUs do. */
  bool HasUnifiedMemory() const;

  unsigned int GetAddressBits() const;

  /** In bytes. */
  std::uint64_t GetGlobalMemorySize() const;
  std::uint64_t GetLocalMemorySize() const;
  std::uint64_t GetConstantMemorySize() const;
  std::uint64_t GetMaximumAllocationSize() const;

  /** In MHz. */
  unsigned int GetClockFrequency() const;
  unsigned int GetComputeUnits() const;
  std::size_t GetMaximumWorkGroupSize() const;
  OpenCLSize GetMaximumWorkItemSizes() const;

  /** In nanoseconds. */
  std::size_t GetTimerResolution() const;

  template <typename TScalar>
  unsigned int GetPreferredVectorWidth() const
  {
    return this->QueryVectorWidth(ocl::detail::ScalarTypeOf<TScalar>());
  }

  /** Any query, with its proper type: GetInfo<CL_DEVICE_IMAGE_SUPPORT>(). Queries of extensions and of versions
   * after 1.2 need their type: GetInfo<CL_DEVICE_WARP_SIZE_NV, cl_uint>(). Throws if the driver refuses. */
  template <cl_device_info VName, typename T = ocl::detail::DeviceInfoType<VName>>
  T GetInfo() const
  {
    if constexpr (std::is_same_v<T, std::string>)
    {
      return this->QueryText(VName);
    }
    else if constexpr (std::is_same_v<T, bool>)
    {
      return this->GetInfo<VName, cl_bool>() != CL_FALSE;
    }
    else if constexpr (ocl::detail::IsVector<T>)
    {
      const std::size_t bytes = this->QuerySize(VName);
      T values(bytes / sizeof(typename T::value_type));
      this->Query(VName, values.data(), bytes);
      return values;
    }
    else
    {
      T value{};
      this->Query(VName, &value, sizeof(T)); // NOLINT(bugprone-sizeof-expression): T may be a handle
      return value;
    }
  }

  bool IsSubDevice() const;

  /** As many sub-devices as fit, each with this many compute units. A partition that the device refuses throws. */
  std::vector<OpenCLDevice> PartitionEqually(unsigned int computeUnits) const;
  std::vector<OpenCLDevice> PartitionByCounts(const std::vector<unsigned int> & computeUnits) const;
  std::vector<OpenCLDevice> PartitionByAffinityDomain(AffinityDomain domain) const;

  /** A range with a local size that divides the global one and that the device allows. */
  OpenCLRange MakeRange(const OpenCLSize & global) const;

  /** A range with this local size. Throws, with the reason, if it is not legal. */
  OpenCLRange MakeRange(const OpenCLSize & global, const OpenCLSize & local) const;

  friend bool operator==(const OpenCLDevice & a, const OpenCLDevice & b) { return a.m_Id == b.m_Id; }
  friend bool operator!=(const OpenCLDevice & a, const OpenCLDevice & b) { return a.m_Id != b.m_Id; }

private:
  void Query(cl_device_info name, void * value, std::size_t bytes) const;
  std::size_t QuerySize(cl_device_info name) const;
  std::string QueryText(cl_device_info name) const;
  unsigned int QueryVectorWidth(ocl::detail::ScalarType type) const;

  std::shared_ptr<std::remove_pointer_t<cl_device_id>> m_Id;
};

OpenCLFilters_EXPORT std::ostream & operator<<(std::ostream & stream, const OpenCLDevice & device);
OpenCLFilters_EXPORT std::ostream & operator<<(std::ostream & stream, OpenCLDevice::DeviceType type);
} // namespace ocl_v1

namespace ocl::detail
{
/** The devices that a text such as ITKCL_DEVICE's names: indices, "gpu", "cpu" or parts of names, with commas
 * between them. An empty text gives the best device. Throws if one does not match; the error cites `origin`. */
OpenCLFilters_EXPORT std::vector<OpenCLDevice> SelectDevices(const std::string & choice, const std::string & origin);
} // namespace ocl::detail
} // namespace itk

#endif
