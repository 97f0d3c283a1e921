#ifndef itkOpenCLDemonsSolver_h
#define itkOpenCLDemonsSolver_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
enum class DemonsMethod
{
  Thirion,
  SymmetricForces,
  Diffeomorphic
};

/** What stays the same through a registration. */
struct DemonsProblem
{
  DemonsMethod Method;
  ImageInfo Fixed;
  ImageInfo Moving;
  ImageInfo Field;
};

/** The parameters of one iteration. */
struct DemonsRule
{
  /** In the order of ITK's enumeration, and of DemonsForce.cl. */
  enum GradientType
  {
    Symmetric,
    Fixed,
    WarpedMoving,
    MappedMoving
  };

  GradientType Gradient = Fixed;
  double Threshold = 0;

  /** In units of the RMS spacing; 0 or less for no limit. */
  double StepLength = 1;
  bool UsesFirstOrderExponential = false;

  /** Null where there is no smoothing. */
  OperationPointer FieldSmoother;
  OperationPointer UpdateSmoother;
};

/** Sums over the voxels that map into the moving image. */
struct DemonsSums
{
  double SquaredDifferences = 0;
  double SquaredChanges = 0;
  double Count = 0;
  double LargestSquaredLength = 0;
};

/** A displacement field on a device, and the iterations that improve it. */
class DemonsSolver
{
public:
  /** `field` holds the initial field. It is one of the buffers that the field then moves between. */
  DemonsSolver(
    const Queue & queue, const DemonsProblem & problem, DeviceImage fixed, DeviceImage moving, DeviceImage field);

  /** What a solver holds besides the three images that it is given. */
  static BufferSizes Temporaries(const DemonsProblem & problem, const DemonsRule & rule, const Capabilities & caps);

  /** Returns when the device has finished. */
  DemonsSums Iterate(const DemonsRule & rule);

  const DeviceImage & Field() const { return m_Field; }

private:
  /** How DemonsGrid.clh's items share the grid. */
  struct Walk
  {
    Walk(const ImageInfo & grid, const Capabilities & caps);

    cl_int Run;
    std::int64_t GroupSize;
    std::int64_t Items;
    std::size_t TotalsBytes;
  };

  OpenCLKernel Kernel(const std::string & file, const std::string & name, OpenCLDefines defines = {}) const;
  DemonsSums ReadTotals(const OpenCLBuffer & totals) const;
  DeviceImage NewField() const { return { m_Queue, m_Field.Pixel, m_Field.Region }; }

  /** Leaves the update in m_Spare; with `adds`, the updated field. */
  void ComputeForce(const DemonsRule & rule, bool adds, const OpenCLBuffer & totals);
  void ComposeWithUpdate(const DemonsRule & rule);
  int Squarings(const DemonsRule & rule) const;
  void Smooth(const OperationPointer & smoother, DeviceImage & field, DeviceImage & spare) const;

  const Queue & m_Queue;
  const DemonsProblem & m_Problem;
  Walk m_Walk;
  ScalarType m_WorkType;
  OpenCLArgument m_ToMoving;
  OpenCLArgument m_ToField;
  DeviceImage m_Fixed;
  DeviceImage m_Moving;
  DeviceImage m_Field;
  DeviceImage m_Spare;
  DeviceImage m_Third;
};
} // namespace itk::ocl::detail

#endif
