#ifndef itkOpenCLFilterDriver_h
#define itkOpenCLFilterDriver_h

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLFilter.h"
#include "itkOpenCLResidency.h"

namespace itk::ocl::detail
{
/** Takes one filter's operation through the stages of ITK's pipeline. */
class FilterDriver
{
public:
  FilterDriver(OpenCLFilter & hooks, ProcessObject & filter, const std::string & operation, const ImageAccess * output);

  bool RequestInputs();
  bool Run();

  /** Updates the output without a download, and gives it as a leased node. */
  NodePointer UpdateOnDevice(Leases & leases);
  void FetchOutput() const;
  Box OutputRegion() const { return m_Output->Requested(*this->OutputImage()); }

  ProcessObject & Filter;
  OpenCLContext::Pointer Context;

  /** Whether the last run was on the device or, once the inputs are requested, whether the coming one will be. */
  bool RanOnDevice = false;
  std::size_t Tiles = 0;

private:
  /** Makes m_Operation for the present settings. Throws OpenCLUnsupportedError if it cannot run on the device. */
  void Prepare(const OpenCLContext & context);
  void FallBack(const OpenCLUnsupportedError & reason);
  void Execute(OpenCLContext & context);
  Nodes PullInputs(OpenCLContext & context, Leases & leases);
  DataObject * OutputImage() const;

  OpenCLFilter & m_Hooks;
  const Description & m_Description;
  const ImageAccess * m_Output;
  OperationPointer m_Operation;
  std::vector<Request::Port> m_Ports;
  ModifiedTimeType m_OperationTime = 0;
  bool m_HasWarned = false;
  bool m_IsLastOnDevice = false;
};
} // namespace itk::ocl::detail

#endif
