// What a model's pack says of its materials, for the editor.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/model_material.hpp"

namespace sprawl {

struct MaterialFacts {
  std::string name;        ///< Unique in its model.
  ModelMaterial material;  ///< As the model's file has it. Its textures are named as there.

  void members(this auto& self, auto& visit) { visit(self.name, self.material); }
};

/// A `std::vector<MaterialFacts>`.
inline constexpr std::string_view material_facts_piece = "materials";

}  // namespace sprawl
