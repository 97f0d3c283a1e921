#ifndef SynSetup_h
#define SynSetup_h

#include "itkDisplacementFieldTransformParametersAdaptor.h"
#include "itkShrinkImageFilter.h"

#include <vector>

namespace test
{
/** Gives SyN its images and levels, as ANTs does. Each level is shrunk twice as much as the next. */
template <typename TMethod, typename TImage>
void SetUpSyn(TMethod & method,
              const TImage * fixed,
              const TImage * moving,
              const std::vector<unsigned int> & iterations)
{
  const auto levels = static_cast<unsigned int>(iterations.size());
  typename TMethod::ShrinkFactorsArrayType factors(levels);
  typename TMethod::SmoothingSigmasArrayType sigmas(levels);
  typename TMethod::NumberOfIterationsArrayType counts(levels);
  typename TMethod::TransformParametersAdaptorsContainerType adaptors;
  for (unsigned int level = 0; level < levels; ++level)
  {
    factors[level] = 1U << (levels - 1 - level);
    sigmas[level] = levels - 1 - level;
    counts[level] = iterations[level];
    const auto shrink = itk::ShrinkImageFilter<TImage, TImage>::New();
    shrink->SetInput(fixed);
    shrink->SetShrinkFactors(factors[level]);
    shrink->UpdateOutputInformation();
    const TImage & grid = *shrink->GetOutput();
    const auto adaptor = itk::DisplacementFieldTransformParametersAdaptor<typename TMethod::OutputTransformType>::New();
    adaptor->SetRequiredSize(grid.GetLargestPossibleRegion().GetSize());
    adaptor->SetRequiredOrigin(grid.GetOrigin());
    adaptor->SetRequiredSpacing(grid.GetSpacing());
    adaptor->SetRequiredDirection(grid.GetDirection());
    adaptors.emplace_back(adaptor);
  }
  const auto field = TMethod::DisplacementFieldType::New();
  field->CopyInformation(fixed);
  field->SetRegions(fixed->GetLargestPossibleRegion());
  field->Allocate(true);
  const auto start = TMethod::OutputTransformType::New();
  start->SetDisplacementField(field);
  method.SetInitialTransform(start);
  method.SetFixedImage(fixed);
  method.SetMovingImage(moving);
  method.SetNumberOfLevels(levels);
  method.SetShrinkFactorsPerLevel(factors);
  method.SetSmoothingSigmasPerLevel(sigmas);
  method.SetNumberOfIterationsPerLevel(counts);
  method.SetTransformParametersAdaptorsPerLevel(adaptors);
}
} // namespace test

#endif
