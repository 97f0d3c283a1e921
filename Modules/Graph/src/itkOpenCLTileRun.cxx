#include "itkOpenCLInterruption.h"
#include "itkOpenCLPlan.h"

#include <condition_variable>
#include <thread>

namespace itk::ocl::detail
{
namespace
{
/** Deals tiles to one thread per lane. A lane's upload, kernels and download follow each other, and overlap with those
 * of the other lanes. A lane takes no new tile until its last one has been reported, so an abort starts no more. */
class Dealer
{
public:
  explicit Dealer(std::size_t tiles)
    : m_Tiles(tiles)
  {
  }

  void Serve(const Queue & lane, std::size_t firstTile, const std::function<void(const Queue &, std::size_t)> & work)
  {
    const Interruption interruption([this] { this->RethrowFailure(); });
    try
    {
      for (std::size_t tile = firstTile; tile < m_Tiles;)
      {
        work(lane, tile);
        std::unique_lock lock(m_Mutex);
        const std::size_t done = ++m_Done;
        m_Changed.notify_all();
        m_Changed.wait(lock, [&] { return m_Failure || m_Reported >= done; });
        tile = m_Failure ? m_Tiles : m_Next++;
      }
    }
    catch (...)
    {
      lane.Drain();
      this->Fail();
    }
  }

  void Run(const std::vector<Queue> & lanes,
           const std::function<void(const Queue &, std::size_t)> & work,
           const std::function<void(std::size_t)> & report)
  {
    std::vector<std::thread> threads;
    try
    {
      m_Next = lanes.size();
      for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      {
        threads.emplace_back([&, lane] { this->Serve(lanes[lane], lane, work); });
      }
      std::unique_lock lock(m_Mutex);
      while (m_Reported < m_Tiles)
      {
        while (!m_Changed.wait_for(lock, CheckInterval, [&] { return m_Failure || m_Done > m_Reported; }))
        {
          lock.unlock();
          Interruption::Check();
          lock.lock();
        }
        if (m_Failure)
        {
          break;
        }
        lock.unlock();
        report(m_Reported + 1);
        lock.lock();
        ++m_Reported;
        m_Changed.notify_all();
      }
    }
    catch (...)
    {
      this->Fail();
    }
    for (auto & thread : threads)
    {
      thread.join();
    }
    this->RethrowFailure();
  }

private:
  static constexpr std::chrono::milliseconds CheckInterval{ 200 };

  void RethrowFailure()
  {
    const std::lock_guard lock(m_Mutex);
    if (m_Failure)
    {
      std::rethrow_exception(m_Failure);
    }
  }

  void Fail()
  {
    const std::lock_guard lock(m_Mutex);
    m_Failure = m_Failure ? m_Failure : std::current_exception();
    m_Changed.notify_all();
  }

  const std::size_t m_Tiles;
  std::mutex m_Mutex;
  std::condition_variable m_Changed;
  std::size_t m_Next = 0;
  std::size_t m_Done = 0;
  std::size_t m_Reported = 0;
  std::exception_ptr m_Failure;
};
} // namespace

const Tiling & TileRun::Tiles() const
{
  return m_Plan.Tiles;
}

void TileRun::ForEach(const Visitor & visit, double share) const
{
  const bool isWhole = m_Plan.Tiles.Count() == 1;
  this->Deal(
    [&](const Queue & lane, std::size_t tile)
    {
      Queue labelled = lane;
      labelled.SetLabel(m_Plan.Steps.Root().Image->Label());
      visit(labelled, tile, m_Plan.Steps.ComputeInputs(lane, m_Plan.Tiles.Tile(tile), isWhole));
      lane.Finish();
    },
    share);
}

void TileRun::Deal(const Work & work, double share) const
{
  const std::size_t count = m_Plan.Tiles.Count();
  const double start = m_Evaluator.m_Progress;
  const double span = (m_Evaluator.m_ProgressLimit - start) * share;
  const auto report = [&](std::size_t done)
  { m_Evaluator.Report(start + span * static_cast<double>(done) / static_cast<double>(count)); };
  if (m_Plan.Lanes.size() > 1)
  {
    // The lanes read what the main queue has computed.
    m_Evaluator.MainQueue().Finish();
    Dealer(count).Run(m_Plan.Lanes, work, report);
    return;
  }
  for (std::size_t tile = 0; tile < count; ++tile)
  {
    work(m_Plan.Lanes.front(), tile);
    report(tile + 1);
  }
}
} // namespace itk::ocl::detail
