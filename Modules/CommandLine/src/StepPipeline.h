#ifndef StepPipeline_h
#define StepPipeline_h

#include "Reader.h"
#include "itkOpenCLOperationFilter.h"
#include "itkOpenCLStep.h"

#include <map>

namespace itkcl
{
/** Steps as connected filters, with the files that they read. Making it reads headers only, and needs no device. */
class StepPipeline
{
public:
  StepPipeline(std::vector<Step> steps,
               const std::string & input,
               const FileOptions & options,
               const DeviceOptions & device);

  /** Whether a step's grid depends on the pixels. Then Plan() reads them, and needs the default context. */
  bool Surveys() const;

  /** Checks the steps' parameters against the images, and works out the result's grid. */
  void Plan();

  /** The input's, and then those of the other images whose pixels are needed. */
  const std::vector<Reader::Pointer> & Readers() const { return m_Readers; }

  /** Each one's object name is its position, from 1. */
  const std::vector<OperationFilter::Pointer> & Filters() const { return m_Filters; }

  AnyImage & Result() const { return *m_Result; }
  bool GivesLabels() const;
  /** Starts to compile the steps' programs side by side. It needs no pixels, so the files may be read meanwhile. */
  void CompileAhead(const itk::OpenCLContext::Pointer & context) const;

  /** The input's, with the space of the last reference grid. */
  const Provenance & Origin() const { return m_Origin; }

private:
  AnyImage * ImageFor(const Step & step, const std::string & key);
  void Connect(Step & step, const DeviceOptions & device);
  void UpdateInformation();
  void DropUnreadFiles(OperationFilter & filter, const Step & step);

  std::vector<Step> m_Steps;
  std::vector<std::string> m_Series;
  std::vector<Reader::Pointer> m_Readers;
  std::vector<OperationFilter::Pointer> m_Filters;
  AnyImage * m_Result;
  Provenance m_Origin;

  /** That of the result so far. */
  LengthUnit m_Unit;
  std::map<std::string, AnyImage *> m_Named;
};
} // namespace itkcl

#endif
