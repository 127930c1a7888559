// Brings what the shaders of trees need, and draws the far ones as impostors, in one call a view.
#include "combat/stumps.hpp"
#include "core/log.hpp"
#include "render/far_trees.hpp"
#include "render/tree_pictures.hpp"
#include "scene/scene.hpp"
#include "world/cooked_world.hpp"

namespace sprawl {
namespace {

/// How many times as far as the meshes every tree of a wood is drawn.
constexpr float full_wood_reach = 5.0F;
/// A lens that magnifies more than this shows no more of a far wood.
constexpr float most_zoom = 1.5F;

// Twins of those in shaders/trees.glsl.
struct TreeKind {
  TreeOutline outline;
  Tree tree;
};

struct TreeBlock {
  VkDeviceAddress springs = 0;
  TreeDistances distances;
  float pixels_per_radian = 0.0F;
  std::uint32_t samples = 1;
  std::array<TreeKind, most_tree_kinds> kinds{};
};

/// Twin of the push constants in shaders/impostor.vert.
struct ImpostorConstants {
  std::int32_t view = 0;
  std::int32_t padding = 0;
  VkDeviceAddress runs = 0;
};

class TreePass final : public Pass {
 public:
  explicit TreePass(const PassSetup& setup)
      : Pass({"trees", {"batches"}, {"leaves", "impostors"}}), setup_(setup), pictures_(setup) {}

  void attach(const std::shared_ptr<const CookedWorld>& world) override {
    streamer_.reset();
    trees_.reset();
    sitters_.clear();
    block_ = {};
    if (world && setup_.settings.vegetation.impostor_distance > 0.0F) {
      trees_.emplace(setup_.device, world, list_kinds(*world), distances_at(1.0F, most_zoom));
      streamer_.emplace(*trees_);
    }
    pictures_.make_room(sitters_.size());
  }

  void take_changes(Scene& scene, float /*tick_fraction*/) override {
    if (trees_ && scene.has_resource<Stumps>()) {
      trees_->set_gone(scene.resource<Stumps>().gone());
    }
  }

  Result<> load(gpu::Recording& recording, const FrameContents& /*contents*/, const DVec3& eye,
                bool wait) override {
    if (!trees_) {
      return {};
    }
    const Result<> streamed =
        streamer_->update(recording, eye, setup_.settings.stream.frame_upload, wait);
    trees_->upload(recording);
    ask_for_meshes();
    return streamed;
  }

  [[nodiscard]] bool settled() const override { return !streamer_ || streamer_->settled(); }

  void prepare(FrameState& state) override {
    const Views& views = state.views;
    const float size = take_sitters();
    block_.springs = state.recording.scratch_with(state.contents.art.springs().table()).address;
    block_.distances = trees_ ? distances_at(state.detail, views.camera().zoom()) : TreeDistances();
    block_.pixels_per_radian =
        static_cast<float>(state.targets.radiance.size().y) / (2.0F * views.half_extent().y);
    block_.samples = setup_.samples;
    state.slots.put(7, state.recording.scratch_with(std::span(&block_, 1)));
    pictures_.put(state.slots);
    const bool shown = trees_ && !state.contents.hidden.has(Kind::object);
    runs_ = shown ? trees_->pick(views, block_.distances, size) : FarTrees::Runs();
    if (trees_) {
      state.statistics.counts.push_back({"impostors", trees_in(0)});
    }
  }

  bool record(FrameState& state) override {
    const bool leafy = !state.batches.meshes[std::to_underlying(DrawGroup::leafy)].empty();
    const bool painted = (leafy && pictures_.paint_leaves(state.recording)) || !sitting_.empty();
    for (const std::uint32_t kind : std::exchange(sitting_, {})) {
      pictures_.paint_impostors(state.recording, sitters_[kind], kind);
    }
    return painted;
  }

  void draw(FrameState& state, Stage stage, int view) override {
    if (stage == Stage::blended || runs_[view].empty()) {
      return;
    }
    gpu::Recording& recording = state.recording;
    recording.bind(pipeline_for(stage));
    const gpu::Scratch indices = recording.scratch_with(card_indices());
    vkCmdBindIndexBuffer(recording.commands(), indices.buffer, indices.offset,
                         VK_INDEX_TYPE_UINT16);
    setup_.bindings.push(recording,
                         ImpostorConstants{view, 0, recording.scratch_with(runs_[view]).address});
    recording.draw_indexed(6 * FarTrees::most_in_a_run, runs_[view].size());
    state.statistics.triangles += 2 * trees_in(view);
  }

