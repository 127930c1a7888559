// Component types that a game defines while it runs. Prefabs, saves and the state hash treat them
// like any other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/schema.hpp"
#include "scene/entity.hpp"

namespace sprawl {

class Scene;

inline constexpr std::size_t most_user_fields = 32;

struct FieldDeclaration {
  std::string name;
  FieldType type = FieldType::number;
  FieldRules rules;
  /// Left empty, it is zero, no text, no rotation, white, the first choice or no entity.
  FieldValue initial;

  void members(this auto& self, auto& visit) {
    visit(self.name, self.type, self.rules.unit, self.rules.min, self.rules.max, self.rules.choices,
          self.rules.saved, self.rules.replicated, self.rules.owner_only, self.initial.numbers,
          self.initial.text);
  }
};

struct ComponentDeclaration {
  std::string name;
  std::vector<FieldDeclaration> fields;

  void members(this auto& self, auto& visit) { visit(self.name, self.fields); }
};

/// Refuses a name that is in use or is not an identifier, and a default that breaks its own rules.
/// `Scene::component_type` then gives the type's schema and entities.
[[nodiscard]] Result<> declare_component(Scene& scene, const ComponentDeclaration& declaration);

/// Of any component with a schema.
[[nodiscard]] Result<FieldValue> read_field(const Scene& scene, Entity entity,
                                            std::string_view component, std::string_view field);

/// Of any component with a schema, which is added if the entity lacks it. As with `Scene::add`,
/// systems see the entity leave and enter. An error changes nothing.
[[nodiscard]] Result<> write_field(Scene& scene, Entity entity, std::string_view component,
                                   std::string_view field, const FieldValue& value);

/// Does nothing if the entity has no such component.
void remove_component(Scene& scene, Entity entity, std::string_view component);

}  // namespace sprawl
