#include "BatchFiles.h"
#include "Commands.h"
#include "Console.h"
#include "Device.h"
#include "Job.h"
#include "Messages.h"
#include "Supervisor.h"
#include "Transforms.h"
#include "itkOpenCLScopeExit.h"
#include "itkOpenCLText.h"

#include <condition_variable>
#include <iostream>
#include <thread>

namespace itkcl
{
namespace
{
using Numbers = std::vector<std::size_t>;

/** Puts `change(text)` in place of each text of the steps that names a file. */
void ChangeFiles(std::vector<Step> & steps, const std::function<std::string(const std::string &)> & change)
{
  for (Step & step : steps)
  {
    for (const std::string & name : step.ImageNames())
    {
      const std::string text = step.Parameters.String(name);
      step.Parameters.Set(name, text.rfind('@', 0) == 0 ? text : change(text));
    }
    for (const Parameter & parameter : step.Filter->Parameters)
    {
      if (parameter.Type == Parameter::Transform && step.Parameters.Has(parameter.Name))
      {
        auto words = step.Parameters.Object<std::vector<std::string>>(parameter.Name);
        std::transform(words.begin(), words.end(), words.begin(), change);
        step.Parameters.SetObject(parameter.Name, words);
      }
    }
  }
}

/** Runs jobs side by side. They take turns on the device, so some read or write while one computes. */
class BatchWorkers
{
public:
  BatchWorkers(const RunOptions & options, const std::vector<Step> & steps, const std::vector<BatchItem> & items)
    : m_Options(options)
    , m_Steps(steps)
    , m_Items(items)
  {
  }

  void Run(const Numbers & numbers, std::size_t threads, const Notify & send)
  {
    // A driver sets up its signals, which it must not do while a CrashGuard lives.
    if (!m_Steps.empty())
    {
      StartDevice(m_Options.Device);
    }
    std::atomic<std::size_t> next{ 0 };
    const auto work = [&]
    {
      for (std::size_t place = 0; (place = next++) < numbers.size();)
      {
        send(numbers[place], Outcome::Started, {});
        try
        {
          send(numbers[place], Outcome::Done, this->RunOne(m_Items[numbers[place]]));
        }
        catch (const std::exception & error)
        {
          send(numbers[place], Outcome::Failed, MessageOf(error));
        }
      }
    };
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min(threads, numbers.size()))
    {
      others.push_back(std::async(std::launch::async, work));
    }
    work();
  }

private:
  std::string RunOne(const BatchItem & item)
  {
    RunOptions options = m_Options;
    options.Input = item.Input.string();
    options.Output = item.Output.string();
    std::vector<Step> steps = m_Steps;
    ChangeFiles(steps, [&](const std::string & pattern) { return item.Filled(pattern); });
    // The job's memory is freed before its share is given back.
    std::int64_t share = 0;
    const ScopeExit giveBack([&] { this->Hold(-share); });
    Job job(options, steps, &m_Device);
    share = std::min(job.InputBytes(), Job::DivisionBytes);
    this->Hold(share);
    // If this fails, the writer says why.
    std::error_code ignored;
    std::filesystem::create_directories(item.Output.parent_path(), ignored);
    return job.Run();
  }

  /** Waits until the jobs' inputs leave room for these bytes. */
  void Hold(std::int64_t bytes)
  {
    std::unique_lock lock(m_Mutex);
    m_Freed.wait(lock, [&] { return m_Held + bytes <= 2 * Job::DivisionBytes; });
    m_Held += bytes;
    m_Freed.notify_all();
  }

  const RunOptions & m_Options;
  const std::vector<Step> & m_Steps;
  const std::vector<BatchItem> & m_Items;
  std::mutex m_Device;
  std::mutex m_Mutex;
  std::condition_variable m_Freed;
  std::int64_t m_Held = 0;
};

/** Keeps the items' outcomes, and tells the user of them. */
class BatchLog
{
public:
  explicit BatchLog(const std::vector<BatchItem> & items)
    : m_Items(items)
    , m_Outcomes(items.size())
    , m_Results(items.size())
  {
  }

  Numbers Among(Numbers numbers, Outcome outcome) const
  {
    const auto differs = [&](std::size_t number) { return m_Outcomes[number] != outcome; };
    numbers.erase(std::remove_if(numbers.begin(), numbers.end(), differs), numbers.end());
    return numbers;
  }

