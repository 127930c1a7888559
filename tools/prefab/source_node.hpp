// A node as a prefab or sector file gives it, before nesting and overrides are worked in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/mesh.hpp"
#include "assets/prefab.hpp"
#include "core/hash.hpp"

namespace sprawl {

inline constexpr int prefab_version = 1;

inline constexpr int largest_prefab_file = 16;     ///< Megabytes; of a sector's file too.
inline constexpr int deepest_nesting = 32;         ///< Of nodes in a file, and of prefabs.
inline constexpr std::size_t longest_text = 4096;  ///< Bytes in a name or a text field.
inline constexpr std::size_t most_prefab_nodes = 10'000;
inline constexpr std::size_t most_sector_nodes = 50'000;

struct SourceNode {
  enum class Role : std::uint8_t {
    add,               ///< A new node.
    change,            ///< Of the node called `name`.
    remove_node,       ///< Called `name`.
    remove_component,  ///< Likewise.
  };

  Role role = Role::add;
  std::string place;  ///< The file and the line, for messages.
  std::string name;
  std::string prefab;  ///< The node is the root of a copy of this prefab,
  std::string model;   ///< or of this model, or neither.
  std::optional<std::string> mesh;
  std::optional<DVec3> position;
  std::optional<Quat> rotation;
  std::optional<float> scale;
  std::optional<Colour> tint;  ///< Of every mesh at or under it.
  std::vector<PrefabComponent> components;
  std::vector<SourceNode> children;  ///< They take effect in this order.
};

/// A root of a sector's file. Its position is in world metres.
struct SourceEntity {
  StableId id = 0;         ///< Zero to derive one from the sector and the name.
  bool on_ground = false;  ///< Its height is above the ground, and not above the sea.
  SourceNode node;
};

}  // namespace sprawl
