// The cooked prefab: a tree of nodes whose components are named as their schemas name them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/math.hpp"

namespace sprawl {

/// A number, flag, vector or colour uses `numbers`; a name or a choice uses `text`.
struct PrefabField {
  std::string name;
  std::vector<double> numbers;
  std::string text;

  void members(this auto& self, auto& visit) { visit(self.name, self.numbers, self.text); }
};

struct PrefabComponent {
  std::string type;
  std::vector<PrefabField> fields;  ///< Those left out keep their defaults.

  void members(this auto& self, auto& visit) { visit(self.type, self.fields); }
};

struct PrefabNode {
  std::string name;
  std::int32_t parent = -1;  ///< An earlier node; -1 for the root.
  Vec3 position{};
  Quat rotation = no_rotation;
  float scale = 1.0F;
  std::string mesh;  ///< Empty if the node draws nothing.
  std::vector<PrefabComponent> components;

  void members(this auto& self, auto& visit) {
    visit(self.name, self.parent, self.position, self.rotation, self.scale, self.mesh,
          self.components);
  }
};

/// A solid box, in the root's space.
struct PrefabSolid {
  Vec3 centre{};
  Vec3 half_size{};
};

/// The root comes first. It faces -Z, with its origin on the ground.
struct Prefab {
  std::vector<PrefabNode> nodes;
  std::vector<PrefabSolid> solids;

  void members(this auto& self, auto& visit) { visit(self.nodes, self.solids); }
};

}  // namespace sprawl
