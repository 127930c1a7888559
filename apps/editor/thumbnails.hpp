// Draws small pictures of prefabs and models, on a renderer of its own. For one thread at a time.
#pragma once

#include "render/overlay.hpp"
#include "render/renderer.hpp"

namespace sprawl {

class Thumbnails {
 public:
  /// Fails for a prefab that draws nothing.
  [[nodiscard]] Result<Bitmap> draw(std::shared_ptr<const ArtSource> art,
                                    const std::string& prefab);

  [[nodiscard]] Result<Bitmap> draw_effect(std::shared_ptr<const ArtSource> art, const Path& file);

 private:
  [[nodiscard]] Result<Bitmap> capture(std::shared_ptr<const ArtSource> art, Scene& scene,
                                       const Frame& frame);

  std::unique_ptr<Renderer> renderer_;
};

}  // namespace sprawl
