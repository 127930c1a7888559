#include "scene/switch_mesh.hpp"

#include <algorithm>
#include <ranges>

namespace sprawl {
namespace {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

Result<std::vector<StandIn>> read_stand_ins(std::string_view meshes) {
  std::vector<StandIn> stand_ins;
  for (const auto range : std::views::split(meshes, ',')) {
    const std::string_view part = trimmed(std::string_view(range));
    const std::size_t sign = part.find('=');
    if (sign == 0 || sign == std::string_view::npos) {
      return fail("'{}' is not of the form STATE=MESH", part);
    }
    stand_ins.push_back({trimmed(part.substr(0, sign)), trimmed(part.substr(sign + 1))});
  }
  return stand_ins;
}

std::string_view mesh_in_state(const SwitchMesh& choices, std::string_view state,
                               std::string_view own) {
  for (const auto& [states, mesh] :
       read_stand_ins(choices.meshes).value_or(std::vector<StandIn>())) {
    for (const auto one : std::views::split(states, ' ')) {
      if (!one.empty() && std::string_view(one) == state) {
        return mesh;
      }
    }
  }
  return own;
}

}  // namespace sprawl
