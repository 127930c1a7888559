// Draws the sea, lakes and rivers into the colour pass, over all that is opaque. The triangles are
// flat, and the shader finds where each pixel's ray meets the waves.
#include "effects/waves.hpp"
#include "render/drawn_world.hpp"
#include "render/pass.hpp"
#include "render/surroundings.hpp"

namespace sprawl {
namespace {

constexpr int window_side = 16;  ///< Patches of each level, round the eye.
constexpr std::uint32_t no_slot = 0xFFFF;

/// The twin of `Water` in shaders/waves.glsl.
struct WaterUniforms {
  /// Radians for each metre along X and Z, the phase under the eye, and the metres of a crest.
  std::array<Vec4, wave_trains.size()> trains{};
  float highest_crest = 0.0F;  ///< Metres.
  float wave_distance = 0.0F;
  std::uint32_t sees_scene = 0;
  /// Of the terrain's patches, by level, then by row and column modulo the window's side.
  std::array<std::uint32_t, (top_terrain_level + 1) * window_side * window_side> slots{};
};

void set_waves(WaterUniforms& block, const DVec2& below_eye, double seconds) {
  constexpr double turn = 2.0 * std::numbers::pi;
  for (std::size_t index = 0; index < wave_trains.size(); ++index) {
    const WaveTrain& train = wave_trains[index];
    const DVec2 number = DVec2(train.east, train.south) / wave_period;
    const double turns = glm::dot(number, below_eye) - train.beats * seconds / wave_period;
    block.trains[index] = Vec4(number * turn, glm::fract(turns) * turn, train.height);
    block.highest_crest += train.height;
  }
}

void set_slots(WaterUniforms& block, const TerrainTree& tree, const DVec2& below_eye) {
  const IVec2 cell(glm::floor(below_eye / double{terrain_spacing}));
  for (int index = 0; index < std::ssize(block.slots); ++index) {
    PatchKey key = PatchKey::holding(cell, index / (window_side * window_side));
    key.x += ((index - key.x + window_side / 2) & (window_side - 1)) - window_side / 2;
    key.z +=
        ((index / window_side - key.z + window_side / 2) & (window_side - 1)) - window_side / 2;
    block.slots[index] = tree.slot_of(key).value_or(no_slot);
  }
}

/// The corners of the triangles in view, relative to the eye.
struct SeenWater {
  std::vector<Vec3> near;  ///< Of the sheets on which waves have their shape.
  std::vector<Vec3> far;