  void Note(std::size_t number, Outcome outcome, const std::string & text)
  {
    const std::string input = m_Items[number].Input.string();
    m_Outcomes[number] = outcome;
    if (outcome == Outcome::Failed)
    {
      Say(text.find(input) != std::string::npos ? text : Text(input, ": ", text));
    }
    for (const std::string & line : Split(outcome == Outcome::Done ? text : "", '\n'))
    {
      m_Results[number] += line.empty() ? "" : Text(input, ": ", line, '\n');
    }
    // Results come in the order of the inputs.
    while (m_Printed < m_Items.size() && m_Outcomes[m_Printed] >= Outcome::Done)
    {
      this->PrintNext();
    }
    m_Ended += outcome >= Outcome::Done ? 1 : 0;
    const std::size_t all = m_Items.size();
    const std::string count = Text(m_Ended, " of ", all, " files");
    // A log gets a line for each tenth.
    if (!ShowProgress(static_cast<double>(m_Ended) / static_cast<double>(all), count) && outcome >= Outcome::Done &&
        outcome != Outcome::Skipped && m_Ended < all && 10 * m_Ended / all > 10 * (m_Ended - 1) / all)
    {
      Say(count);
    }
  }

  /** Gives the exit status. */
  int Summarize(const Numbers & all, bool isInterrupted)
  {
    while (m_Printed < m_Items.size())
    {
      this->PrintNext();
    }
    std::cout.setstate(m_Output.rdstate());
    const Numbers failed = this->Among(all, Outcome::Failed);
    std::string summary = Text(isInterrupted ? "Interrupted. " : "",
                               "Of ",
                               all.size(),
                               " files, ",
                               this->Among(all, Outcome::Done).size(),
                               " written, ",
                               this->Among(all, Outcome::Skipped).size(),
                               " skipped, ",
                               failed.size(),
                               failed.empty() ? " failed." : " failed:");
    for (const std::size_t number : failed)
    {
      summary += "\n  " + m_Items[number].Input.string();
    }
    Say(summary);
    return failed.empty() && !isInterrupted ? 0 : 1;
  }

private:
  void PrintNext()
  {
    if (const std::string lines = std::move(m_Results[m_Printed++]); !lines.empty())
    {
      ClearProgress();
      m_Output << lines << std::flush;
    }
  }

  const std::vector<BatchItem> & m_Items;
  std::vector<Outcome> m_Outcomes;
  std::vector<std::string> m_Results;
  std::size_t m_Printed = 0;
  std::size_t m_Ended = 0;

  /** Where the jobs run in this process, their CrashGuards silence std::cout. */
  std::ostream m_Output{ std::cout.rdbuf() };
};
} // namespace

int Batch(const BatchOptions & options)
{
  std::vector<Step> steps = ParseSteps(options.Each.Steps);
  std::vector<std::string> others;
  ChangeFiles(steps,
              [&](const std::string & pattern)
              {
                others.push_back(ParseTransformWord(pattern).first);
                return pattern;
              });
  std::vector<BatchItem> items = ItemsMatching(options.Each.Input);
  PlanBatch(items, options.Each.Output, others);

  BatchLog log(items);
  Numbers all;
  for (const BatchItem & item : items)
  {
    if (std::error_code ignored; options.SkipsExisting && std::filesystem::is_regular_file(item.Output, ignored))
    {
      log.Note(all.size(), Outcome::Skipped, {});
    }
    all.push_back(all.size());
  }

  // What is left to do, last first, and on how many threads. After a crash, the items that were under way go one by
  // one, which shows whose fault it is.
  const std::size_t threads = std::clamp(std::thread::hardware_concurrency() * 3 / 4, 3U, 12U);
  std::vector rounds{ std::pair(log.Among(all, Outcome::Waiting), options.Jobs > 0 ? options.Jobs : threads) };
  while (!rounds.empty())
  {
    const auto round = std::move(rounds.back());
    rounds.pop_back();
    if (round.first.empty())
    {
      continue;
    }
    const std::optional<int> status = Supervise(
      [&](const Notify & send) { BatchWorkers(options.Each, steps, items).Run(round.first, round.second, send); },
      [&](std::size_t number, Outcome outcome, const std::string & text) { log.Note(number, outcome, text); });
    const Numbers waiting = log.Among(round.first, Outcome::Waiting);
    if (!status || waiting == round.first)
    {
      return std::max(log.Summarize(all, !status), std::max(status.value_or(1), 1));
    }
    const Numbers suspects = log.Among(round.first, Outcome::Started);
    if (suspects.size() > 1)
    {
      Say(
        Text("The process has died. The ", suspects.size(), " files that were under way are tried again one by one."));
    }
    for (const std::size_t number : suspects)
    {
      log.Note(number,
               suspects.size() == 1 ? Outcome::Failed : Outcome::Waiting,
               "the process crashed or was killed while working on it.");
    }
    rounds.emplace_back(waiting, round.second);
    rounds.emplace_back(log.Among(suspects, Outcome::Waiting), 1);
  }
  return log.Summarize(all, false);
}
} // namespace itkcl
