#ifndef itkOpenCLSparseField_h
#define itkOpenCLSparseField_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** The terms and limits of ITK's level-set equation. A term whose weight is zero needs no image. */
struct LevelSetEquation
{
  /** As in LevelSetCurvature.clh. */
  enum CurvatureMeasure
  {
    MeanCurvature,
    LeastEigenvalue,
    LesserPrincipal
  };

  unsigned int Dimension = 0;
  std::array<double, Axes> Spacing{ 1, 1, 1, 1 };
  int Layers = 1;

  double Curvature = 0;
  double Propagation = 0;
  double Advection = 0;
  double Laplacian = 0;
  CurvatureMeasure Measure = MeanCurvature;
  bool SpeedScalesCurvature = false;
  bool InterpolatesSurface = false;
  /** ITK 6 does not round the differences that give the first levels to the pixels' type. */
  bool HasWideSlopes = false;

  double CurvatureStep = 0;
  double PropagationStep = 0;
  double MaximumError = 0;
};

/** Whitaker's sparse field in parallel, with the result of ITK's serial one. Its lists grow with the surface, so any
 * method may throw OpenCLOutOfMemoryError. */
class SparseField
{
public:
  /** Told each iteration's root mean square change, some iterations after the device has done it. */
  using Listener = std::function<void(double change)>;

  /** Starts `levels` from the surface where `shifted` is zero. `crossings` is ZeroCrossing's result for that. */
  SparseField(const Queue & queue,
              const LevelSetEquation & equation,
              const DeviceImage & shifted,
              const DeviceImage & crossings,
              DeviceImage levels);

  /** Iterates until the count is reached or the change is small enough, and completes the levels. */
  void Evolve(const OpenCLBuffer & speed,
              const OpenCLBuffer & advection,
              std::int64_t iterations,
              const Listener & tell);

  /** What it holds whatever the surface is. */
  static BufferSizes Temporaries(const Box & region);

private:
  /** As in LevelSetState.clh. */
  struct State
  {
    enum : cl_uint
    {
      Running,
      Converged,
      ActiveListIsFull,
      BandIsFull
    };

    cl_uint Stop = Running;
    cl_uint Done = 0;
    cl_uint Active = 0;
    cl_uint NextActive = 0;
    cl_uint Listed = 0;
    cl_uint Pending = 0;
    cl_uint Blocked = 0;
  };

  const OpenCLKernel & Kernel(const std::string & file, const std::string & name);

  /** Counts the pixels whose marks are at most `highest`, and lists them in the buffer that `room` gives for them. */
  cl_uint ListPixels(cl_int highest, const std::function<OpenCLBuffer(std::int64_t count)> & room);
  void ListBand();
  void ReserveActive(std::int64_t count);

  /** The three parts of an iteration. One that finds a list full goes on with the second or the third. */
  void DecideFates(cl_uint iteration, const OpenCLBuffer & speed, const OpenCLBuffer & advection);
  void MoveFront(cl_uint iteration);
  void FinishIteration();

  void UpdateLayers(cl_int depth, bool isStart);

  /** Waits for the queued iterations, and finishes the one that a full list has stopped. */
  void CatchUp();
  void ReadState();
  void Resume();

  Scalar FarLevel() const;

  const Queue & m_Queue;
  LevelSetEquation m_Equation;
  DeviceImage m_Levels;
  std::int64_t m_GroupSize;
  std::map<std::string, OpenCLKernel> m_Kernels;

  State m_State;
  OpenCLBuffer m_DeviceState;
  OpenCLBuffer m_Constants;
  OpenCLBuffer m_TimeStep;
  OpenCLBuffer m_Errors;
  OpenCLBuffer m_Marks;

  cl_uint m_BandCapacity = 0;
  OpenCLBuffer m_Band;

  /** Iterations alternate between the two lists. The other buffers have an entry per rank, or per group of them. */
  cl_int m_Capacity = 0;
  std::array<OpenCLBuffer, 2> m_Active;
  OpenCLBuffer m_Proposals;
  OpenCLBuffer m_Fates;
  OpenCLBuffer m_Heirs;
  OpenCLBuffer m_Places;
  OpenCLBuffer m_GroupPlaces;
  OpenCLBuffer m_GroupResults;
};
} // namespace itk::ocl::detail

#endif
