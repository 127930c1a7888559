// A mesh that stands in for an entity's own in some states of a switch. It changes only the
// picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace sprawl {

struct SwitchMesh {
  /// Such as "dented burning=car_dented, gone=". With no mesh after the sign, nothing is drawn.
  std::string meshes;
};

inline constexpr std::string_view switch_mesh_component = "sprawl.switch_mesh";

/// One part of `SwitchMesh::meshes`.
struct StandIn {
  std::string_view states;  ///< Separated by spaces.
  std::string_view mesh;
};

/// The results point into `meshes`.
[[nodiscard]] Result<std::vector<StandIn>> read_stand_ins(std::string_view meshes);

/// The mesh for `state`, or `own` if there is none or the text is malformed.
[[nodiscard]] std::string_view mesh_in_state(const SwitchMesh& choices, std::string_view state,
                                             std::string_view own);

}  // namespace sprawl
