// For each square of ground round the eye, the four nearest lamps. Shading looks them up, so its
// cost does not grow with the number of lamps.
#pragma once

#include "render/world_pieces.hpp"

namespace sprawl {

class LampMap {
 public:
  explicit LampMap(const gpu::Device& device);

  /// Makes the map anew if the eye has strayed or the pieces have changed. `pieces` is null when
  /// there is nothing to light.
  void update(gpu::Recording& recording, const WorldPieces* pieces, const DVec3& eye);

  /// Makes the next update a first one, for the pieces of another world.
  void forget() { pieces_version_.reset(); }

  /// A square has four texels side by side. Each holds a lamp's place, relative to the square's
  /// north-west corner, then 1 if there is one.
  [[nodiscard]] gpu::Image& image() { return image_; }
  /// The first square's corner, in world metres.
  [[nodiscard]] const DVec3& corner() const { return corner_; }

 private:
  gpu::Image image_;
  DVec3 corner_{};
  std::optional<std::uint64_t> pieces_version_;
};

}  // namespace sprawl
