#include "itkOpenCLSparseField.h"

#include "itkOpenCLError.h"
#include "itkOpenCLNumbering.h"
#include "itkOpenCLScan.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** The most iterations between two waits, and about the most active pixels that they take together. */
constexpr std::int64_t Batch = 16;
constexpr std::int64_t PixelsPerBatch = 1 << 25;

/** The pixels that one item looks at for a list. */
constexpr std::int64_t Span = 32;

/** The highest marks of an active pixel and of one in the band, and a hole in the band, as in LevelSetState.clh. */
constexpr cl_int ActiveMark = 0;
constexpr cl_int BandMark = 1023;
constexpr cl_int Hole = -1;

std::int64_t SpansOf(const Box & region)
{
  return DivideUp(region.Pixels(), Span);
}

/** The difference in level from one layer to the next. */
double UnitOf(const LevelSetEquation & equation)
{
  return *std::min_element(equation.Spacing.begin(), equation.Spacing.begin() + equation.Dimension);
}

std::vector<double> ConstantsOf(const LevelSetEquation & equation, ScalarType type)
{
  const auto rounded = [type](double value) { return Scalar(value).CastTo(type).As<double>(); };
  const double unit = UnitOf(equation);
  const double least = rounded(1e-6);
  return { 1 / equation.Spacing[0],
           1 / equation.Spacing[1],
           1 / equation.Spacing[2],
           1 / equation.Spacing[3],
           1 / unit,
           unit,
           least,
           rounded(least * unit),
           equation.Curvature,
           equation.Propagation,
           equation.Advection,
           equation.Laplacian,
           equation.CurvatureStep,
           equation.PropagationStep,
           equation.MaximumError };
}

/** Replaces a buffer by a larger one that starts with the same bytes. */
void Enlarge(const Queue & queue, OpenCLBuffer & buffer, std::size_t bytes)
{
  const OpenCLBuffer larger = queue.Allocate(bytes);
  if (buffer.GetSize() > 0)
  {
    Block all;
    all.Count[0] = buffer.GetSize();
    queue.Copy(buffer, all, larger);
  }
  buffer = larger;
}
} // namespace

SparseField::SparseField(const Queue & queue,
                         const LevelSetEquation & equation,
                         const DeviceImage & shifted,
                         const DeviceImage & crossings,
                         DeviceImage levels)
  : m_Queue(queue)
  , m_Equation(equation)
  , m_Levels(std::move(levels))
  , m_GroupSize(static_cast<std::int64_t>(Numbering::GroupSize(queue.Capabilities(), 64)))
  , m_DeviceState(queue.Allocate(sizeof(State)))
  , m_Constants(queue.RealTable(ConstantsOf(equation, m_Levels.Pixel.Type), queue.Capabilities().RealType()))
  , m_TimeStep(queue.Allocate(sizeof(double)))
  , m_Errors(queue.RealTable(std::vector<double>(Batch), queue.Capabilities().RealType()))
  , m_Marks(queue.Allocate(SpansOf(m_Levels.Region) * Span * sizeof(cl_int)))
{
  this->Kernel("LevelSetImage", "startLevels")(SpansOf(m_Levels.Region) * Span,
                                               shifted,
                                               crossings,
                                               m_Levels,
                                               m_Marks,
                                               m_Constants,
                                               m_Levels.Size4(),
                                               static_cast<cl_int>(equation.Dimension),
                                               this->FarLevel());
  m_State.Active = this->ListPixels(ActiveMark,
                                    [this](std::int64_t count)
                                    {
                                      this->ReserveActive(count);
                                      return m_Active[0];
                                    });
  for (cl_int depth = 1; depth <= equation.Layers; ++depth)
  {
    this->ListBand();
    this->UpdateLayers(depth, true);
  }
}

BufferSizes SparseField::Temporaries(const Box & region)
{
  const std::int64_t spans = SpansOf(region);
  BufferSizes sizes = ScanTemporaries(spans + 1);
  sizes.push_back((spans + 1) * sizeof(cl_uint));
  sizes.push_back(spans * Span * sizeof(cl_int));
  return sizes;
}

const OpenCLKernel & SparseField::Kernel(const std::string & file, const std::string & name)
{
  auto found = m_Kernels.find(name);
  if (found == m_Kernels.end())
  {
    KernelSource source(file);
    source.GroupSize = static_cast<std::size_t>(m_GroupSize);
    source.Defines.SetType("VALUE", m_Levels.Pixel.Type).SetType("REAL", m_Queue.Capabilities().RealType());
    source.Defines.Set("BATCH", Batch).Set("SPAN", Span);
    if (file == "LevelSetChange")
    {
      source.Defines.Set("DIMENSION", m_Equation.Dimension).Set("CURVATURE", static_cast<int>(m_Equation.Measure));
    }
    if (file == "LevelSetImage")
    {
      source.Defines.Set("SLOPE", m_Equation.HasWideSlopes ? "REAL" : "VALUE");
    }
    found = m_Kernels.emplace(name, m_Queue.Kernel(source, name)).first;
  }
  return found->second;
}

