#include "Transforms.h"

#include "CrashGuard.h"
#include "Device.h"
#include "Messages.h"
#include "TransformFiles.h"
#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLInverseTransform.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLOperationFilter.h"
#include "itkOpenCLText.h"

#include <regex>

namespace itkcl
{
std::pair<std::string, bool> ParseTransformWord(const std::string & word)
{
  static const std::regex flagged(R"(\[ *(.*?) *, *([01]) *\])");
  std::smatch parts;
  const bool hasFlag = word.size() < 4096 && std::regex_match(word, parts, flagged);
  return { hasFlag ? parts.str(1) : word, hasFlag && parts[2] == "1" };
}

itk::TransformBase::ConstPointer ReadTransforms(const std::vector<std::string> & words,
                                                LengthUnit unit,
                                                const DeviceOptions & device)
{
  std::vector<itk::TransformBase::ConstPointer> sequence;
  for (const std::string & word : words)
  {
    const auto [path, isInverted] = ParseTransformWord(word);
    {
      const CrashGuard guard("Cannot read " + path);
      sequence.push_back(ReadTransform(path, unit));
    }
    if (isInverted)
    {
      const auto context = DeviceTransform(*sequence.back()).AsAffine() ? nullptr : StartDevice(device);
      try
      {
        sequence.back() = InverseOf(*sequence.back(), context);
      }
      catch (const itk::OpenCLError & error)
      {
        throw std::runtime_error(Text("Cannot invert ", path, ". ", MessageOf(error)));
      }
    }
  }
  return InSequence(sequence);
}

TransformOutput::TransformOutput(const std::string & path, bool isLinear, const AnyImage & grid)
  : m_Grid(grid)
{
  const CrashGuard guard("Cannot write " + path);
  if (std::regex_search(Lowercase(path), std::regex(R"(\.(nii|nii\.gz|mha|mhd|nrrd|nhdr)$)")))
  {
    ImageInfo info = grid.GetInfo();
    info.Pixel = { ScalarType::Float, info.Dimension };
    m_Field = std::make_unique<ImageWriter>(path, info, Provenance());
  }
  else if (!path.empty())
  {
    m_File = AtomicFileAt(path);
    const itk::TransformBase::Pointer sample = NewLinear(3, LinearKind::Translation, {}, {});
    WriteTransform(isLinear ? *sample : *NewComposite({ sample }), *m_File);
    m_File->Clear();
  }
}

void TransformOutput::Write(const itk::TransformBase & transform)
{
  AnyImage::Pointer field;
  if (m_Field)
  {
    Step step("TransformToDisplacementField");
    step.Type = ScalarType::Float;
    step.Parameters.SetObject("Transform", itk::TransformBase::ConstPointer(&transform));
    const auto sampling = OperationFilter::New(step);
    sampling->SetInput(&m_Grid);
    sampling->Update();
    field = sampling->GetOutput();
  }
  if (this->File() != nullptr)
  {
    const CrashGuard guard("Cannot write " + this->File()->Target());
    field ? m_Field->Write(field->GetInfo().Largest, reinterpret_cast<const char *>(field->GetBufferPointer()))
          : WriteTransform(transform, *m_File);
  }
}
} // namespace itkcl
