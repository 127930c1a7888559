#include "effects/lights.hpp"

#include "scene/scene.hpp"

namespace sprawl {

void add_lights(Scene& scene) {
  const FieldRules share{.min = 0, .max = 1};
  const auto metres = [](double least, double most) {
    return FieldRules{.unit = "m", .min = least, .max = most};
  };
  scene.register_component(SchemaOf<Light>("sprawl.light")
                               .field("colour", &Light::colour)
                               .field("strength", &Light::strength, {.min = 0, .max = 1e5})
                               .field("radius", &Light::radius, metres(0, 1000))
                               .field("size", &Light::size, metres(0.05, 100))
                               .field("angle", &Light::angle, {.unit = "deg", .min = 2, .max = 360})
                               .field("softness", &Light::softness, share)
                               .field("offset", &Light::offset, metres(-1000, 1000))
                               .field("direction", &Light::direction, {.min = -1e6, .max = 1e6})
                               .field("glare", &Light::glare, metres(0, 100))
                               .field("flicker", &Light::flicker, share)
                               .field("when", &Light::when, {.choices = {"always", "night"}})
                               .field("on", &Light::on));
  scene.register_component(
      SchemaOf<Decal>("sprawl.decal")
          .field("shape", &Decal::shape,
                 {.choices = {decal_shape_names.begin(), decal_shape_names.end()}})
          .field("colour", &Decal::colour)
          .field("width", &Decal::width, metres(0.01, 1000))
          .field("length", &Decal::length, metres(0.01, 1000))
          .field("depth", &Decal::depth, metres(0.01, 1000))
          .field("opacity", &Decal::opacity, share)
          .field("glow", &Decal::glow, {.min = 0, .max = 100}));
}

}  // namespace sprawl
