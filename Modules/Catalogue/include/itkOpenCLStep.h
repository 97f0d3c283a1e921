#ifndef itkOpenCLStep_h
#define itkOpenCLStep_h

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
/** A filter with the values that a user has given it, on the command line or in Python. It is not yet tied to images.
 */
struct OpenCLFilters_EXPORT Step
{
  explicit Step(const std::string & filter)
    : Filter(&Catalogue::Get().Find(filter))
  {
  }

  /** The image parameters that are given, in the filter's order. */
  std::vector<std::string> ImageNames() const;

  /** `inputs` are the first image, and then one for each of ImageNames(). Throws if they lie on the wrong grids. */
  Call ToCall(const std::vector<ImageInfo> & inputs) const;

  /** The step with what its filter's Survey finds in the inputs. */
  Step Surveyed(const Nodes & inputs, Evaluator & evaluator) const;

  /** The operation for that call, verified. It needs no device. */
  OperationPointer Create(const std::vector<ImageInfo> & inputs) const;

  const Description * Filter;

  /** An image parameter's value is the text that names it. */
  Settings Parameters;

  /** Without one, the description's rule chooses the output's type. */
  std::optional<ScalarType> Type;

  /** Whether the devices have double precision. If not, float stands in where the rule gives double. It is asked only
   * then, because finding a device takes long. */
  std::function<bool()> HasDouble = [] { return true; };

  /** From As=NAME, by which later steps can take its output as @NAME. */
  std::string Name;

  /** As Call::FollowsItk, for a step that stands in for one of ITK's filters. */
  bool FollowsItk = false;
};

/** Reads words such as: Median Radius=1 Cast Type=float. */
OpenCLFilters_EXPORT std::vector<Step> ParseSteps(const std::vector<std::string> & words);
} // namespace itk::ocl::detail

#endif
