// Collects a frame's text and panels as an overlay for the renderer.
#pragma once

#include <memory>
#include <string_view>

#include "core/error.hpp"
#include "render/overlay.hpp"

namespace sprawl {

class Fonts;

enum class Typeface { regular, bold, monospaced };

struct TextStyle {
  int size = 16;  ///< Pixels to the em.
  Typeface typeface = Typeface::regular;
  Colour colour;
  /// The point of the line's box that is put at the position: (0, 0) is its top left, and (1, 1)
  /// its bottom right.
  Vec2 anchor{};
  bool shadow = true;  ///< Keeps it readable over a bright picture.
};

/// Positions are pixels from the top left.
class Canvas {
 public:
  [[nodiscard]] static Result<Canvas> create();

  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  /// Call it before drawing each frame's contents.
  void clear();
  void panel(Vec2 corner, Vec2 size, Colour colour);
  /// One line of UTF-8. Returns the size of its box.
  Vec2 text(Vec2 position, std::string_view line, const TextStyle& style = {});
  [[nodiscard]] Vec2 measure(std::string_view line, const TextStyle& style = {});

  [[nodiscard]] const Overlay& overlay() const { return overlay_; }

 private:
  explicit Canvas(std::unique_ptr<Fonts> fonts);

  std::unique_ptr<Fonts> fonts_;
  Overlay overlay_;
};

}  // namespace sprawl
