// Reads and writes components through their schemas, for one entity or for many at once.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "script/scripted_game.hpp"

namespace sprawl {

using Assignment = std::pair<const Field*, FieldValue>;

[[nodiscard]] const Field& field_of(const ComponentType& type, std::string_view name);

/// Where the entity has the field. Throws if it lacks the component.
[[nodiscard]] void* component_of(const ComponentType& type, Entity entity);

/// Adds the component, or replaces it. Its other fields are the old one's if `keep` is set, and
/// otherwise the defaults. A field that refers to an entity takes a stable id, as text.
void assign(const ScriptedGame& game, Entity entity, const ComponentType& type,
            std::span<const Assignment> values, bool keep);

/// Changes one field of a component that the entity has, in the way that disturbs least.
void change(const ScriptedGame& game, Entity entity, const ComponentType& type,
            const Assignment& value);

/// The entities that have some components. A column holds a row of numbers for each. Its name is a
/// component and a field, or "" and "position" or "rotation".
class Rows {
 public:
  Rows(const ScriptedGame& game, const std::vector<std::string>& components);

  [[nodiscard]] std::span<const StableId> ids() const { return ids_; }
  /// Leaves alone the rows of entities that are gone, or have lost the component.
  void read(const ScriptedGame& game, std::string_view component, std::string_view field,
            std::span<double> column);
  /// Writes the rows that differ from `before`, and likewise skips some. The numbers must be in the
  /// field's range.
  void write(const ScriptedGame& game, std::string_view component, std::string_view field,
             std::span<const double> column, std::span<const double> before);

 private:
  /// Finds the entities again if the scene is another, and checks the column's size.
  void prepare(const ScriptedGame& game, std::size_t numbers, std::size_t width);
  void write_poses(const ScriptedGame& game, bool turns, std::span<const double> column,
                   std::span<const double> before);

  std::uint64_t generation_;
  std::vector<StableId> ids_;
  std::vector<Entity> entities_;
};

}  // namespace sprawl
