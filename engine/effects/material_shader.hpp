// The component that has an entity drawn by one of a game's own shaders. See docs/shaders.md.
#pragma once

#include <string>

#include "assets/mesh.hpp"

namespace sprawl {

class Scene;

/// It holds for the entity and all below it, unless one of those has its own.
struct MaterialShader {
  std::string name;  ///< Of a file in `shaders/`, without `.glsl`. Empty for the usual look.
  Colour colour;     ///< Both are for the shader to use as it likes.
  Vec3 values{};
};

void add_material_shaders(Scene& scene);

}  // namespace sprawl
