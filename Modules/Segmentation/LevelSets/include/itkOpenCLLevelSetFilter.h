#ifndef itkOpenCLLevelSetFilter_h
#define itkOpenCLLevelSetFilter_h

#include "itkImageBufferRange.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLIterationObserver.h"
#include "itkOpenCLLevelSetObserver.h"

#include <limits>
#include <utility>

namespace itk::ocl::detail
{
/** The base of the filters that evolve ITK's segmentation function TFunction. */
template <typename TParent, typename TFunction>
class LevelSetFilter : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(LevelSetFilter, DeviceFilter<TParent>);

  void SetFeatureImage(const typename TParent::FeatureImageType * image) override
  {
    TParent::SetFeatureImage(image);
    m_FunctionsToken = this->FeatureToken();
  }

  /** A run on the device keeps neither image, so the first call after one makes it with ITK's own code. */
  const typename TParent::SpeedImageType * GetSpeedImage() const override
  {
    TFunction * function = this->Function();
    if (const auto maker = function ? m_Speed.Take(*function->GetSpeedImage()) : nullptr)
    {
      maker->SetSpeedImage(function->GetSpeedImage());
      maker->AllocateSpeedImage();
      maker->CalculateSpeedImage();
      function->SetSpeedImage(maker->GetSpeedImage());
    }
    return TParent::GetSpeedImage();
  }

  const typename TParent::VectorImageType * GetAdvectionImage() const override
  {
    TFunction * function = this->Function();
    if (const auto maker = function ? m_Advection.Take(*function->GetAdvectionImage()) : nullptr)
    {
      maker->SetAdvectionImage(function->GetAdvectionImage());
      maker->AllocateAdvectionImage();
      maker->CalculateAdvectionImage();
      // ITK's vectors are along the physical axes, and the surface moves along the image's.
      auto & flow = *maker->GetAdvectionImage();
      const auto & inverse = maker->GetFeatureImage()->GetInverseDirection();
      for (auto & vector : MakeImageBufferRange(&flow))
      {
        const auto turned = inverse * Vector<double, TParent::InputImageType::ImageDimension>(vector.data());
        std::copy(turned.begin(), turned.end(), vector.begin());
      }
      function->SetAdvectionImage(maker->GetAdvectionImage());
    }
    return TParent::GetAdvectionImage();
  }

  /** Once it is off, runs use the images of the last run that had it on. */
  void SetAutoGenerateSpeedAdvection(bool generates) override
  {
    if (!generates)
    {
      this->GetSpeedImage();
      this->GetAdvectionImage();
    }
    TParent::SetAutoGenerateSpeedAdvection(generates);
  }

protected:
  /** These two deal with the settings that only TFunction has. */
  virtual void DescribeFunction(TFunction & function, Request & request) const = 0;
  virtual void CopyFunction(TFunction & from, TFunction & to) const = 0;

  /** Whether ITK makes the speed from the feature image. */
  virtual bool MakesSpeed() const
  {
    return this->GetAutoGenerateSpeedAdvection() && this->GetPropagationScaling() != 0;
  }

  /** Whether TFunction makes an advection image. If not, one that the user has set is always used. */
  virtual bool HasOwnAdvection() const { return false; }

