// The class `_sprawl.Game`, whose methods are bound in several files.
#pragma once

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "script/binding.hpp"
#include "script/scripted_game.hpp"

namespace sprawl {

using GameClass = nb::class_<ScriptedGame>;

void bind_characters(GameClass& game);
void bind_entities(GameClass& game);
void bind_components(nb::module_& module, GameClass& game);
void bind_world(GameClass& game);
void bind_combat(GameClass& game);
void bind_navigation(GameClass& game);

/// In the order of `FieldType`, as XML has them.
inline constexpr std::array<std::string_view, 11> field_type_names{
    "flag", "integer", "number", "vector", "rotation", "colour",
    "list", "text",    "choice", "id",     "entity"};

/// From text, one number or a tuple of numbers.
[[nodiscard]] FieldValue field_value(nb::handle value);

/// As `take`, but for a value that was refused.
template <class Value>
Value accept(Result<Value> result) {
  return take<std::invalid_argument>(std::move(result));
}

[[nodiscard]] inline Quat quat_from(const Vec4& parts) {
  return glm::normalize(Quat::wxyz(parts.w, parts.x, parts.y, parts.z));
}
[[nodiscard]] inline Vec4 parts_of(const Quat& rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

}  // namespace sprawl
