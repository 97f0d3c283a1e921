#include "itkOpenCLOtsuSearch.h"

#include "itkOtsuMultipleThresholdsCalculator.h"

namespace itk::ocl::detail
{
namespace
{
using Histogram = Statistics::Histogram<double>;

/** ITK's calculator tries every choice and cannot be stopped. It gets through this many in under a second. */
constexpr double MostChoicesForItk = 2e7;

/** Maximises ITK's score, the sum over the classes of count times squared mean, by dynamic programming. Valley emphasis
 * multiplies the score by the share of pixels outside the thresholds' bins, which only lowers it, so the table then
 * bounds a search. */
class Partitioner
{
public:
  Partitioner(const Histogram & histogram, const OtsuSearch & search, const std::function<void()> & poll)
    : m_Bins(histogram.GetSize(0))
    , m_Penalty(search.EmphasizesValleys ? 1 / static_cast<double>(histogram.GetTotalFrequency()) : 0)
    , m_Poll(poll)
    , m_Rest(search.Count, std::vector<double>(m_Bins))
    , m_Path(search.Count)
  {
    for (std::size_t bin = 0; bin < m_Bins; ++bin)
    {
      const auto count = static_cast<double>(histogram.GetFrequency(bin));
      m_Counts.push_back(m_Counts.back() + count);
      m_Sums.push_back(m_Sums.back() + count * histogram.GetMeasurement(bin, 0));
    }
    for (std::size_t cuts = 0; cuts < search.Count; ++cuts)
    {
      for (std::size_t first = 0; first + cuts < m_Bins; ++first)
      {
        m_Rest[cuts][first] = cuts == 0 ? this->Score(first, m_Bins) : this->BestCut(first, cuts).second;
      }
    }
  }

  /** The last bin of each class but the last. */
  std::vector<std::size_t> Cuts()
  {
    double score = 0;
    double share = 1;
    for (std::size_t cuts = m_Path.size(), first = 0; cuts > 0; --cuts)
    {
      const std::size_t last = m_Best.emplace_back(this->BestCut(first, cuts).first);
      score += this->Score(first, last + 1) + (cuts == 1 ? m_Rest[0][last + 1] : 0);
      share -= this->PenaltyOf(last);
      first = last + 1;
    }
    m_ToBeat = score * share * Margin;
    this->Search(0, m_Path.size(), 0, 1);
    return m_Best;
  }

private:
  /** Scores that differ by less are ties, which go to the lowest thresholds. */
  static constexpr double Margin = 1 + 1e-13;

  double Score(std::size_t first, std::size_t end) const
  {
    const double count = m_Counts[end] - m_Counts[first];
    const double sum = m_Sums[end] - m_Sums[first];
    return count > 0 ? sum * sum / count : 0;
  }

  double PenaltyOf(std::size_t bin) const { return m_Penalty * (m_Counts[bin + 1] - m_Counts[bin]); }

  void Spend(std::size_t steps)
  {
    if ((m_Steps += steps) > 1 << 22)
    {
      m_Steps = 0;
      m_Poll();
    }
  }

  /** Where the first class ends, and the score, if the bins from `first` on are cut so many times. */
  std::pair<std::size_t, double> BestCut(std::size_t first, std::size_t cuts)
  {
    this->Spend(m_Bins - first);
    std::pair<std::size_t, double> best(first, -1);
    for (std::size_t last = first; last + cuts < m_Bins; ++last)
    {
      const double score = this->Score(first, last + 1) + m_Rest[cuts - 1][last + 1];
      best = score > best.second * Margin ? std::pair(last, score) : best;
    }
    return best;
  }

  void Search(std::size_t first, std::size_t cuts, double score, double share)
  {
    this->Spend(m_Bins - first);
    for (std::size_t last = first; m_Penalty > 0 && last + cuts < m_Bins; ++last)
    {
      const double further = score + this->Score(first, last + 1);
      const double left = share - this->PenaltyOf(last);
      const double bound = (further + m_Rest[cuts - 1][last + 1]) * left;
      m_Path[m_Path.size() - cuts] = last;
      if (bound > m_ToBeat && cuts == 1)
      {
        m_ToBeat = bound * Margin;
        m_Best = m_Path;
      }
      else if (bound > m_ToBeat)
      {
        this->Search(last + 1, cuts - 1, further, left);
      }
    }
  }

  std::size_t m_Bins;
  double m_Penalty;
  const std::function<void()> & m_Poll;
  std::size_t m_Steps = 0;

  /** Over the bins before each. */
  std::vector<double> m_Counts{ 0 };
  std::vector<double> m_Sums{ 0 };

  /** The best score of the bins from one on, by the number of cuts in them. */
  std::vector<std::vector<double>> m_Rest;

  std::vector<std::size_t> m_Path;
  std::vector<std::size_t> m_Best;
  double m_ToBeat = 0;
};
} // namespace

std::vector<double> OtsuSearch::Thresholds(const Histogram & histogram, const std::function<void()> & poll) const
{
  double choices = 1;
  for (std::size_t cut = 1; cut <= Count; ++cut)
  {
    choices *= static_cast<double>(histogram.GetSize(0) - cut) / static_cast<double>(cut);
  }
  if (choices <= MostChoicesForItk)
  {
    const auto calculator = OtsuMultipleThresholdsCalculator<Histogram>::New();
    calculator->SetInputHistogram(&histogram);
    calculator->SetNumberOfThresholds(Count);
    calculator->SetValleyEmphasis(EmphasizesValleys);
    calculator->SetReturnBinMidpoint(GivesMidpoints);
    calculator->Compute();
    return calculator->GetOutput();
  }
  std::vector<double> thresholds;
  for (const std::size_t bin : Partitioner(histogram, *this, poll).Cuts())
  {
    thresholds.push_back(GivesMidpoints ? histogram.GetMeasurement(bin, 0) : histogram.GetBinMax(0, bin));
  }
  return thresholds;
}
} // namespace itk::ocl::detail
