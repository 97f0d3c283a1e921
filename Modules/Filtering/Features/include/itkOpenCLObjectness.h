#ifndef itkOpenCLObjectness_h
#define itkOpenCLObjectness_h

#include "itkOpenCLSettings.h"

#include <functional>

namespace itk::ocl::detail
{
/** Hands over the setters of a HessianToObjectnessMeasureImageFilter. */
template <typename TFilter>
void DescribeObjectness(const TFilter & filter, Settings & settings)
{
  settings.Set("Alpha", filter.GetAlpha()).Set("Beta", filter.GetBeta()).Set("Gamma", filter.GetGamma());
  settings.Set("ObjectDimension", filter.GetObjectDimension()).Set("BrightObject", filter.GetBrightObject());
  settings.Set("ScaleObjectnessMeasure", filter.GetScaleObjectnessMeasure());
}

/** Where MultiScaleHessianBasedMeasure writes its "ScalesOutput" or its "HessianOutput". */
struct OpenCLFilters_EXPORT FurtherOutput
{
  ScalarType Type;

  /** Gives memory for the whole image. It is called only while the filter runs. */
  std::function<void *()> Allocate;
};
} // namespace itk::ocl::detail

#endif
