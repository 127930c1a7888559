// A game's own material shaders, and the entities that they draw. See docs/shaders.md.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "effects/material_shader.hpp"
#include "render/shader_compiler.hpp"
#include "scene/entity.hpp"

namespace sprawl {

struct ShadedEntity {
  Entity entity = no_entity;
  std::shared_ptr<const GameShader> shader;
  Colour colour;
  Vec3 values{};
};

class GameShaders {
 public:
  /// Each of the `folders` may have `shaders/NAME.glsl`, and a later one wins.
  explicit GameShaders(std::vector<Path> folders) : folders_(std::move(folders)) {}

  /// Compiles the files that are new or edited, and returns whether there were any. A broken one is
  /// an error, once, and its last good version stays.
  [[nodiscard]] Result<bool> refresh();

  /// Finds the entities. One whose shader is missing or broken keeps its usual look, and is an
  /// error.
  [[nodiscard]] Result<> take(const Scene& scene);
  [[nodiscard]] std::span<const ShadedEntity> entities() const { return entities_; }

 private:
  struct Version {
    std::uint64_t revision = 0;
    Result<> outcome;
    std::shared_ptr<const GameShader> shader;
  };

  [[nodiscard]] Result<std::shared_ptr<const GameShader>> find(const std::string& name) const;

  std::vector<Path> folders_;
  std::map<std::string, Version> versions_;
  std::vector<ShadedEntity> entities_;
};

}  // namespace sprawl
