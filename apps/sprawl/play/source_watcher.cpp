#include "play/source_watcher.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <condition_variable>

#include "core/process.hpp"
#include "world/cache_inputs.hpp"

namespace sprawl {
namespace {

constexpr std::chrono::milliseconds look_every{200};
/// An editor may save in several steps.
constexpr std::chrono::milliseconds settling_time{50};

std::uint64_t manifest_stamp(const Path& folder) {
  return stamp_of({}, std::array{manifest_pack(folder).string()});
}

/// After a failure, nobody knows which files the source names, so any change is worth a try.
std::uint64_t stamp_of_everything(const Path& folder) {
  std::vector<std::string> files =
      Pack::open(manifest_pack(folder))
          .and_then([](const Pack& pack) { return pack.read<CacheInputs>(inputs_piece); })
          .value_or(CacheInputs{})
          .files;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (std::error_code ignored; entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(ignored)) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  return stamp_of(folder, files) + source_fingerprint(folder);
}

Result<> cook(const Path& folder) {
  // The game keeps half of the cores.
  const std::string threads =
      std::to_string(std::clamp(std::thread::hardware_concurrency() / 2, 1U, 64U));
  const Result<std::string> printed =
      read_tools({"cook", "--json", "--threads", threads, "--", folder.string()});
  SPRAWL_TRY(printed);
  const auto report = nlohmann::json::parse(*printed, nullptr, false);
  if (!report.is_object()) {
    return fail("{}: the world could not be cooked", folder.string());
  }
  if (report.contains("error")) {
    std::string message = report.value("error", "");
    const std::string prefix = (folder / "").string();  // On screen, the room is better spent.
    return fail("{}", message.starts_with(prefix) ? message.substr(prefix.size()) : message);
  }
  return {};
}

Result<FreshWorld> open(const Path& folder) {
  const Result<std::shared_ptr<const CookedWorld>> world = CookedWorld::open(folder);
  SPRAWL_TRY(world);
  Result<WorldSource> source = WorldSource::from(*world);
  SPRAWL_TRY(source);
  return FreshWorld{*world, std::move(*source)};
}

}  // namespace

SourceWatcher::SourceWatcher(Path folder)
    : folder_(std::move(folder)),
      loaded_(manifest_stamp(folder_)),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

std::optional<Result<FreshWorld>> SourceWatcher::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, std::nullopt);
}

void SourceWatcher::catch_up() {
  look();
}

void SourceWatcher::watch(const std::stop_token& stop) {
  std::mutex sleeping;
  std::condition_variable_any alarm;
  std::unique_lock lock(sleeping);
  while (!alarm.wait_for(lock, stop, look_every, [&] { return stop.stop_requested(); })) {
    look();
  }
}

void SourceWatcher::look() {
  const std::scoped_lock looking(looking_);
  Result<> cooked;
  if (!cache_is_current(folder_)) {
    std::this_thread::sleep_for(settling_time);
    const std::uint64_t stamp = stamp_of_everything(folder_);
    if (stamp == broken_stamp_) {
      return;
    }
    cooked = cook(folder_);
    broken_stamp_ = stamp;
    if (cooked && !cache_is_current(folder_)) {
      broken_stamp_.reset();
      loaded_ = 0;
      return;  // It was edited again meanwhile.
    }
  } else if (!broken_stamp_ && manifest_stamp(folder_) == loaded_) {
    return;  // Otherwise the edit was undone, or somebody else has cooked it.
  }
  if (cooked) {
    broken_stamp_.reset();
    loaded_ = manifest_stamp(folder_);
  }
  Result<FreshWorld> fresh = cooked.and_then([&] { return open(folder_); });
  const std::scoped_lock lock(mutex_);
  news_ = std::move(fresh);
}

}  // namespace sprawl
