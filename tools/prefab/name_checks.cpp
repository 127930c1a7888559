#include "prefab/name_checks.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "core/nearest_name.hpp"
#include "prefab/prefab_edits.hpp"

namespace sprawl {
namespace {

using Names = std::vector<std::string_view>;

std::string_view text_of(const PrefabNode& node, std::string_view component,
                         std::string_view field) {
  const PrefabField* given = find_field(node, component, field);
  return given != nullptr ? given->text : std::string_view();
}

std::string_view value_for(const PrefabNode& node, std::string_view verb) {
  return text_of(node, "action", "do") == verb ? text_of(node, "action", "value") : "";
}

/// Whether they differ only in letter case, in one letter, or in two that are swapped or are left
/// out after the fourth. "lock" and "unlock" do not, nor do "stage1" and "stage2".
bool is_slip(std::string_view one, std::string_view other) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const std::size_t longest = std::max(one.size(), other.size());
  const auto front = std::ranges::mismatch(one, other, {}, lower, lower).in1 - one.begin();
  one.remove_prefix(front);
  other.remove_prefix(front);
  while (!one.empty() && !other.empty() && lower(one.back()) == lower(other.back())) {
    one.remove_suffix(1);
    other.remove_suffix(1);
  }
  const std::size_t letters = std::max(one.size(), other.size());
  if (letters == 0) {
    return true;
  }
  const bool swapped = std::ranges::equal(one, std::views::reverse(other));
  const bool left_out = front >= 4 && (one.empty() || other.empty());
  return longest >= 4 && std::ranges::none_of(one, is_digit) &&
         std::ranges::none_of(other, is_digit) &&
         (letters == 1 || (letters == 2 && (swapped || left_out)));
}

void sort_unique(Names& names) {
  std::erase(names, "");
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
}

}  // namespace

Result<> check_clip_names(const Prefab& tree, const ModelClips& clips) {
  std::map<std::string_view, Names> lenders;
  for (const PrefabNode& node : tree.nodes) {
    std::string_view model = text_of(node, "animator", "clips_from");
    model = model.empty() ? text_of(node, "animator", "rig") : model;
    const auto known = clips.find(std::string(model));
    if (known == clips.end()) {
      continue;
    }
    const Names& names =
        lenders.try_emplace(model, known->second.begin(), known->second.end()).first->second;
    for (const std::string_view field : {"clip", "blend_clip"}) {
      if (const std::string_view clip = text_of(node, "animator", field);
          !clip.empty() && !std::ranges::contains(names, clip)) {
        return fail("the animator of '{}': {} has no clip '{}'{}", node.name, model, clip,
                    nearest_name(clip, names));
      }
    }
  }
  const auto all = std::ranges::to<Names>(lenders | std::views::values | std::views::join);
  for (const PrefabNode& node : tree.nodes) {
    if (const std::string_view clip = value_for(node, "play");
        !clip.empty() && !all.empty() && !std::ranges::contains(all, clip)) {
      return fail("the action of '{}': no model here has the clip '{}'{}", node.name, clip,
                  nearest_name(clip, all));
    }
  }
  return {};
}

std::vector<std::string> misspelt_states(const Prefab& tree) {
  Names cases;
  Names set;
  Names awaited;
  for (const PrefabNode& node : tree.nodes) {
    for (const auto state : std::views::split(text_of(node, "switch_case", "states"), ' ')) {
      cases.emplace_back(state);
    }
    set.insert(set.end(), {text_of(node, "switch", "state"), value_for(node, "set_switch")});
    if (text_of(node, "action", "on") == "switch") {
      awaited.push_back(text_of(node, "action", "when"));
    }
  }
  std::ranges::for_each(std::array{&cases, &set, &awaited}, [](Names* one) { sort_unique(*one); });
  std::vector<std::string> slips;
  const auto compare = [&](const Names& used, const Names& known, std::string_view lack) {
    for (const std::string_view state : used) {
      const auto meant = std::ranges::find_if(
          known, [&](std::string_view other) { return is_slip(state, other); });
      if (meant != known.end() && !std::ranges::binary_search(known, state)) {
        slips.push_back(fmt::format("{} the state '{}'; the nearest is '{}'", lack, state, *meant));
      }
    }
  };
  compare(set, cases, "no <switch_case> has");
  set.append_range(cases);
  sort_unique(set);
  compare(awaited, set, "an action waits in vain for");
  return slips;
}

}  // namespace sprawl
