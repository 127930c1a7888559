// Tells every shader where the tunnels round the eye are. See shaders/tunnels.glsl.
#include <algorithm>
#include <map>

#include "render/pass.hpp"
#include "world/cooked_world.hpp"
#include "world/tunnel_tile.hpp"

namespace sprawl {
namespace {

// Twins of those in shaders/tunnels.glsl.
constexpr std::uint32_t binding = 9;
constexpr int squares = 160;    ///< Along a side of the map.
constexpr float square = 6.0F;  ///< Metres.
constexpr int spans_a_square = 4;

constexpr double stray = 48.0;  ///< Metres that the eye may move before the map is made again.
constexpr float map_side = squares * square;

struct TunnelBlock {
  VkDeviceAddress squares = 0;
  VkDeviceAddress spans = 0;
  Vec3 corner{};  ///< Of the map, from the eye.
  std::uint32_t count = 0;
};

/// One more than the index of each of the nearest spans, the nearest first; then zeros.
using Square = std::array<std::uint16_t, spans_a_square>;

float distance_from_above(const TunnelSpan& span, const Vec2& point) {
  const Vec2 start = from_above(span.start);
  const Vec2 step = from_above(span.end) - start;
  const float share = glm::dot(point - start, step) / std::max(glm::dot(step, step), 1e-6F);
  return glm::distance(point, start + step * std::clamp(share, 0.0F, 1.0F));
}

std::vector<Square> map_spans(std::span<const TunnelSpan> spans) {
  std::vector<Square> map(std::size_t{squares} * squares);
  for (std::size_t index = 0; index < spans.size(); ++index) {
    const TunnelSpan& span = spans[index];
    const float reach = span.half_width + 0.71F * square;
    const IVec2 first((from_above(glm::min(span.start, span.end)) - reach) / square);
    const IVec2 last((from_above(glm::max(span.start, span.end)) + reach) / square);
    for (int row = std::max(first.y, 0); row <= std::min(last.y, squares - 1); ++row) {
      for (int column = std::max(first.x, 0); column <= std::min(last.x, squares - 1); ++column) {
        const Vec2 middle = (Vec2(column, row) + 0.5F) * square;
        const float distance = distance_from_above(span, middle);
        Square& listed = map[row * squares + column];
        auto* const place = std::ranges::find_if(listed, [&](std::uint16_t other) {
          return other == 0 || distance_from_above(spans[other - 1], middle) > distance;
        });
        if (distance < reach && place != listed.end()) {
          std::shift_right(place, listed.end(), 1);
          *place = static_cast<std::uint16_t>(index + 1);
        }
      }
    }
  }
  return map;
}

class TunnelPass final : public Pass {
 public:
  TunnelPass() : Pass({"tunnels", {}, {"tunnels"}}) {}

  void attach(const std::shared_ptr<const CookedWorld>& world) override {
    world_ = world;
    tiles_.clear();
    spans_.clear();
    middle_.reset();
  }

  Result<> load(gpu::Recording& /*recording*/, const FrameContents& /*contents*/, const DVec3& eye,
                bool /*wait*/) override {
    if (world_ == nullptr || (middle_ && glm::distance(*middle_, from_above(eye)) < stray)) {
      return {};
    }
    middle_ = glm::round(from_above(eye) / double{square}) * double{square};
    const Rect area = Rect{*middle_, *middle_}.grown(map_side / 2.0);
    std::erase_if(tiles_, [&](const auto& kept) { return !kept.first.area().overlaps(area); });
    spans_.clear();
    const TileRange range = TileRange::touching(area);
    for (int index = 0; index < range.count(); ++index) {
      if (world_->info().tiles.contains(range.at(index))) {
        SPRAWL_TRY(gather(range.at(index), area));
      }
    }
    map_ = spans_.empty() ? std::vector<Square>() : map_spans(spans_);
    return {};
  }

  void prepare(FrameState& state) override {
    if (spans_.empty()) {
      return;
    }
    gpu::Recording& recording = state.recording;
    const TunnelBlock block{recording.scratch_with(map_).address,
                            recording.scratch_with(spans_).address,
                            state.views.offset_of(*middle_ - map_side / 2.0),
                            static_cast<std::uint32_t>(spans_.size())};
    state.slots.put(binding, recording.scratch_with(std::array{block}));
  }

 private:
  /// Adds the tile's spans in `area`, relative to the corner of that.
  Result<> gather(Tile tile, const Rect& area) {
    if (!tiles_.contains(tile)) {
      Result<TunnelTile> read = world_->tile_piece<TunnelTile>(tile, tunnels_piece);
      SPRAWL_TRY(read);
      tiles_.emplace(tile, std::move(*read));
    }
    const Vec3 shift(at_height(tile.corner() - area.min, 0.0));
    for (const TunnelSpan& span : tiles_[tile].spans) {
      if (area.contains(tile.corner() + DVec2(from_above(span.start))) &&
          spans_.size() < std::numeric_limits<std::uint16_t>::max()) {
        spans_.push_back({span.start + shift, span.end + shift, span.depths, span.half_width});
      }
    }
    return {};
  }

  std::shared_ptr<const CookedWorld> world_;
  std::map<Tile, TunnelTile> tiles_;
  std::optional<DVec2> middle_;  ///< Of the map.
  std::vector<TunnelSpan> spans_;
  std::vector<Square> map_;
};

}  // namespace

std::unique_ptr<Pass> make_tunnel_pass(const PassSetup& /*setup*/) {
  return std::make_unique<TunnelPass>();
}

}  // namespace sprawl
