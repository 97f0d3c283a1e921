#include "Fixture.h"

namespace test
{
namespace
{
using itk::OpenCLDevice;
using itk::OpenCLPlatform;
using itk::OpenCLSize;
using itk::OpenCLVersion;

OpenCLDevice Device()
{
  return itk::OpenCLContext::GetDefault()->GetDevice();
}

TEST(Version, ReadsAnyNumber)
{
  EXPECT_EQ(OpenCLVersion::Parse("OpenCL 1.0"), (OpenCLVersion{ 1, 0 }));
  EXPECT_EQ(OpenCLVersion::Parse("OpenCL 2.1 AMD-APP (3513.0)"), (OpenCLVersion{ 2, 1 }));
  EXPECT_EQ(OpenCLVersion::Parse("OpenCL 12.34 future"), (OpenCLVersion{ 12, 34 }));
  EXPECT_EQ(OpenCLVersion::Parse("nonsense 7"), OpenCLVersion());
  EXPECT_LT((OpenCLVersion{ 1, 10 }), (OpenCLVersion{ 2, 0 }));
}

TEST(Platform, DescribesItself)
{
  const OpenCLPlatform platform = Device().GetPlatform();
  const auto all = OpenCLPlatform::GetAllPlatforms();
  EXPECT_EQ(std::count(all.begin(), all.end(), platform), 1);
  EXPECT_NE(platform.IsFullProfile(), platform.IsEmbeddedProfile());
  EXPECT_GE(platform.GetOpenCLVersion(), (OpenCLVersion{ 1, 2 }));
#ifndef _WIN32 // Wine hides this extension.
  EXPECT_TRUE(platform.HasExtension("cl_khr_icd"));
#endif
  EXPECT_FALSE(platform.HasExtension("cl_khr"));
  EXPECT_EQ(OpenCLPlatform::GetPlatform(platform.GetVendorType()).GetVendor(), platform.GetVendor());
  EXPECT_EQ(OpenCLPlatform::GetPlatform(OpenCLPlatform::Default), OpenCLDevice::GetBest().GetPlatform());
  EXPECT_EQ(Text(platform).find(platform.GetName()), 0U);
}

TEST(Platform, NullOnesGiveEmptyAnswers)
{
  const OpenCLPlatform platform = OpenCLPlatform::GetPlatform(OpenCLPlatform::IBM);
  EXPECT_TRUE(platform.IsNull());
  EXPECT_EQ(platform.GetName() + platform.GetExtensionSuffix(), "");
  EXPECT_EQ(platform.GetVendorType(), OpenCLPlatform::Unknown);
  const OpenCLDevice device = OpenCLDevice::GetFirst([](const OpenCLDevice &) { return false; });
  EXPECT_TRUE(device.IsNull() && device.GetPlatform().IsNull() && !device.HasDouble() && !device.CheckVersion(1, 0));
  EXPECT_EQ(device.GetComputeUnits(), 0U);
  EXPECT_ERROR(itk::OpenCLContext::New(device), "the selection matched no device");
}

TEST(Device, GivesEachQueryItsType)
{
  const OpenCLDevice device = Device();
  static_assert(std::is_same_v<decltype(device.GetInfo<CL_DEVICE_IMAGE_SUPPORT>()), bool>);
  static_assert(std::is_same_v<decltype(device.GetInfo<CL_DEVICE_MAX_SAMPLERS>()), cl_uint>);
  EXPECT_EQ(device.GetInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().size(),
            device.GetInfo<CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS>());
  EXPECT_EQ(device.GetInfo<CL_DEVICE_OPENCL_C_VERSION>().find("OpenCL C "), 0U);
  EXPECT_GE(device.GetInfo<CL_DEVICE_MAX_PARAMETER_SIZE>(), 1024U);
  EXPECT_EQ(device.GetPreferredVectorWidth<unsigned short>(), device.GetInfo<CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT>());
  EXPECT_TRUE(device.CheckVersion(1, 2) && !device.CheckVersion(99, 0));
  EXPECT_ERROR((device.GetInfo<0x7777, cl_uint>()), "CL_INVALID_VALUE");
}

TEST(Device, IsSelectedByTypePredicateOrComparison)
{
  const OpenCLDevice device = Device();
  EXPECT_EQ(OpenCLDevice::GetFirst(device.GetDeviceType()),
            device.IsGPU() ? OpenCLDevice::GetFirstGPU() : OpenCLDevice::GetFirstCPU());
  EXPECT_EQ(OpenCLDevice::GetBest([&](const OpenCLDevice & d) { return d == device; }), device);
  EXPECT_EQ(OpenCLDevice::GetBest([&](const OpenCLDevice & a, const OpenCLDevice &) { return a == device; }), device);
  EXPECT_TRUE(OpenCLDevice::GetFirst(OpenCLDevice::Custom).IsNull());
}

TEST(Device, ChoosesOrChecksALocalSize)
{
  const OpenCLDevice device = Device();
  for (const OpenCLSize & global :
       { OpenCLSize(1000003), OpenCLSize(4096), OpenCLSize(30, 70), OpenCLSize(1, 1, 4096) })
  {
    const OpenCLSize local = device.MakeRange(global).GetLocalSize();
    EXPECT_EQ(device.MakeRange(global, local).GetGlobalSize(), global);
    EXPECT_EQ(local.GetNumberOfItems() > 1, global[0] != 1000003);
  }
  EXPECT_ERROR(device.MakeRange({ 30, 70 }, { 4, 7 }), "does not divide it along axis 0");
  EXPECT_ERROR(device.MakeRange({ 30, 70 }, 5), "their dimensions differ");
  EXPECT_ERROR(device.MakeRange({ 512, 512 }, { 512, 512 }), "items in a group");
}

TEST(Device, RunsAKernelOnASubDevice)
{
  const OpenCLDevice cpu = OpenCLDevice::GetFirstCPU();
  if (cpu.GetComputeUnits() < 2 || cpu.GetInfo<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>() < 2)
  {
    GTEST_SKIP() << "There is no CPU device to partition.";
  }
  EXPECT_EQ(cpu.PartitionEqually(1).size(), cpu.GetComputeUnits());
  EXPECT_ERROR(cpu.PartitionByCounts({ cpu.GetComputeUnits(), 1 }), "partition");
  EXPECT_ERROR(cpu.PartitionByAffinityDomain(OpenCLDevice::AffinityDomain::L4Cache), "by affinity domain");

  const OpenCLDevice part = cpu.PartitionEqually(1).back();
  EXPECT_TRUE(part.IsSubDevice() && !cpu.IsSubDevice() && part != cpu);
  EXPECT_EQ(part.GetComputeUnits(), 1U);
  const auto context = itk::OpenCLContext::New(part);
  const auto buffer = context->CreateBuffer(3 * sizeof(int));
  context->CreateKernel("kernel void count(global int * v) { v[get_global_id(0)] = get_global_id(0) + 1; }",
                        "count")(3, buffer);
  EXPECT_EQ(Queue(*context).Read<int>(buffer, 3), (std::vector{ 1, 2, 3 }));
}
} // namespace
} // namespace test
