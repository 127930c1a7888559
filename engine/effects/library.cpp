#include "effects/library.hpp"

#include <ranges>

#include "core/file_watch.hpp"
#include "core/nearest_name.hpp"
#include "core/process.hpp"
#include "effects/definition.hpp"

namespace sprawl {

EffectLibrary::EffectLibrary(const std::vector<Path>& folders)
    : folders_{resource_path("content") / "effects"} {
  for (const Path& folder : folders) {
    if (!folder.empty() && !std::ranges::contains(folders_, folder / "effects")) {
      folders_.push_back(folder / "effects");
    }
  }
  std::ignore = refresh();
}

Result<bool> EffectLibrary::refresh() {
  std::map<Path, Version> before = std::exchange(files_, {});
  const std::size_t count_before = before.size();
  Result<bool> news = false;
  effects_.clear();
  for (const Path& folder : folders_) {
    for (const Path& path : files_in(folder, ".xml")) {
      Version& file = files_[path] = std::move(before[path]);
      if (const std::uint64_t now = revision_of(path); std::exchange(file.revision, now) != now) {
        file.outcome = read_effect(path).transform([&](EffectDefinition&& definition) {
          file.definition = std::make_shared<EffectDefinition>(std::move(definition));
        });
        if (news) {
          news = file.outcome.transform([] { return true; });
        }
      }
      Version& effect = effects_[path.stem().string()];
      effect.outcome = file.outcome;
      effect.definition = file.definition ? file.definition : effect.definition;
    }
  }
  return news.transform([&](bool edited) { return edited || files_.size() != count_before; });
}

std::shared_ptr<const EffectDefinition> EffectLibrary::find(const std::string& name) const {
  const auto found = effects_.find(name);
  return found == effects_.end() ? nullptr : found->second.definition;
}

Result<> EffectLibrary::check(const std::string& name) const {
  if (const auto found = effects_.find(name); found != effects_.end()) {
    return found->second.outcome;
  }
  const std::vector<std::string_view> known(std::from_range, std::views::keys(effects_));
  return fail("there is no effect '{}'{}", name, nearest_name(name, known));
}

}  // namespace sprawl
