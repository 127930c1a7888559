#include "world/cook_quietly.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <thread>

#include "core/process.hpp"

namespace sprawl {

Result<> cook_quietly(const Path& folder, std::vector<std::string> flags) {
  const unsigned threads = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 64U);
  flags.insert(flags.begin(), {"cook", "--json", "--quiet", "--threads", std::to_string(threads)});
  flags.insert(flags.end(), {"--", folder.string()});
  const Result<std::string> printed = read_tools(flags);
  SPRAWL_TRY(printed);
  const auto report = nlohmann::json::parse(*printed, nullptr, false);
  if (!report.is_object()) {
    return fail("{}: could not be cooked", folder.string());
  }
  return report.contains("error") ? fail("{}", report.value("error", "")) : Result<>();
}

}  // namespace sprawl