  void add(const WaterSheet& sheet, const Views& views, float wave_distance) {
    constexpr float margin = 1.0F;  // Metres, for the waves.
    const DVec3 offset = at_height(sheet.square.min, 0.0) - views.eye();
    if ((views.seeing({sheet.bounds.min - margin, sheet.bounds.max + margin}, offset) & 1U) == 0) {
      return;
    }
    const DVec2 below_eye = from_above(views.eye());
    const double above = sheet.bounds.nearest(-offset).y + offset.y;
    const double distance =
        glm::length(at_height(sheet.square.nearest(below_eye) - below_eye, above));
    for (const Vec3& corner : sheet.corners) {
      (distance < wave_distance ? near : far).emplace_back(offset + DVec3(corner));
    }
  }
};

WaterSheet open_sea(Tile tile) {
  constexpr float side = tile_size;
  return {tile.area(),
          {Vec3(0.0F), Vec3(side, 0.0F, side)},
          {{0, 0, 0}, {0, 0, side}, {side, 0, side}, {0, 0, 0}, {side, 0, side}, {side, 0, 0}}};
}

gpu::Pipeline make_water_pipeline(const PassSetup& setup, std::string_view shader) {
  return setup.colour_pipeline(
      {.vertex_shader = "water.vert",
       .fragment_shader = shader,
       .streams = {{sizeof(Vec3), VK_VERTEX_INPUT_RATE_VERTEX, {{VK_FORMAT_R32G32B32_SFLOAT, 0}}}},
       .depth = gpu::DepthMode::solid,
       .blend = true,
       .premultiplied = true});
}

void copy_image(gpu::Recording& recording, gpu::Image& source, gpu::Image& target) {
  source.use_as(recording.commands(), gpu::Use::copy_source);
  target.use_as(recording.commands(), gpu::Use::copy_target);
  const glm::uvec2 size(source.size());
  const VkImageCopy region{.srcSubresource = {source.aspect(), 0, 0, 1},
                           .dstSubresource = {source.aspect(), 0, 0, 1},
                           .extent = {size.x, size.y, 1}};
  vkCmdCopyImage(recording.commands(), source.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                 target.handle(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
  target.use_as(recording.commands(), gpu::Use::sampled);
}

class WaterPass final : public Pass {
 public:
  explicit WaterPass(const PassSetup& setup)
      : Pass({"water", {"terrain", "layers", "sky", "noise", "cascades"}, {}}),
        device_(setup.device),
        bindings_(setup.bindings),
        settings_(setup.settings.water),
        horizon_(setup.settings.stream.horizon),
        near_(make_water_pipeline(setup, "water_near.frag")),
        far_(make_water_pipeline(setup, "water_far.frag")) {}

  void attach(const std::shared_ptr<const CookedWorld>& world) override {
    tiles_ = world ? world->info().tiles : TileRange();
  }

  void resize(IVec2 size) override {
    if (settings_.reflects_scene) {
      constexpr VkImageUsageFlags usage = gpu::ImageSettings().usage;
      scene_colour_ = gpu::Image(device_, {size, radiance_format, usage});
      scene_depth_ = gpu::Image(
          device_, {size, depth_format, usage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
    }
  }

  void prepare(FrameState& state) override {
    seen_ = {};
    if (state.contents.world != nullptr && !state.contents.hidden.has(Kind::building)) {
      pick(state.contents.world->pieces(), state.views);
    }
    const std::size_t triangles = (seen_.near.size() + seen_.far.size()) / 3;
    state.statistics.triangles += triangles;
    state.statistics.counts.push_back({"water_triangles", triangles});
    if (triangles == 0) {
      return;
    }
    WaterUniforms block{.wave_distance = settings_.wave_distance,
                        .sees_scene = settings_.reflects_scene ? 1U : 0U};
    set_waves(block, from_above(state.views.eye()), state.frame.seconds);
    set_slots(block, state.contents.world->terrain().tree(), from_above(state.views.eye()));
    state.slots.put(4, state.recording.scratch_with(std::span(&block, 1)));
    if (settings_.reflects_scene) {
      state.slots.put("scene colour", 36, scene_colour_, gpu::Sampling::linear);
      state.slots.put("scene depth", 37, scene_depth_, gpu::Sampling::nearest);
    }
  }

  void draw(FrameState& state, Stage stage, int /*view*/) override {
    if (stage != Stage::blended || (seen_.near.empty() && seen_.far.empty())) {
      return;
    }
    if (settings_.reflects_scene) {
      copy_scene(state.recording, state.targets);
    }
    draw_sheets(state.recording, seen_.far, far_, false);
    draw_sheets(state.recording, seen_.near, near_, true);
  }

 private:
  void pick(const WorldPieces& pieces, const Views& views) {
    const DVec2 below_eye = from_above(views.eye());
    const TileRange tiles = TileRange::touching(Rect{below_eye, below_eye}.grown(horizon_));
    for (int index = 0; index < tiles.count(); ++index) {
      const Tile tile = tiles.at(index);
      if (glm::distance(tile.area().nearest(below_eye), below_eye) > horizon_) {
        continue;
      }
      const std::span<const WaterSheet> sheets = pieces.water_of(nearest_tile(tiles_, tile));
      const auto is_sea = [](const WaterSheet& sheet) { return sheet.bounds.min.y < sea_depth; };
      if (tiles_.contains(tile)) {
        for (const WaterSheet& sheet : sheets) {
          seen_.add(sheet, views, settings_.wave_distance);
        }
      } else if (std::ranges::any_of(sheets, is_sea)) {
        seen_.add(open_sea(tile), views, settings_.wave_distance);
      }
    }
  }

  /// Interrupts the colour pass, which keeps its samples for this.
  void copy_scene(gpu::Recording& recording, Targets& targets) {
    recording.end_rendering();
    copy_image(recording, targets.radiance, scene_colour_);
    copy_image(recording, targets.depth, scene_depth_);
    gpu::RenderTargets resumed =
        targets.multisampled ? gpu::RenderTargets{&targets.radiance_samples, &targets.depth_samples,
                                                  &targets.radiance, &targets.depth}
                             : gpu::RenderTargets{&targets.radiance, &targets.depth};
    resumed.keep_colour = true;
    resumed.keep_depth = true;
    recording.begin_rendering(resumed);
  }

  void draw_sheets(gpu::Recording& recording, const std::vector<Vec3>& corners,
                   const gpu::Pipeline& pipeline, bool shaped) const {
    if (corners.empty()) {
      return;
    }
    const gpu::Scratch scratch = recording.scratch_with(corners);
    recording.bind(pipeline);
    recording.bind_vertices(0, scratch.buffer, scratch.offset);
    bindings_.push(recording, shaped ? 1.0F : 0.0F);
    recording.draw(corners.size());
  }

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  WaterSettings settings_;
  float horizon_;
  gpu::Pipeline near_;
  gpu::Pipeline far_;
  TileRange tiles_;
  gpu::Image scene_colour_;  ///< Copies of all that is opaque, which the water mirrors and covers.
  gpu::Image scene_depth_;
  SeenWater seen_;
};

}  // namespace

std::unique_ptr<Pass> make_water_pass(const PassSetup& setup) {
  return std::make_unique<WaterPass>(setup);
}

}  // namespace sprawl
