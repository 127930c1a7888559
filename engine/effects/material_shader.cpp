#include "effects/material_shader.hpp"

#include "scene/scene.hpp"

namespace sprawl {

void add_material_shaders(Scene& scene) {
  scene.register_component(SchemaOf<MaterialShader>("sprawl.shader")
                               .field("name", &MaterialShader::name)
                               .field("colour", &MaterialShader::colour)
                               .field("values", &MaterialShader::values));
}

}  // namespace sprawl
