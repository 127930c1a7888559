#include "effects/material_shader.hpp"

#include "scene/scene.hpp"

namespace sprawl {

void add_material_shaders(Scene& scene) {
  const FieldRules plain{.replicated = true};
  scene.register_component(SchemaOf<MaterialShader>("sprawl.shader")
                               .field("name", &MaterialShader::name, plain)
                               .field("colour", &MaterialShader::colour, plain)
                               .field("values", &MaterialShader::values, plain));
}

}  // namespace sprawl
