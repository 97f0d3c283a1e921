#include "Series.h"

#include "Console.h"
#include "CrashGuard.h"
#include "ImageWriter.h"
#include "Interrupts.h"
#include "Messages.h"
#include "itkEuler3DTransform.h"
#include "itkOpenCLDeviceTransform.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLMetricSampler.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLText.h"

#include <fstream>
#include <iostream>

namespace itkcl
{
namespace
{
/** A part of an image along the axes from `dimension` on, as an image of that dimension. */
AnyImage::Pointer FrameOf(const AnyImage & series, unsigned int dimension, std::int64_t time)
{
  ImageInfo info = series.GetInfo();
  info.Dimension = dimension;
  info.HasTime = false;
  for (unsigned int axis = dimension; axis < Axes; ++axis)
  {
    info.Largest = info.Largest.WithAxisOf({ {}, { 1, 1, 1, 1 } }, axis);
    info.Origin[axis] = 0;
    info.Spacing[axis] = 1;
    for (unsigned int other = 0; other < Axes; ++other)
    {
      info.Direction[axis][other] = info.Direction[other][axis] = axis == other ? 1 : 0;
    }
  }
  AnyImage::Pointer frame = AnyImage::Allocated(info);
  const std::size_t bytes = info.Pixel.Bytes(info.Largest);
  std::copy_n(series.GetBufferPointer() + bytes * time, bytes, frame->GetBufferPointer());
  return frame;
}

/** How far the point `middle` moves, the nearest turn in degrees, and the matrix. They are of the linear stages. */
std::vector<double> MotionOf(const itk::TransformBase & transform, const Coordinates & middle)
{
  const unsigned int dimension = transform.GetInputSpaceDimension();
  AffineMap map;
  const DeviceTransform flat(transform);
  for (const TransformStage & stage : flat.Stages())
  {
    map = map.Then(stage.Map);
  }
  std::vector<double> motion;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    motion.push_back(map(middle)[axis] - middle[axis]);
  }
  const auto turn = itk::Euler3DTransform<double>::New();
  turn->SetMatrix(itk::Matrix<double, 3, 3>(MatrixOf({ NearestOrthogonal(map.Matrix, 3) })), 1e-6);
  for (unsigned int axis = dimension == 2 ? 2 : 0; axis < 3; ++axis)
  {
    motion.push_back(turn->GetParameters()[axis] * itk::Math::deg_per_rad);
  }
  for (unsigned int row = 0; row < dimension; ++row)
  {
    motion.insert(motion.end(), map.Matrix[row].begin(), map.Matrix[row].begin() + dimension);
  }
  return motion;
}

std::string MotionHeading(unsigned int dimension)
{
  return dimension == 2 ? "time,shift_x,shift_y,angle,xx,xy,yx,yy,agreement\n"
                        : "time,shift_x,shift_y,shift_z,angle_x,angle_y,angle_z,xx,xy,xz,yx,yy,yz,zx,zy,zz,agreement\n";
}
} // namespace

bool IsSeries(const ImageInfo & moving, const ImageInfo & fixed)
{
  const Extent & size = moving.Largest.Size;
  return moving.Dimension == 4 ||
         (moving.Dimension == 3 && fixed.Dimension == 2 && fixed.Largest.Size == Extent{ size[0], size[1], 1, 1 });
}

void RegisterSeries(const AnyImage & fixed,
                    const AnyImage & series,
                    const RegisterOptions & words,
                    RegistrationOptions options,
                    const Provenance & origin)
{
  if (!words.Transform.empty() || !words.Inverse.empty() || !words.Preview.empty() || !words.Report.empty())
  {
    throw itk::OpenCLArgumentError(
      "A series has a transform for each time point, so its outputs are --out-image and --out-table.");
  }
  options.Stages = words.Stages ? options.Stages : std::vector<std::string>{ "rigid" };
  ImageInfo corrected = series.GetInfo();
  const unsigned int last = corrected.Dimension - 1;
  const bool isFlat = last == 2 || (corrected.Largest.Size[2] == 1 && fixed.GetInfo().Largest.Size[2] == 1);
  const unsigned int dimension = isFlat ? 2 : 3;
  if (fixed.GetInfo().Dimension < dimension)
  {
    throw itk::OpenCLArgumentError("The series is of volumes, but the fixed image has 2 dimensions.");
  }
  const AnyImage::Pointer reference = FrameOf(fixed, dimension, 0);
  for (AnyImage::ConstPointer * mask : { &options.FixedMask, &options.MovingMask })
  {
    if (*mask && (*mask)->GetInfo().Dimension > dimension &&
        Product((*mask)->GetInfo().Largest.Size, dimension, Axes) == 1)
    {
      *mask = FrameOf(**mask, dimension, 0);
    }
  }

  // The series takes the fixed image's grid, and keeps its own times.
  const ImageInfo grid = reference->GetInfo().InUnit(corrected.Unit);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    corrected.Largest = corrected.Largest.WithAxisOf(grid.Largest, axis);
    corrected.Origin[axis] = grid.Origin[axis];
    corrected.Spacing[axis] = grid.Spacing[axis];
    std::copy_n(grid.Direction[axis].begin(), dimension, corrected.Direction[axis].begin());
  }
  std::optional<ImageWriter> writer;
  if (options.WantsImage)
  {
    const CrashGuard guard("Cannot write " + words.Image);
    writer.emplace(words.Image, corrected, origin);
  }
  const auto tableFile = AtomicFileAt(words.Table);

  std::string table = MotionHeading(dimension);
  const std::int64_t times = corrected.Largest.Size[last];
  for (std::int64_t time = 0; time < times; ++time)
  {
    options.Progress = [&](const RegistrationProgress & progress)
    {
      ShowProgress((static_cast<double>(time) + progress.Fraction) / static_cast<double>(times),
                   Text("time point ", time));
    };
    RegistrationResult result;
    try
    {
      result = itk::ocl::detail::Register(*reference, *FrameOf(series, dimension, time), options);
    }
    catch (const itk::OpenCLArgumentError &)
    {
      throw;
    }
    catch (const itk::OpenCLError & error)
    {
      throw std::runtime_error(Text("At time point ", time, ": ", MessageOf(error)));
    }
    table += Text(time);
    for (const double number : MotionOf(*result.Transform, MiddleOf(reference->GetInfo())))
    {
      table += Text(',', Scalar(number + 0.0).ToString());
    }
    table += Text(',', result.Agreement, '\n');
    if (writer)
    {
      Box slab = corrected.Largest;
      slab.Index[last] += time;
      slab.Size[last] = 1;
      const CrashGuard guard("Cannot write " + words.Image);
      writer->Write(slab, reinterpret_cast<const char *>(result.Image->GetBufferPointer()));
    }
  }
  ClearProgress();
  if (tableFile && !(std::ofstream(tableFile->Path(), std::ios::binary) << table << std::flush))
  {
    throw std::runtime_error(Text("Cannot write ", words.Table, "."));
  }
  Finish({ writer ? &writer->File() : nullptr, tableFile.get() });
  std::cout << (tableFile ? "" : table);
}
} // namespace itkcl