Scalar SparseField::FarLevel() const
{
  return Scalar((m_Equation.Layers + 1) * UnitOf(m_Equation)).CastTo(m_Levels.Pixel.Type);
}

cl_uint SparseField::ListPixels(cl_int highest, const std::function<OpenCLBuffer(std::int64_t count)> & room)
{
  const auto spans = static_cast<cl_int>(SpansOf(m_Levels.Region));
  const OpenCLBuffer before = m_Queue.Allocate((spans + 1) * sizeof(cl_uint));
  this->Kernel("LevelSetImage", "countMarks")(spans + 1, m_Marks, before, spans, highest);
  ExclusiveScan(m_Queue, before);
  const cl_uint count = m_Queue.Read<cl_uint>(before, 1, spans).front();
  this->Kernel("LevelSetImage", "listMarks")(spans, m_Marks, before, room(count), spans, highest);
  return count;
}

void SparseField::ListBand()
{
  m_Band = {};
  m_State.Listed = this->ListPixels(BandMark,
                                    [this](std::int64_t count)
                                    {
                                      // The spare room keeps a small surface from searching a large image often.
                                      const std::int64_t pixels = m_Levels.Region.Pixels();
                                      m_BandCapacity =
                                        static_cast<cl_uint>(std::min(2 * count, pixels) + pixels / 512 + 1024);
                                      m_Band = m_Queue.Allocate(m_BandCapacity * sizeof(cl_int));
                                      m_Queue.Fill(m_Band, Hole);
                                      return m_Band;
                                    });
  this->Resume();
}

void SparseField::ReserveActive(std::int64_t count)
{
  const auto most = static_cast<std::int64_t>(m_Queue.Capabilities().MaximumElements / 3) - 1;
  if (count > most)
  {
    throw OpenCLOutOfMemoryError(Text("The surface has ", count, " pixels, but ", most, " are allowed."));
  }
  m_Capacity = static_cast<cl_int>(std::min({ count * 3 / 2 + 512, m_Levels.Region.Pixels(), most }));
  const auto capacity = static_cast<std::size_t>(m_Capacity);
  m_Heirs = m_Places = m_GroupPlaces = m_GroupResults = m_Active[(m_State.Done + 1) % 2] = {};
  Enlarge(m_Queue, m_Active[0], capacity * sizeof(cl_int));
  Enlarge(m_Queue, m_Active[1], capacity * sizeof(cl_int));
  Enlarge(m_Queue, m_Proposals, capacity * m_Levels.Pixel.Size());
  Enlarge(m_Queue, m_Fates, capacity * sizeof(cl_int));
  m_Heirs = m_Queue.Allocate(capacity);
  m_Places = m_Queue.Allocate(capacity * sizeof(cl_uint));
  m_GroupPlaces = m_Queue.Allocate(DivideUp(m_Capacity, m_GroupSize) * 3 * sizeof(cl_uint));
  m_GroupResults = m_Queue.Allocate(DivideUp(m_Capacity, m_GroupSize) * 4 * m_Levels.Pixel.Size());
}

void SparseField::DecideFates(cl_uint iteration, const OpenCLBuffer & speed, const OpenCLBuffer & advection)
{
  const OpenCLBuffer & active = m_Active[iteration % 2];
  const cl_int4 size = m_Levels.Size4();
  this->Kernel("LevelSetChange", "measureChange")(m_Capacity,
                                                  m_DeviceState,
                                                  m_Constants,
                                                  active,
                                                  m_Levels,
                                                  speed,
                                                  advection,
                                                  m_Proposals,
                                                  m_GroupResults,
                                                  size,
                                                  m_Equation.InterpolatesSurface,
                                                  m_Equation.SpeedScalesCurvature);
  this->Kernel("LevelSetChange", "chooseTimeStep")(m_GroupSize, m_DeviceState, m_Constants, m_GroupResults, m_TimeStep);
  this->Kernel("LevelSetFront", "proposeLevels")(
    m_Capacity, m_DeviceState, m_Constants, m_TimeStep, active, m_Levels, m_Proposals, m_Marks, m_Fates);
  // The places are not yet in use. On a GPU a second round leaves far less to the single group.
  const OpenCLBuffer & pending = m_Places;
  for (int rounds = m_Queue.Capabilities().IsCpu ? 1 : 2; rounds > 0; --rounds)
  {
    this->Kernel("LevelSetFront",
                 "decideFates")(m_Capacity, m_DeviceState, active, m_Marks, m_Fates, pending, size, rounds == 1);
  }
  this->Kernel("LevelSetFront", "settleFates")(m_GroupSize, m_DeviceState, active, m_Marks, m_Fates, pending, size);
}

