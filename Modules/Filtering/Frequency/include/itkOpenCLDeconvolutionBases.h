#ifndef itkOpenCLDeconvolutionBases_h
#define itkOpenCLDeconvolutionBases_h

#include "itkOpenCLDeconvolutionObserver.h"
#include "itkOpenCLScopeExit.h"
#include "itkOpenCLWindowBorder.h"

namespace itk::ocl::detail
{
/** The base of the deconvolutions. */
template <typename TParent>
class DeconvolutionFilter : public KernelImageFilter<TParent>
{
public:
  itkOpenCLBaseMacro(DeconvolutionFilter, KernelImageFilter<TParent>);
  itkOpenCLParametersMacro(SizeGreatestPrimeFactor);

protected:
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }
};

/** The base of those that iterate. An observer of IterationEvent can stop them and read the current estimate, which
 * costs a download for each iteration. Changes to that image have no effect. */
template <typename TParent>
class IterativeDeconvolutionFilter : public DeconvolutionFilter<TParent>
{
public:
  itkOpenCLBaseMacro(IterativeDeconvolutionFilter, DeconvolutionFilter<TParent>);
  itkOpenCLParametersMacro(NumberOfIterations);

  unsigned int GetIteration() const override { return this->GetRanOnDevice() ? m_Done : TParent::GetIteration(); }

protected:
  void DescribeParameters(Request & request) const override
  {
    Superclass::DescribeParameters(request);
    request.Set("InternalZero", typename Estimate::PixelType{});
    auto * self = const_cast<IterativeDeconvolutionFilter *>(this);
    request.SetObject(DeconvolutionObserverName,
                      DeconvolutionObserver([self](auto &&... arguments) { return self->Observe(arguments...); }));
  }

private:
  using Estimate = typename TParent::InternalImageType;

  bool Observe(std::int64_t iteration, const Box & region, const std::function<void(void *, ScalarType)> & copy)
  {
    m_Done = static_cast<unsigned int>(iteration);
    if (this->HasObserver(IterationEvent()))
    {
      const auto estimate = Estimate::New();
      estimate->CopyInformation(this->GetInput());
      estimate->SetRegions(region.ToRegion<Estimate::ImageDimension>());
      estimate->Allocate();
      copy(estimate->GetBufferPointer(), ScalarTypeOf<typename Estimate::PixelType>());
      this->m_CurrentEstimate = estimate;
      const ScopeExit forget([this] { this->m_CurrentEstimate = nullptr; });
      this->InvokeEvent(IterationEvent());
    }
    m_Done += this->GetStopIteration() ? 0 : 1;
    return this->GetStopIteration();
  }

  unsigned int m_Done = 0;
};
} // namespace itk::ocl::detail

#endif
