// Compiles a game's material shader, by setting it into shaders/game_material.frag.
#pragma once

#include <cstdint>
#include <vector>

#include "core/files.hpp"

namespace sprawl {

struct GameShader {
  std::vector<std::uint32_t> code;  ///< SPIR-V.
  bool blends = false;
  bool two_sided = false;
};

/// A mistake is reported with the file's path and line.
[[nodiscard]] Result<GameShader> compile_game_shader(const Path& file);

}  // namespace sprawl
