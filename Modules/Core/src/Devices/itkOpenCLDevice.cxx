#include "itkOpenCLDevice.h"

#include "itkOpenCLDriver.h"
#include "itkOpenCLVendor.h"

namespace itk
{
inline namespace ocl_v1
{
using namespace ocl::detail;

namespace
{
std::vector<OpenCLDevice> Partition(const OpenCLDevice & device,
                                    const std::vector<cl_device_partition_property> & how,
                                    const std::string & description)
{
  EnterDriver();
  const std::string action = Text("partition ", device, " ", description);
  if (!device.CheckVersion(1, 2))
  {
    throw OpenCLUnsupportedError(Text("Cannot ", action, ": that needs a device with OpenCL 1.2."));
  }
  cl_uint count = 0;
  Check(clCreateSubDevices(device.GetDeviceId(), how.data(), 0, nullptr, &count), action.c_str());
  std::vector<cl_device_id> ids(count);
  Check(clCreateSubDevices(device.GetDeviceId(), how.data(), count, ids.data(), nullptr), action.c_str());
  std::vector<OpenCLDevice> parts;
  for (cl_device_id id : ids)
  {
    const auto created = Own(id, clReleaseDevice);
    parts.emplace_back(id);
  }
  return parts;
}
} // namespace

OpenCLDevice::OpenCLDevice(cl_device_id id)
  : m_Id(id, [](cl_device_id) {})
{
  // Root devices have no reference count, and drivers before 1.2 have no clRetainDevice.
  if (this->IsSubDevice())
  {
    Check(clRetainDevice(id), "retain a sub-device");
    m_Id = Own(id, clReleaseDevice);
  }
}

void OpenCLDevice::Query(cl_device_info name, void * value, std::size_t bytes) const
{
  if (!this->IsNull() && bytes > 0)
  {
    Check(clGetDeviceInfo(m_Id.get(), name, bytes, value, nullptr), "query a device");
  }
}

std::size_t OpenCLDevice::QuerySize(cl_device_info name) const
{
  std::size_t bytes = 0;
  if (!this->IsNull())
  {
    Check(clGetDeviceInfo(m_Id.get(), name, 0, nullptr, &bytes), "query a device");
  }
  return bytes;
}

std::string OpenCLDevice::QueryText(cl_device_info name) const
{
  return this->IsNull() ? "" : QueryString("query a device", clGetDeviceInfo, m_Id.get(), name);
}

unsigned int OpenCLDevice::QueryVectorWidth(ScalarType type) const
{
  const cl_device_info integers[] = { CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
                                      CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT,
                                      CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT,
                                      CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG };
  const cl_device_info real =
    type == ScalarType::Float ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT : CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE;
  cl_uint width = 0;
  this->Query(IsReal(type) ? real : integers[static_cast<int>(type) / 2], &width, sizeof(width));
  return width;
}

OpenCLPlatform OpenCLDevice::GetPlatform() const
{
  return OpenCLPlatform(this->GetInfo<CL_DEVICE_PLATFORM>());
}

std::string OpenCLDevice::GetName() const
{
  return this->GetInfo<CL_DEVICE_NAME>();
}

OpenCLDevice::DeviceType OpenCLDevice::GetDeviceType() const
{
  const cl_device_type bits = this->GetInfo<CL_DEVICE_TYPE>();
  for (const DeviceType type : { GPU, CPU, Accelerator })
  {
    if ((bits & type) != 0)
    {
      return type;
    }
  }
  return Custom;
}

bool OpenCLDevice::IsUsable() const
{
  return this->CheckVersion(1, 2) && this->GetInfo<CL_DEVICE_AVAILABLE>() &&
         this->GetInfo<CL_DEVICE_COMPILER_AVAILABLE>() && KnownFault(*this).empty();
}

std::string OpenCLDevice::GetVendor() const
{
  return this->GetInfo<CL_DEVICE_VENDOR>();
}

unsigned int OpenCLDevice::GetVendorId() const
{
  return this->GetInfo<CL_DEVICE_VENDOR_ID>();
}

OpenCLDevice::VendorType OpenCLDevice::GetVendorType() const
{
  const VendorType byId = VendorFromId(this->GetVendorId());
  const VendorType byVendor = VendorFromWords(this->GetVendor());
  const VendorType byName = VendorFromWords(this->GetName());
  // A CPU has no PCI id, so drivers report their own: PoCL gives Intel's for an AMD processor.
  for (const VendorType vendor :
       this->IsCPU() ? std::array{ byName, byVendor, byId } : std::array{ byId, byVendor, byName })
  {
    if (vendor != OpenCLPlatform::Unknown && vendor != OpenCLPlatform::PoCL && vendor != OpenCLPlatform::Mesa)
    {
      return vendor;
    }
  }
  return OpenCLPlatform::Unknown;
}

std::string OpenCLDevice::GetProfile() const
{
  return this->GetInfo<CL_DEVICE_PROFILE>();
}

std::string OpenCLDevice::GetVersion() const
{
  return this->GetInfo<CL_DEVICE_VERSION>();
}

OpenCLVersion OpenCLDevice::GetOpenCLVersion() const
{
  return OpenCLVersion::Parse(this->GetVersion());
}

std::string OpenCLDevice::GetDriverVersion() const
{
  return this->GetInfo<CL_DRIVER_VERSION>();
}

bool OpenCLDevice::CheckVersion(unsigned int majorVersion, unsigned int minorVersion) const
{
  return !this->IsNull() && this->GetOpenCLVersion() >= OpenCLVersion{ majorVersion, minorVersion };
}

std::vector<std::string> OpenCLDevice::GetExtensions() const
{
  return Words(this->GetInfo<CL_DEVICE_EXTENSIONS>());
}

bool OpenCLDevice::HasExtension(const std::string & name) const
{
  const auto extensions = this->GetExtensions();
  return std::count(extensions.begin(), extensions.end(), name) > 0;
}

bool OpenCLDevice::HasDouble() const
{
  const std::string setting = Environment("ITKCL_DOUBLE");
  if (!setting.empty() && setting != "off" && setting != "slow" && setting != "fast")
  {
    throw OpenCLArgumentError(
      Text("ITKCL_DOUBLE=", setting, " is not valid. Give off, slow or fast, or leave it unset."));
  }
  return setting != "off" && (this->HasExtension("cl_khr_fp64") || this->HasExtension("cl_amd_fp64"));
}

bool OpenCLDevice::HasUnifiedMemory() const
{
  // The query came with OpenCL 1.1 and was deprecated in 2.0, so a refusal is no error.
  cl_bool unified = CL_FALSE;
  return this->IsCPU() ||
         (!this->IsNull() &&
          clGetDeviceInfo(m_Id.get(), CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof(unified), &unified, nullptr) ==
            CL_SUCCESS &&
          unified != CL_FALSE);
}

unsigned int OpenCLDevice::GetAddressBits() const
{
  return this->GetInfo<CL_DEVICE_ADDRESS_BITS>();
}

std::uint64_t OpenCLDevice::GetGlobalMemorySize() const
{
  return this->GetInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
}

std::uint64_t OpenCLDevice::GetLocalMemorySize() const
{
  return this->GetInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
}

std::uint64_t OpenCLDevice::GetConstantMemorySize() const
{
  return this->GetInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
}

std::uint64_t OpenCLDevice::GetMaximumAllocationSize() const
{
  return this->GetInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
}

unsigned int OpenCLDevice::GetClockFrequency() const
{
  return this->GetInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
}

unsigned int OpenCLDevice::GetComputeUnits() const
{
  return this->GetInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
}

std::size_t OpenCLDevice::GetMaximumWorkGroupSize() const
{
  return this->GetInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
}

OpenCLSize OpenCLDevice::GetMaximumWorkItemSizes() const
{
  auto sizes = this->GetInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  sizes.resize(3, 1);
  return this->IsNull() ? OpenCLSize() : OpenCLSize(sizes[0], sizes[1], sizes[2]);
}

std::size_t OpenCLDevice::GetTimerResolution() const
{
  return this->GetInfo<CL_DEVICE_PROFILING_TIMER_RESOLUTION>();
}

bool OpenCLDevice::IsSubDevice() const
{
  return this->CheckVersion(1, 2) && this->GetInfo<CL_DEVICE_PARENT_DEVICE>() != nullptr;
}

std::vector<OpenCLDevice> OpenCLDevice::PartitionEqually(unsigned int computeUnits) const
{
  if (computeUnits == 0)
  {
    throw OpenCLArgumentError("A sub-device needs at least one compute unit.");
  }
  return Partition(*this,
                   { CL_DEVICE_PARTITION_EQUALLY, static_cast<cl_device_partition_property>(computeUnits), 0 },
                   Text("into parts of ", computeUnits, " compute units"));
}

std::vector<OpenCLDevice> OpenCLDevice::PartitionByCounts(const std::vector<unsigned int> & computeUnits) const
{
  if (computeUnits.empty() || std::count(computeUnits.begin(), computeUnits.end(), 0U) > 0)
  {
    throw OpenCLArgumentError("A partition needs at least one count, and a sub-device at least one compute unit.");
  }
  std::vector<cl_device_partition_property> how{ CL_DEVICE_PARTITION_BY_COUNTS };
  how.insert(how.end(), computeUnits.begin(), computeUnits.end());
  how.insert(how.end(), { CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0 });
  return Partition(*this, how, "by counts");
}

std::vector<OpenCLDevice> OpenCLDevice::PartitionByAffinityDomain(AffinityDomain domain) const
{
  return Partition(*this,
                   { CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, static_cast<cl_device_partition_property>(domain), 0 },
                   "by affinity domain");
}

std::ostream & operator<<(std::ostream & stream, const OpenCLDevice & device)
{
  return stream << (device.IsNull() ? "(null device)" : device.GetName());
}

std::ostream & operator<<(std::ostream & stream, OpenCLDevice::DeviceType type)
{
  switch (type)
  {
    case OpenCLDevice::CPU:
      return stream << "CPU";
    case OpenCLDevice::GPU:
      return stream << "GPU";
    case OpenCLDevice::Accelerator:
      return stream << "accelerator";
    case OpenCLDevice::Custom:
      return stream << "custom";
    default:
      return stream << "any";
  }
}
} // namespace ocl_v1
} // namespace itk
