#ifndef itkOpenCLFilterOperation_h
#define itkOpenCLFilterOperation_h

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLFilter.h"

namespace itk::ocl::detail
{
/** The operation that a filter's present settings and inputs stand for, and the images that it reads. */
class FilterOperation
{
public:
  /** `output` is null for a filter whose outputs are only numbers. */
  FilterOperation(const char * className, const ImageAccess * output);

  const Description & Described() const { return m_Description; }

  /** Makes the operation again if the filter, or anything upstream, has changed. False if a substitute leaves this
   * call to the CPU. Throws OpenCLUnsupportedError if there is no device path. */
  bool Refresh(ProcessObject & filter,
               const DataObject * output,
               bool isSubstitute,
               const std::function<void(Request &)> & describe);

  /** Whether the last Refresh(), even one that threw, was for a call that ITK's class gets wrong. */
  bool CorrectsParent() const { return m_Corrects; }

  /** These need a Refresh() that has returned true. */
  const Operation * operator->() const { return m_Operation.get(); }
  const std::vector<Request::Port> & Ports() const { return m_Ports; }
  const std::vector<Request::Port> & FurtherOutputs() const { return m_Outputs; }
  bool Reads(const DataObject * data) const;

  /** Throws OpenCLUnsupportedError if a device of the context lacks the pixels' type. */
  void CheckDevices(const OpenCLContext & context) const;

  /** Sets the inputs' requested regions from the output's. */
  void RequestInputs(const DataObject * output) const;

private:
  ModifiedTimeType TimeOf(ProcessObject & filter) const;

  const Description & m_Description;
  const ImageAccess * m_Output;
  OperationPointer m_Operation;
  std::vector<Request::Port> m_Ports;
  std::vector<Request::Port> m_Outputs;
  ModifiedTimeType m_Time = 0;
  bool m_Corrects = false;
};
} // namespace itk::ocl::detail

#endif
