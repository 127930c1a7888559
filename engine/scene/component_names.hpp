// The engine's newer components have full names such as "sprawl.health". The short name stands for
// one unless a game has a component of that name, so a new one in the engine breaks no game.
#pragma once

#include <string_view>

namespace sprawl {

inline constexpr std::string_view engine_prefix = "sprawl.";

[[nodiscard]] inline std::string_view short_name(std::string_view component) {
  return component.starts_with(engine_prefix) ? component.substr(engine_prefix.size()) : component;
}

}  // namespace sprawl