  void DescribeParameters(Request & request) const override
  {
    request.SetImage("FeatureImage", this->GetFeatureImage());
    TFunction * function = this->Function();
    if (function == nullptr || function->GetRadius() != TFunction::RadiusType::Filled(1))
    {
      request.UnsupportedSetting = "a user's segmentation function";
      return;
    }
    if (this->GetManualReinitialization() || this->m_IsInitialized)
    {
      request.UnsupportedSetting = "ManualReinitialization, which continues from the last run's layers";
    }
    this->DescribeFunction(*function, request);
    request.Set("PropagationScaling", this->GetPropagationScaling())
      .Set("CurvatureScaling", this->GetCurvatureScaling());
    request.Set("AdvectionScaling", this->GetAdvectionScaling()).Set("IsoSurfaceValue", this->GetIsoSurfaceValue());
    request.Set("LaplacianSmoothingWeight", function->GetLaplacianSmoothingWeight());
    request.Set("ReverseExpansionDirection", this->GetReverseExpansionDirection());
    request.Set("NumberOfIterations",
                std::min<std::uint64_t>(this->GetNumberOfIterations(), std::numeric_limits<std::int64_t>::max()));
    request.Set("MaximumRMSError", this->GetMaximumRMSError()).Set("NumberOfLayers", this->GetNumberOfLayers());
    request.Set("UseImageSpacing", this->GetUseImageSpacing())
      .Set("UseMinimalCurvature", this->GetUseMinimalCurvature());
    request.Set("InterpolateSurfaceLocation", this->GetInterpolateSurfaceLocation());
    if (ITK_VERSION_MAJOR > 5)
    {
      request.Set("HasWideSlopes", true);
    }
    request.Set("MaximumCurvatureTimeStep", this->GetMaximumCurvatureTimeStep());
    request.Set("MaximumPropagationTimeStep", this->GetMaximumPropagationTimeStep());
    if (this->GetPropagationScaling() != 0 && !this->MakesSpeed())
    {
      request.SetImage("SpeedImage", function->GetSpeedImage());
    }
    const bool keepsGiven = !this->HasOwnAdvection() && function->GetAdvectionImage()->GetPixelContainer()->Size() > 0;
    if (this->GetAdvectionScaling() != 0 && (keepsGiven || !this->GetAutoGenerateSpeedAdvection()))
    {
      request.SetImage("AdvectionImage", function->GetAdvectionImage());
    }

    // The setters would mark the filter as modified.
    auto * self = const_cast<LevelSetFilter *>(this);
    request.SetObject(LevelSetObserverName, LevelSetObserver([self](double change) { self->m_RMSChange = change; }));
    request.SetObject(IterationObserverName,
                      IterationObserver([self](std::int64_t elapsed) { self->Iterated(elapsed); }));
  }

  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

private:
  /** A function holds the feature image, and would pass for a user who needs its pixels. Copies count as one reader. */
  std::shared_ptr<void> FeatureToken() const
  {
    const auto * resident = dynamic_cast<const Residency *>(this->GetFeatureImage());
    return resident != nullptr ? std::make_shared<std::shared_ptr<void>>(resident->ReaderToken()) : nullptr;
  }

  /** An image that ITK would have filled in the last run, and a function with that run's settings. */
  struct Owed
  {
    template <typename TImage>
    void Note(const TImage & image, TFunction * maker, const std::shared_ptr<void> & token)
    {
      Pixels = image.GetPixelContainer();
      Time = Pixels->GetMTime();
      Maker = maker;
      Token = token;
    }

    /** Null if nothing is owed, or if the image has since been replaced or filled. */
    template <typename TImage>
    typename TFunction::Pointer Take(const TImage & image)
    {
      typename TFunction::Pointer maker = std::exchange(Maker, nullptr);
      Token.reset();
      if (!maker || Pixels.GetPointer() != image.GetPixelContainer() || Pixels->GetMTime() != Time)
      {
        return nullptr;
      }
      const_cast<typename TFunction::FeatureImageType *>(maker->GetFeatureImage())->Update();
      return maker;
    }

    Object::ConstPointer Pixels;
    ModifiedTimeType Time = 0;
    typename TFunction::Pointer Maker;
    std::shared_ptr<void> Token;
  };

  /** Null for a user's own. */
  TFunction * Function() const
  {
    auto * function = const_cast<LevelSetFilter *>(this)->GetSegmentationFunction();
    const bool isOwn = IsExactly<TFunction>(function) && function == this->GetDifferenceFunction().GetPointer();
    return isOwn ? static_cast<TFunction *>(function) : nullptr;
  }

  void Iterated(std::int64_t elapsed)
  {
    this->m_ElapsedIterations = static_cast<IdentifierType>(elapsed);
    if (elapsed > 0)
    {
      this->InvokeEvent(IterationEvent());
      return;
    }
    TFunction & function = *this->Function();
    const auto maker = TFunction::New();
    maker->SetFeatureImage(this->GetFeatureImage());
    this->CopyFunction(function, *maker);
    const std::shared_ptr<void> token = this->FeatureToken();
    if (this->MakesSpeed())
    {
      m_Speed.Note(*function.GetSpeedImage(), maker, token);
    }
    if (this->HasOwnAdvection() && this->GetAutoGenerateSpeedAdvection() && this->GetAdvectionScaling() != 0)
    {
      m_Advection.Note(*function.GetAdvectionImage(), maker, token);
    }
  }

  std::shared_ptr<void> m_FunctionsToken;
  mutable Owed m_Speed;
  mutable Owed m_Advection;
};
} // namespace itk::ocl::detail

#endif