void SparseField::MoveFront(cl_uint iteration)
{
  const OpenCLBuffer & active = m_Active[iteration % 2];
  this->Kernel("LevelSetFront", "countHeirs")(m_Capacity,
                                              m_DeviceState,
                                              active,
                                              m_Marks,
                                              m_Fates,
                                              m_Levels,
                                              m_Proposals,
                                              m_Heirs,
                                              m_Places,
                                              m_GroupPlaces,
                                              m_GroupResults,
                                              m_Levels.Size4());
  this->Kernel("LevelSetFront",
               "sumChanges")(m_GroupSize, m_DeviceState, m_GroupPlaces, m_GroupResults, m_Errors, m_Capacity);
  this->Kernel("LevelSetFront", "moveFront")(m_Capacity,
                                             m_DeviceState,
                                             m_Constants,
                                             m_Marks,
                                             m_Band,
                                             m_BandCapacity,
                                             m_Levels,
                                             m_Levels.Size4(),
                                             active,
                                             m_Fates,
                                             m_Proposals,
                                             m_Heirs,
                                             m_Places,
                                             m_GroupPlaces,
                                             m_Active[(iteration + 1) % 2],
                                             m_Equation.Layers);
  for (cl_int depth = 1; depth < m_Equation.Layers; ++depth)
  {
    this->UpdateLayers(depth, false);
  }
}

void SparseField::FinishIteration()
{
  this->UpdateLayers(m_Equation.Layers, false);
  this->Kernel("LevelSetFront", "finishIteration")(1, m_DeviceState, m_Constants, m_Errors, m_BandCapacity);
}

void SparseField::UpdateLayers(cl_int depth, bool isStart)
{
  this->Kernel("LevelSetFront", "updateLayers")(m_BandCapacity,
                                                m_DeviceState,
                                                m_Constants,
                                                m_Marks,
                                                m_Band,
                                                m_BandCapacity,
                                                m_Levels,
                                                m_Levels.Size4(),
                                                depth,
                                                m_Equation.Layers,
                                                isStart);
}

void SparseField::ReadState()
{
  m_Queue.Read(m_DeviceState, &m_State, sizeof(State));
}

void SparseField::Resume()
{
  m_State.Stop = State::Running;
  m_Queue.Write(m_DeviceState, &m_State, sizeof(State));
}

void SparseField::CatchUp()
{
  this->ReadState();
  if (m_State.Stop == State::ActiveListIsFull)
  {
    this->ReserveActive(m_State.NextActive);
    this->Resume();
    this->MoveFront(m_State.Done);
    this->FinishIteration();
    this->ReadState();
  }
  if (m_State.Stop == State::BandIsFull)
  {
    this->ListBand();
    this->FinishIteration();
    this->ReadState();
  }
}

void SparseField::Evolve(const OpenCLBuffer & speed,
                         const OpenCLBuffer & advection,
                         std::int64_t iterations,
                         const Listener & tell)
{
  const ScalarType real = m_Queue.Capabilities().RealType();
  while (iterations > 0 && m_State.Stop == State::Running)
  {
    // A full list would waste the rest of a batch.
    if (m_State.Listed > m_BandCapacity / 4 * 3)
    {
      this->ListBand();
    }
    if (m_State.Active > static_cast<cl_uint>(m_Capacity) / 8 * 7 && m_Capacity < m_Levels.Region.Pixels())
    {
      this->ReserveActive(m_State.Active);
    }
    const cl_uint first = m_State.Done;
    const std::int64_t batch = std::min({ iterations, Batch, DivideUp(PixelsPerBatch, m_Capacity) });
    for (cl_uint i = 0; i < batch; ++i)
    {
      this->DecideFates(first + i, speed, advection);
      this->MoveFront(first + i);
      this->FinishIteration();
    }
    this->CatchUp();
    const auto errors = m_Queue.Read<char>(m_Errors, Batch * SizeOf(real));
    for (cl_uint i = first; i != m_State.Done; ++i, --iterations)
    {
      tell(Scalar::Load(real, &errors[i % Batch * SizeOf(real)]).As<double>());
    }
  }
  this->Kernel("LevelSetImage",
               "flattenLevels")(m_Levels.Scalars(), m_Marks, m_Levels, m_Levels.Scalars(), this->FarLevel());
}
} // namespace itk::ocl::detail
