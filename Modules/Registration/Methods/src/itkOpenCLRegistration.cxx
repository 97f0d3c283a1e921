#include "itkOpenCLRegistration.h"

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLRegistrationImages.h"
#include "itkOpenCLRegistrationRun.h"
#include "itkOpenCLStep.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
void CheckName(const char * what, const std::string & name, const std::vector<std::string> & names)
{
  if (std::find(names.begin(), names.end(), name) == names.end())
  {
    throw OpenCLArgumentError(Text("There is no ", what, " \"", name, "\". Write one of ", Join(names, ", "), "."));
  }
}

ImageInfo CheckedInfo(const char * what, const AnyImage & image, std::optional<unsigned int> dimension)
{
  const_cast<AnyImage &>(image).UpdateOutputInformation();
  const ImageInfo info = image.GetInfo();
  if (dimension ? info.Dimension != *dimension : info.Dimension != 2 && info.Dimension != 3)
  {
    throw OpenCLArgumentError(Text("The ",
                                   what,
                                   " has ",
                                   info.Dimension,
                                   " dimensions, but ",
                                   dimension ? Text("the fixed image has ", *dimension) : "a registration takes 2 or 3",
                                   "."));
  }
  if (info.Pixel.Components != 1)
  {
    throw OpenCLArgumentError(
      Text("The ",
           what,
           " has ",
           info.Pixel.Components,
           " components per pixel, but must be scalar. See RGBToLuminance and VectorIndexSelectionCast."));
  }
  if (info.Largest.IsEmpty())
  {
    throw OpenCLArgumentError(Text("The ", what, " has no pixels."));
  }
  return info;
}

void CheckInitialTransform(const TransformBase & initial, unsigned int dimension)
{
  const DeviceTransform transform(initial);
  if (transform.InputDimension() != dimension || transform.OutputDimension() != dimension)
  {
    throw OpenCLArgumentError(Text("The initial transform maps ",
                                   transform.InputDimension(),
                                   " dimensions to ",
                                   transform.OutputDimension(),
                                   ", but the images have ",
                                   dimension,
                                   "."));
  }
  if (!transform.UnsupportedSetting().empty())
  {
    throw OpenCLUnsupportedError(Text("A registration cannot start from ", transform.UnsupportedSetting(), "."));
  }
}

void Check(const AnyImage & fixed, const AnyImage & moving, const RegistrationOptions & options)
{
  for (const std::string & stage : options.Stages.empty() ? std::vector<std::string>{ "" } : options.Stages)
  {
    CheckName("stage", stage, { "translation", "rigid", "affine", "bspline", "dense", "demons" });
  }
  CheckName("metric", options.Metric, { "auto", "mattes", "correlation", "localcorrelation", "meansquares" });
  CheckName("initialization", options.Initialization, { "auto", "moments", "centers", "headers", "search" });
  CheckName("interpolator", options.Interpolator, { "nearest", "linear", "bspline", "sinc", "label" });

  const ImageInfo info = CheckedInfo("fixed image", fixed, {});
  const ScalarType type = CheckedInfo("moving image", moving, info.Dimension).Pixel.Type;
  if (options.Background && !Scalar(*options.Background).FitsIn(type))
  {
    throw OpenCLArgumentError(Text("A background of ",
                                   *options.Background,
                                   " is not valid. The moving image's type, ",
                                   UserName(type),
                                   ", must hold it."));
  }
  for (const auto & [what, mask] :
       { std::pair("fixed mask", options.FixedMask), std::pair("moving mask", options.MovingMask) })
  {
    if (mask)
    {
      CheckedInfo(what, *mask, info.Dimension);
    }
  }
  if (options.InitialTransform)
  {
    if (options.Initialization != "auto")
    {
      throw OpenCLArgumentError(
        Text("A registration cannot start both from an initial transform and from ", options.Initialization, "."));
    }
    CheckInitialTransform(*options.InitialTransform, info.Dimension);
  }
  const double finest = *std::min_element(info.Spacing.begin(), info.Spacing.begin() + info.Dimension);
  if (options.GridSpacing != 0 && !(options.GridSpacing >= finest && options.GridSpacing < 1e30))
  {
    throw OpenCLArgumentError(Text("A grid spacing of ",
                                   options.GridSpacing,
                                   " is not valid. It is in physical units, and at least the fixed image's spacing, ",
                                   finest,
                                   "."));
  }
}
} // namespace

RegistrationResult Register(const AnyImage & fixed, const AnyImage & moving, const RegistrationOptions & options)
{
  Check(fixed, moving, options);
  const OpenCLContext::Pointer context = options.Context ? options.Context : OpenCLContext::GetDefault();
  const auto upload = [&](const AnyImage & image)
  { return OnDevice(*context, image, fixed.GetInfo().Unit, image.GetInfo().Pixel.Type, "a"); };
  WholeImage original = upload(moving);
  const auto inFloat = [&](const WholeImage & image)
  {
    return image.Info.Pixel.Type == ScalarType::Float
             ? image
             : WholeImage::Of(*context, ApplyFormula("Copy", { image.AsNode() }, ScalarType::Float, { "a" }));
  };
  WholeImage converted = inFloat(original);
  if (!options.WantsImage)
  {
    original = {};
  }
  RegistrationRun registrar(*context, options, inFloat(upload(fixed)), std::move(converted));
  RegistrationResult result = registrar.Run();
  if (!options.Background)
  {
    // It was found in float, which rounds the largest integers out of their range.
    result.Background = Scalar(result.Background).CastTo(moving.GetInfo().Pixel.Type).As<double>();
  }
  if (options.WantsImage)
  {
    Evaluator evaluator(context);
    Step step("Resample");
    step.Parameters.SetObject("Transform", TransformBase::ConstPointer(result.Transform))
      .Set("ReferenceImage", "fixed")
      .Set("Interpolator", options.Interpolator)
      .Set("DefaultPixelValue", result.Background);
    const Nodes inputs{ original.AsNode(), registrar.Fixed().AsNode() };
    Settings results;
    const NodePointer warped = step.Create(InfosOf(inputs))->Apply(inputs, evaluator, results);
    const ImageInfo & info = warped->Info();
    result.Image = AnyImage::Allocated(info);
    evaluator.ToHost(warped,
                     { { std::shared_ptr<void>(), result.Image->GetBufferPointer() }, info.Pixel, info.Largest });
  }
  return result;
}
} // namespace itk::ocl::detail
