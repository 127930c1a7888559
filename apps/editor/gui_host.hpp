// Runs Dear ImGui on the engine's own input and overlay. A process has one at a time.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "platform/window.hpp"
#include "render/overlay.hpp"

struct ImGuiContext;
struct ImTextureData;

namespace sprawl {

class GuiHost {
 public:
  /// `window` may be null, and must outlive it.
  explicit GuiHost(Window* window);
  GuiHost(const GuiHost&) = delete;
  GuiHost& operator=(const GuiHost&) = delete;
  ~GuiHost();

  [[nodiscard]] static GuiHost& current();
  /// ImGui's number for a key.
  [[nodiscard]] static int code_of(Key key);

  /// `size` is in pixels, of which `scale` make one of the interface's points.
  void begin_frame(const InputState& input, IVec2 size, float scale, float seconds);
  /// It lasts until the next call.
  [[nodiscard]] const Overlay& end_frame();
  /// The id by which this frame may draw it.
  [[nodiscard]] std::uint64_t lend(std::shared_ptr<const Bitmap> bitmap);

 private:
  void refresh(ImTextureData& texture);

  Window* window_;
  ImGuiContext* context_;
  std::string clipboard_;
  std::deque<InputStep> waiting_;
  std::map<const ImTextureData*, std::shared_ptr<const Bitmap>> atlases_;
  std::map<std::uint64_t, std::shared_ptr<const Bitmap>> lent_;
  Overlay overlay_;
};

}  // namespace sprawl
