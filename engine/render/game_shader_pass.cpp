// Draws the entities that have one of a game's shaders, as a guest of the colour pass. The cull
// pass leaves them out of the camera's view, and still draws their shadows.
#include <algorithm>

#include "render/cull_pass.hpp"
#include "render/game_shaders.hpp"
#include "render/scene_instances.hpp"

namespace sprawl {
namespace {

/// What an instance has besides its `Instance`. Twin of the last inputs of game_material.vert.
struct Extras {
  Vec3 world{};
  Vec3 values{};
  Colour colour;
};

struct Draw {
  std::shared_ptr<const GameShader> shader;
  float distance = 0.0F;
  Instance instance;
  Extras extras;
  VkDrawIndexedIndirectCommand command{};
};

/// Nothing if the camera cannot see it. The level is picked as shaders/cull.comp picks it.
std::optional<Draw> draw_of(const FrameState& state, const ShadedEntity& shaded, float lod_scale) {
  const std::optional<SceneInstances::Placed> placed = state.contents.entities.find(shaded.entity);
  if (!placed) {
    return std::nullopt;
  }
  Draw draw{shaded.shader, 0.0F, placed->instance, {{}, shaded.values, shaded.colour}};
  Pose& pose = draw.instance.pose;
  draw.extras.world = at_height(placed->sector.corner(), 0.0) + DVec3(pose.position);
  pose.position += state.views.offset_of(placed->sector.corner());
  const ArtMesh& mesh = *placed->mesh;
  const Box bounds = placed_bounds(mesh.bounds, pose);
  const float gap = glm::length(glm::max(glm::max(bounds.min, -bounds.max), 0.0F)) / lod_scale;
  const auto level = std::ranges::find_if(
      mesh.levels, [&](const MeshLevel& each) { return gap / pose.scale <= each.farthest; });
  if (level == mesh.levels.end() || (state.views.seeing(bounds, {}) & camera_only) == 0) {
    return std::nullopt;
  }
  draw.distance = glm::length(bounds.centre());
  draw.command = {level->index_count, 1, mesh.indices.first() + level->first_index,
                  static_cast<std::int32_t>(mesh.vertices.first())};
  return draw;
}

/// What is opaque goes by shader, and what blends from far to near.
bool comes_before(const Draw& first, const Draw& second) {
  const auto key = [](const Draw& draw) {
    return std::pair(draw.shader->blends ? -draw.distance : 0.0F, draw.shader.get());
  };
  return key(first) < key(second);
}

class GameShaderPass final : public Pass {
 public:
  explicit GameShaderPass(const PassSetup& setup)
      : Pass({"game shaders", {"cascades", "smoke map"}, {}}), setup_(setup) {}

  void prepare(FrameState& state) override {
    draws_.clear();
    forget_unused();
    if (state.frame.shaders == nullptr) {
      return;
    }
    const float lod_scale = setup_.settings.lod_scale * state.detail * state.frame.camera.zoom();
    for (const ShadedEntity& shaded : state.frame.shaders->entities()) {
      if (std::optional<Draw> draw = draw_of(state, shaded, lod_scale)) {
        state.statistics.triangles += draw->command.indexCount / 3;
        draws_.push_back(std::move(*draw));
      }
    }
    std::ranges::stable_sort(draws_, comes_before);
  }

  void draw(FrameState& state, Stage stage, int view) override {
    if (stage == Stage::shadow) {
      return;
    }
    for (auto first = draws_.begin(); first != draws_.end();) {
      const auto last = std::find_if(
          first, draws_.end(), [&](const Draw& draw) { return draw.shader != first->shader; });
      if (first->shader->blends == (stage == Stage::blended)) {
        setup_.bindings.push(state.recording, state.culled->constants(view));
        draw_run(state.recording, {first, last});
      }
      first = last;
    }
  }

 private:
  /// All have one shader, and take one call.
  void draw_run(gpu::Recording& recording, std::span<const Draw> run) {
    std::vector<Instance> instances;
    std::vector<Extras> extras;
    std::vector<VkDrawIndexedIndirectCommand> commands;
    for (const Draw& draw : run) {
      commands.emplace_back(draw.command).firstInstance = instances.size();
      instances.push_back(draw.instance);
      extras.push_back(draw.extras);
    }
    recording.bind(pipeline_of(run.front().shader));
    setup_.meshes.bind(recording);
    std::uint32_t stream = 0;
    for (const gpu::Scratch& part :
         {recording.scratch_with(instances), recording.scratch_with(extras)}) {
      recording.bind_vertices(++stream, part.buffer, part.offset);
    }
    recording.draw_list(commands);
  }

  const gpu::Pipeline& pipeline_of(const std::shared_ptr<const GameShader>& shader) {
    gpu::Pipeline& pipeline = pipelines_[shader];
    if (*pipeline == nullptr) {
      std::vector<gpu::VertexStream> streams = CullPass::vertex_streams();
      streams.push_back({sizeof(Extras),
                         VK_VERTEX_INPUT_RATE_INSTANCE,
                         {{VK_FORMAT_R32G32B32_SFLOAT, offsetof(Extras, world)},
                          {VK_FORMAT_R32G32B32_SFLOAT, offsetof(Extras, values)},
                          {VK_FORMAT_R8G8B8A8_UNORM, offsetof(Extras, colour)}}});
      pipeline = setup_.colour_pipeline(
          {.vertex_shader = "game_material.vert",
           .fragment_shader = "game_material.frag",
           .streams = std::move(streams),
           .depth = shader->blends ? gpu::DepthMode::background : gpu::DepthMode::solid,
           .cull = static_cast<VkCullModeFlags>(shader->two_sided ? VK_CULL_MODE_NONE
                                                                  : VK_CULL_MODE_BACK_BIT),
           .blend = shader->blends,
           .fragment_code = shader->code});
    }
    return pipeline;
  }

  /// Drops the pipelines of shaders that an edit has replaced.
  void forget_unused() {
    const auto unused = [](const auto& made) { return made.first.use_count() == 1; };
    if (std::ranges::any_of(pipelines_, unused)) {
      setup_.device.wait_until_idle();
      std::erase_if(pipelines_, unused);
    }
  }

  PassSetup setup_;
  std::vector<Draw> draws_;
  std::map<std::shared_ptr<const GameShader>, gpu::Pipeline> pipelines_;
};

}  // namespace

std::unique_ptr<Pass> make_game_shader_pass(const PassSetup& setup) {
  return std::make_unique<GameShaderPass>(setup);
}

}  // namespace sprawl
