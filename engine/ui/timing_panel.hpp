// Shows where a frame's time goes: frames, systems and passes.
#pragma once

#include <map>
#include <span>

#include "render/renderer.hpp"
#include "ui/canvas.hpp"

namespace sprawl {

class TimingPanel {
 public:
  /// Call it once a frame. Figures are smoothed over frames, so that they can be read.
  void draw(Canvas& canvas, float frame_milliseconds, std::span<const Timing> systems,
            const RenderStatistics& rendering);

 private:
  float smoothed(const std::string& name, float milliseconds);

  std::map<std::string, float> averages_;
};

}  // namespace sprawl