 private:
  static std::vector<std::uint16_t> card_indices() {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t card = 0; card < FarTrees::most_in_a_run; ++card) {
      for (const std::uint32_t corner : {0, 1, 3, 0, 3, 2}) {
        indices.push_back(4 * card + corner);
      }
    }
    return indices;
  }

  [[nodiscard]] std::uint32_t trees_in(int view) const {
    std::uint32_t count = 0;
    for (const FarTrees::Run& run : runs_[view]) {
      count += run.count;
    }
    return count;
  }

  /// Meshes come with their sectors, so impostors must have taken over where those end.
  [[nodiscard]] TreeDistances distances_at(float detail, float zoom) const {
    const QualitySettings& settings = setup_.settings;
    const float mesh = std::max(settings.vegetation.tree_distance, 1.0F) * detail;
    const float last = std::min(settings.vegetation.impostor_distance, settings.stream.horizon);
    const float taken_over = std::min(mesh * zoom, settings.stream.look_distance * detail);
    return {taken_over,
            std::max(full_wood_reach * mesh * std::min(zoom, most_zoom), 1.2F * taken_over), last};
  }

  [[nodiscard]] std::vector<std::uint64_t> list_kinds(const CookedWorld& world) {
    std::vector<std::uint64_t> kinds;
    for (const std::string& name : world.manifest().prefabs) {
      const std::span<const PrefabPart> parts = setup_.art.parts(hash_text(name));
      const std::optional<Tree> tree = parts.empty() ? std::nullopt : parts[0].tree;
      if (tree && kinds.size() == most_tree_kinds) {
        log_warning("the tree '{}' has no impostor, since {} kinds have", name, most_tree_kinds);
      } else if (tree) {
        block_.kinds[kinds.size()].tree = *tree;
        kinds.push_back(hash_text(name));
        sitters_.push_back({parts});
      }
    }
    return kinds;
  }

  [[nodiscard]] bool is_unpainted(std::uint32_t kind) const {
    return (trees_->kinds_met() >> kind & 1U) != 0 && block_.kinds[kind].outline.radius == 0.0F;
  }

  /// A mesh that gets no id now is asked for again in the next frame.
  void ask_for_meshes() {
    for (std::uint32_t kind = 0; kind < sitters_.size(); ++kind) {
      auto& [parts, meshes] = sitters_[kind];
      if (!is_unpainted(kind)) {
        meshes.clear();
        continue;
      }
      for (const PrefabPart& part : parts.subspan(meshes.size())) {
        const Result<MeshHandle> mesh = setup_.art.mesh(part.mesh);
        if (!mesh) {
          break;
        }
        meshes.push_back(*mesh);
      }
    }
  }

  /// Picks the kinds to paint in this frame. Returns how far any kind reaches from its foot.
  float take_sitters() {
    float size = 0.0F;
    for (std::uint32_t kind = 0; kind < sitters_.size(); ++kind) {
      const TreeSitter& sitter = sitters_[kind];
      TreeOutline& outline = block_.kinds[kind].outline;
      if (is_unpainted(kind) && sitter.meshes.size() == sitter.parts.size() &&
          std::ranges::all_of(sitter.meshes, &ArtMesh::arrived)) {
        outline = sitter.outline();
        sitting_.push_back(kind);
      }
      size = std::max({size, outline.radius, std::abs(outline.middle) + outline.half_height});
    }
    return size;
  }

  [[nodiscard]] const gpu::Pipeline& pipeline_for(Stage stage) {
    if (stage == Stage::shadow && *shadow_ == nullptr) {
      shadow_ = gpu::make_pipeline(setup_.bindings, {.vertex_shader = "impostor.vert",
                                                     .fragment_shader = "impostor_shadow.frag",
                                                     .depth_format = shadow_format,
                                                     .depth = gpu::DepthMode::shadow});
    } else if (stage == Stage::opaque && *colour_ == nullptr) {
      colour_ = setup_.colour_pipeline({.vertex_shader = "impostor.vert",
                                        .fragment_shader = "impostor.frag",
                                        .depth = gpu::DepthMode::solid});
    }
    return stage == Stage::shadow ? shadow_ : colour_;
  }

  PassSetup setup_;
  TreePictures pictures_;
  std::vector<TreeSitter> sitters_;     ///< By kind.
  std::vector<std::uint32_t> sitting_;  ///< The kinds to paint in this frame.
  TreeBlock block_;
  std::optional<FarTrees> trees_;
  std::optional<Streamer<FarTrees>> streamer_;
  FarTrees::Runs runs_;
  gpu::Pipeline colour_;
  gpu::Pipeline shadow_;
};

}  // namespace

std::unique_ptr<Pass> make_tree_pass(const PassSetup& setup) {
  return std::make_unique<TreePass>(setup);
}

}  // namespace sprawl
