#include "itkOpenCLOperationFilter.h"

#include "itkOpenCLEvaluator.h"

namespace itk::ocl::detail
{
OperationFilter::Pointer OperationFilter::New(Step step)
{
  Pointer filter = new OperationFilter(std::move(step));
  filter->UnRegister();
  return filter;
}

OperationFilter::OperationFilter(Step step)
  : Superclass(step.Filter->ItkClass.c_str())
  , m_Step(std::move(step))
{
}

void OperationFilter::SetImage(const std::string & name, const AnyImage * image)
{
  this->ProcessObject::SetInput(name, const_cast<AnyImage *>(image));
}

std::vector<ImageInfo> OperationFilter::InputInfos() const
{
  std::vector<ImageInfo> infos{ this->GetInput()->GetInfo() };
  for (const std::string & name : m_Step.ImageNames())
  {
    infos.push_back(this->GetImage(name)->GetInfo());
  }
  return infos;
}

void OperationFilter::DescribeParameters(Request & request) const
{
  const Call call = m_Step.ToCall(this->InputInfos());
  static_cast<Settings &>(request) = call.Parameters;
  request.OutputType = call.OutputType;
  request.FollowsItk = false;
  for (const std::string & name : m_Step.ImageNames())
  {
    request.SetImage(name, this->GetImage(name));
  }
}

void OperationFilter::Survey()
{
  const OpenCLContext::Pointer context = this->GetContext();
  std::vector<const AnyImage *> images{ this->GetInput() };
  for (const std::string & name : m_Step.ImageNames())
  {
    images.push_back(this->GetImage(name));
  }
  // Only the last image's pixels are looked at.
  Nodes nodes;
  std::transform(images.begin(),
                 images.end() - 1,
                 std::back_inserter(nodes),
                 [](const AnyImage * image) { return Node::Borrow(image->GetInfo(), {}, {}); });
  auto & last = const_cast<AnyImage &>(*images.back());
  last.SetRequestedRegionToLargestPossibleRegion();
  last.PropagateRequestedRegion();
  Leases leases;
  nodes.push_back(Residency::Pull(last, AccessTo<AnyImage>(), *context, leases));
  Evaluator evaluator(context, {}, this->GetObjectName());
  m_Step = WithFittingGroups([&] { return m_Step.Surveyed(nodes, evaluator); });
}

void OperationFilter::GenerateOutputInformation()
{
  if (m_Step.Filter->Survey)
  {
    this->Survey();
  }
  static_cast<AnyImage *>(this->GetPrimaryOutput())->SetInfo(m_Step.Create(this->InputInfos())->Output());
}

void OperationFilter::EnlargeOutputRequestedRegion(DataObject * output)
{
  if (m_Step.Filter->NeedsWholeImage)
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }
}
} // namespace itk::ocl::detail
