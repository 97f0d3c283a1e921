#ifndef itkOpenCLRegistration_h
#define itkOpenCLRegistration_h

#include "itkOpenCLAnyImage.h"
#include "itkTransformBase.h"

#include <functional>
#include <optional>

namespace itk::ocl::detail
{
struct RegistrationProgress
{
  std::string Stage;

  /** From 1, the coarsest, to Levels. It is 0 in a trial, such as of a start, which is no part of the result. */
  unsigned int Level = 0;
  unsigned int Levels = 0;
  unsigned int Iteration = 0;

  /** The metric's; lower is better. Demons give mean squares, and those are of values scaled to span 0 to 255. */
  double Value = 0;

  /** Of the whole registration, from 0 to 1. */
  double Fraction = 0;
};

/** Names are lower case. A number that is 0 is chosen from the images. */
struct RegistrationOptions
{
  /** Any of translation, rigid, affine, bspline, dense and demons, in the order to run them. */
  std::vector<std::string> Stages{ "rigid", "affine" };

  /** mattes, correlation, localcorrelation, meansquares or auto. That is mattes, but for images so smooth that it would
   * distort them, and in the stage dense for like contrasts. */
  std::string Metric = "auto";

  /** Only pixels where a mask is not 0 count. A mask may have a grid of its own. */
  AnyImage::ConstPointer FixedMask;
  AnyImage::ConstPointer MovingMask;

  /** Where to start: from the images' `headers`, with their `centers` or their centers of mass (`moments`) aligned,
   * from a `search` among all shifts and turns, or from the best of these (`auto`). With an initial transform it must
   * be auto, and has no effect. */
  std::string Initialization = "auto";
  TransformBase::ConstPointer InitialTransform;

  /** Of resolution, each twice as fine as the one before. */
  unsigned int Levels = 0;

  /** The most at each level. */
  unsigned int Iterations = 0;

  /** About how many points the metric looks at; at most as many as a level has pixels, or else 4096. */
  std::uint64_t Samples = 0;

  /** Between the B-spline's control points at the last level, in physical units. */
  double GridSpacing = 0;

  /** Gives the result even if the images do not support it. */
  bool Force = false;

  bool WantsImage = false;

  /** For the warped image: nearest, linear, bspline, sinc or label. */
  std::string Interpolator = "linear";

  /** The warped image's value where the moving one does not reach. By default it is the moving image's background. */
  std::optional<double> Background;

  /** Null stands for the default one. */
  OpenCLContext::Pointer Context;

  /** Called on the caller's thread after each iteration. It may throw to stop the work. */
  std::function<void(const RegistrationProgress &)> Progress;
};

/** What one level of one stage did. */
struct RegistrationLevel
{
  std::string Stage;
  std::string Metric;
  unsigned int Level = 0;
  unsigned int Iterations = 0;
  unsigned int Evaluations = 0;

  /** The points that counted at the end. */
  std::uint64_t Samples = 0;
  double InitialValue = 0;
  double FinalValue = 0;
  double Milliseconds = 0;
};

struct RegistrationResult
{
  /** Maps fixed points to moving ones, and includes the initial transform. Linear stages give one translation, Euler
   * or affine transform; with others it is a flat CompositeTransform. */
  TransformBase::Pointer Transform;

  /** The moving image, in its own type, on the fixed image's grid; null unless wanted. */
  AnyImage::Pointer Image;

  /** Its value where the moving image does not reach. */
  double Background = 0;

  /** How far the images' edges agree, from 0 for unrelated images to nearly 1. It is that of the linear stages, or of
   * the whole transform if that is lower: a deformation makes any two images look alike. */
  double Agreement = 1;

  /** The least factor by which the transform changes volume inside the fixed image. No stage folds space, so it is
   * above 0 unless the initial transform folds, tears or mirrors. */
  double SmallestJacobian = 1;

  /** The start that was taken: headers, centers, moments, search or transform. */
  std::string Initialization;
  std::vector<RegistrationLevel> Levels;

  /** Whether the images' headers left them with no overlap, so that only the initialisation brought them together. */
  bool WereApart = false;
};

/** Registers two scalar images of 2 or 3 dimensions on the device. The same call always gives the same transform.
 *
 * Throws OpenCLArgumentError for a wrong option or kind of image, and OpenCLError if there is nothing to register: an
 * image is constant, a mask is empty, or the images do not overlap from where they start. Unless it is forced, a result
 * that the images do not support is an OpenCLError too. */
OpenCLFilters_EXPORT RegistrationResult Register(const AnyImage & fixed,
                                                 const AnyImage & moving,
                                                 const RegistrationOptions & options = {});
} // namespace itk::ocl::detail

#endif
