// A plug-in with a component, a system that turns whatever has it, and an importer of OFF models.
#include <sprawl/plugin.hpp>

#include <algorithm>
#include <cstdint>
#include <numbers>
#include <sstream>

namespace windmill {

/// Turns its entity about that entity's own Z axis.
struct Rotor {
  bool braked = false;
  float full_speed = 12.0F;  ///< Turns a minute.
  float speed = 0.0F;        ///< Turns a minute.
  float pickup = 6.0F;       ///< Turns a minute that it gains or loses in a second.
};

void turn_rotors(sprawl::View<Rotor> rotors, sprawl::Transforms& transforms) {
  for (auto [entity, rotor] : rotors) {
    const float wanted = rotor.braked ? 0.0F : rotor.full_speed;
    const float step = rotor.pickup * sprawl::tick_seconds;
    rotor.speed = std::clamp(wanted, rotor.speed - step, rotor.speed + step);
    if (rotor.speed > 0.0F) {
      const float radians = rotor.speed / 30.0F * std::numbers::pi_v<float> * sprawl::tick_seconds;
      const sprawl::Quat turn = glm::angleAxis(radians, sprawl::Vec3(0.0F, 0.0F, 1.0F));
      transforms.set_rotation(entity, glm::normalize(transforms.local(entity).rotation * turn));
    }
  }
}

/// Plain OFF: that word; the numbers of vertices, faces and edges; each vertex's x, y and z; and
/// each face's number of corners, then those corners.
sprawl::Result<sprawl::ImportedModel> read_off(std::span<const std::byte> file) {
  std::istringstream text(std::string(reinterpret_cast<const char*>(file.data()), file.size()));
  std::string word;
  std::size_t vertices = 0;
  std::size_t faces = 0;
  std::size_t edges = 0;
  if (!(text >> word >> vertices >> faces >> edges) || word != "OFF") {
    return sprawl::fail("it does not start with OFF and three numbers");
  }
  sprawl::ImportedPart part{.name = "shape"};
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    sprawl::Vec3& position = part.positions.emplace_back();
    if (!(text >> position.x >> position.y >> position.z)) {
      return sprawl::fail("vertex {} is not three numbers", vertex);
    }
  }
  for (std::size_t face = 0; face < faces; ++face) {
    int corners = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    text >> corners >> first >> last;
    for (std::uint32_t next = 0; corners > 2 && text >> next; --corners) {
      part.indices.insert(part.indices.end(), {first, last, next});
      last = next;
    }
    if (!text) {
      return sprawl::fail("face {} lacks a corner", face);
    }
  }
  return sprawl::ImportedModel{{std::move(part)}};
}

}  // namespace windmill

SPRAWL_PLUGIN(plugin) {
  using windmill::Rotor;
  const sprawl::FieldRules speeds{.unit = "rpm", .min = 0, .max = 600};
  plugin.add_component(sprawl::SchemaOf<Rotor>("rotor")
                           .field("braked", &Rotor::braked)
                           .field("full_speed", &Rotor::full_speed, speeds)
                           .field("speed", &Rotor::speed, speeds)
                           .field("pickup", &Rotor::pickup, {.unit = "rpm/s", .min = 0}));
  plugin.add_system("turn rotors", sprawl::Phase::update, windmill::turn_rotors);
  plugin.add_importer(".off", windmill::read_off);
}
