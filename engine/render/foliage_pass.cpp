// Scatters the plants of the foliage layers over the plots in view, and draws them as a guest.
#include "effects/foliage.hpp"
#include "physics/body_components.hpp"
#include "render/foliage_ground.hpp"
#include "render/pass.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::size_t plant_bytes = 48;           ///< Of `Plant` in shaders/foliage.glsl.
constexpr std::uint32_t most_places = 1'000'000;  ///< That are tried for plants in a frame.
constexpr std::uint32_t most_leaves_tried = 6'000'000;
constexpr std::size_t most_jobs = 65'535;
constexpr float farthest_reach = 2.0F;         ///< That a layer may have.
constexpr std::size_t frame_upload = 200'000;  ///< Bytes, after which no more sectors are taken.
constexpr int shadowed_cascades = 2;

/// A leaf has five corners, in two rows and a point.
constexpr std::array<std::uint16_t, 9> leaf_indices{0, 1, 2, 2, 1, 3, 2, 3, 4};

/// Level, and turned about Y. The twin of that in shaders/foliage_scatter.comp, as is the next.
struct ClearBox {
  Vec3 centre{};
  Vec3 half_size{};
  Vec2 right{1.0F, 0.0F};
};

/// One layer in one plot.
struct Job {
  VkDeviceAddress ground = 0;
  Vec3 corner{};  ///< The plot's, at sea level, from the eye.
  IVec2 plot{};   ///< In the world.
  std::uint32_t layer = 0;
  std::uint32_t places = 0;
  std::uint32_t first_box = 0;
  std::uint32_t box_count = 0;
  float distance = 0.0F;  ///< Metres.
};

/// The twin of the push constants in shaders/foliage.glsl.
struct FoliageConstants {
  VkDeviceAddress layers = 0;
  VkDeviceAddress plants = 0;
  VkDeviceAddress jobs = 0;
  VkDeviceAddress boxes = 0;
  VkDeviceAddress draws = 0;
  std::int32_t view = 0;
};

/// The twin of `Draws` there. The layers that cast shadows come first.
struct Draws {
  std::uint32_t triangles = 0;  ///< That the camera is given.
  std::uint32_t layers = 0;
  std::uint32_t casting_layers = 0;
  std::array<VkDrawIndexedIndirectCommand, most_foliage_layers> commands{};
};

/// Those of `clearing` components, and of entities that are buildings or roads.
std::vector<std::pair<DVec3, ClearBox>> clearings_of(const Scene& scene) {
  std::vector<std::pair<DVec3, ClearBox>> boxes;
  for (const auto [entity, clearing] :
       scene.registry().view<const Clearing>(entt::exclude<SwitchedOff>).each()) {
    const Pose& pose = scene.transforms().world(entity);
    const Vec2 right = from_above(pose.rotation * Vec3(1.0F, 0.0F, 0.0F));
    boxes.push_back({scene.world_position(entity),
                     {{}, clearing.size * (pose.scale / 2.0F), glm::normalize(right + 1e-6F)}});
  }
  for (const auto [entity, extent] : scene.registry().view<const BodyExtent>().each()) {
    if (extent.kind == Kind::building) {
      boxes.push_back(
          {scene.origin() + DVec3(scene.transforms().world(entity).apply(extent.centre)),
           {{}, extent.half_size}});
    }
  }
  return boxes;
}

class FoliagePass final : public Pass {
 public:
  explicit FoliagePass(const PassSetup& setup)
      : Pass({"foliage", {"wind"}, {"plants"}}),
        device_(setup.device),
        bindings_(setup.bindings),
        settings_(setup.settings.vegetation) {
    if (is_on()) {
      scatter_ = gpu::make_compute_pipeline(bindings_, "foliage_scatter.comp");
      colour_ = setup.colour_pipeline({.vertex_shader = "foliage.vert",
                                       .fragment_shader = "foliage.frag",
                                       .depth = gpu::DepthMode::solid});
      shadow_ = gpu::make_pipeline(bindings_, {.vertex_shader = "foliage.vert",
                                               .depth_format = shadow_format,
                                               .depth = gpu::DepthMode::shadow});
      draws_ = gpu::Buffer(device_, sizeof(Draws), gpu::Memory::device);
    }
  }

  void attach(const std::shared_ptr<const CookedWorld>& world) override {
    streamer_.reset();
    grounds_.reset();
    layers_.clear();
    if (world && is_on()) {
      streamer_.emplace(
          grounds_.emplace(device_, world, settings_.foliage_distance * farthest_reach));
    }
  }

  void take_changes(Scene& scene, float /*tick_fraction*/) override {
    layers_.clear();
    if (!grounds_ || !scene.has_resource<Foliage>()) {
      return;
    }
    for (FoliageLayer layer : scene.resource<Foliage>().layers()) {
      layer.density *= settings_.foliage_density;
      layer.reach *= settings_.foliage_distance;
      if (layer.density * layer.reach * layer.patches > 0.0F) {
        layers_.insert(layer.shadow != 0 ? layers_.begin() : layers_.end(), layer);
      }
    }
    clearings_ = clearings_of(scene);
  }

  Result<> load(gpu::Recording& recording, const FrameContents& /*contents*/, const DVec3& eye,
                bool wait) override {
    if (layers_.empty()) {
      return {};
    }
    Result<> loaded = streamer_->update(recording, eye, frame_upload, wait);
    grounds_->retire(recording);
    return loaded;
  }

  [[nodiscard]] bool settled() const override { return layers_.empty() || streamer_->settled(); }

  void prepare(FrameState& state) override {
    jobs_.clear();
    boxes_.clear();
    if (layers_.empty() || state.contents.hidden.has(Kind::object)) {
      return;
    }
    std::vector<FoliageLayer> layers = layers_;
    for (FoliageLayer& layer : layers) {
      layer.reach *= state.detail;
    }
    for (const auto& [sector, held] : grounds_->held()) {
      plan_sector(state.views, layers, sector, held);
    }
    if (!jobs_.empty()) {
      upload(state.recording, layers);
    }
  }

  bool record(FrameState& state) override {
    if (jobs_.empty()) {
      return false;
    }
    constexpr VkPipelineStageFlags2 compute = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
    constexpr VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
    constexpr VkPipelineStageFlags2 drawing = VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT |
                                              VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT |
                                              VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT;
    gpu::Recording& recording = state.recording;
    recording.barrier(transfer | drawing, compute);
    recording.bind(scatter_, VK_PIPELINE_BIND_POINT_COMPUTE);
    bindings_.push(recording, constants_);
    vkCmdDispatch(recording.commands(), jobs_.size(), 1, 1);
    recording.barrier(transfer | compute, transfer | drawing);
    const VkBufferCopy count{offsetof(Draws, triangles),
                             state.totals.size() - sizeof(std::uint32_t), sizeof(std::uint32_t)};
    vkCmdCopyBuffer(recording.commands(), draws_.handle(), state.totals.handle(), 1, &count);
    return true;
  }

  void draw(FrameState& state, Stage stage, int view) override {
    const bool casts = stage == Stage::shadow && view <= shadowed_cascades;
    if (jobs_.empty() || (casts ? layers_.front().shadow == 0 : stage != Stage::opaque)) {
      return;
    }
    gpu::Recording& recording = state.recording;
    recording.bind(casts ? shadow_ : colour_);
    constants_.view = view;
    bindings_.push(recording, constants_);
    vkCmdBindIndexBuffer(recording.commands(), indices_.handle(), 0, VK_INDEX_TYPE_UINT16);
    recording.draw_indirect(draws_, offsetof(Draws, commands),
                            casts ? offsetof(Draws, casting_layers) : offsetof(Draws, layers),
                            most_foliage_layers);
  }

 private:
  [[nodiscard]] bool is_on() const {
    return settings_.foliage_distance * settings_.foliage_density > 0.0F;
  }

  void plan_sector(const Views& views, std::span<const FoliageLayer> layers, Sector sector,
                   const FoliageGrounds::Held& held) {
    for (int index = 0; index < std::ssize(held.plots); ++index) {
      const FoliagePlot& plot = held.plots[index];
      const IVec2 place = IVec2(sector.x, sector.z) * plots_per_side +
                          IVec2(index % plots_per_side, index / plots_per_side);
      const Vec3 corner = views.offset_of(DVec2(place * plot_side));
      const Box box{corner + Vec3(0.0F, plot.lowest, 0.0F),
                    corner + Vec3(plot_side, plot.highest, plot_side)};
      const float distance = glm::length(box.nearest({}));
      if (plot.covers == 0 || distance > settings_.foliage_distance * farthest_reach ||
          (views.seeing(box.grown(plot_side / 2.0F), {}) & 1U) == 0) {
        continue;
      }
      const auto first_box = static_cast<std::uint32_t>(boxes_.size());
      list_boxes(views.eye(), box.centre());
      for (std::uint32_t number = 0; number < layers.size(); ++number) {
        const FoliageLayer& layer = layers[number];
        if ((layer.covers & plot.covers) != 0 && distance < layer.reach) {
          // The twin of `share_at` in shaders/foliage_scatter.comp.
          const float thinning = std::min(layer.reach * layer.detail / (distance + 1e-3F), 1.0F);
          const float places = layer.density * plot_side * plot_side * thinning * thinning;
          jobs_.push_back({held.ground.address(), corner, place, number,
                           static_cast<std::uint32_t>(std::ceil(places)), first_box,
                           static_cast<std::uint32_t>(boxes_.size() - first_box), distance});
        }
      }
    }
  }

  void list_boxes(const DVec3& eye, const Vec3& middle) {
    for (auto [centre, box] : clearings_) {
      box.centre = centre - eye;
      if (glm::length(from_above(box.centre - middle)) <
          glm::length(from_above(box.half_size)) + 1.2F * plot_side) {
        boxes_.push_back(box);
      }
    }
  }

  /// Drops the farthest jobs that are over the limits, and gives each layer room for the others.
  [[nodiscard]] Draws share_room(std::span<const FoliageLayer> layers) {
    std::ranges::stable_sort(jobs_, {}, &Job::distance);
    std::array<std::uint32_t, most_foliage_layers> rooms{};
    std::uint32_t leaves = 0;
    std::size_t kept = 0;
    for (places_ = 0; kept < std::min(jobs_.size(), most_jobs) && places_ < most_places &&
                      leaves < most_leaves_tried;
         ++kept) {
      const Job& job = jobs_[kept];
      rooms[job.layer] += job.places;
      places_ += job.places;
      leaves += job.places * layers[job.layer].leaves;
    }
    jobs_.resize(kept);
    Draws draws;
    std::uint32_t first = 0;
    for (const FoliageLayer& layer : layers) {
      draws.commands[draws.layers] = {
          .indexCount = layer.leaves * static_cast<std::uint32_t>(leaf_indices.size()),
          .firstInstance = std::exchange(first, first + rooms[draws.layers])};
      draws.casting_layers += layer.shadow;
      ++draws.layers;
    }
    return draws;
  }

  void upload(gpu::Recording& recording, std::span<const FoliageLayer> layers) {
    const Draws draws = share_room(layers);
    recording.upload(recording.scratch_with(std::span(&draws, 1)), draws_, 0);
    if (plants_.size() < places_ * plant_bytes) {
      recording.retire(std::exchange(
          plants_, gpu::Buffer(device_, places_ * plant_bytes * 3 / 2, gpu::Memory::device)));
    }
    if (indices_.size() == 0) {
      std::vector<std::uint16_t> indices(most_leaves * leaf_indices.size());
      for (std::size_t index = 0; index < indices.size(); ++index) {
        indices[index] =
            index / leaf_indices.size() * 5 + leaf_indices[index % leaf_indices.size()];
      }
      indices_ = gpu::Buffer(device_, std::span(indices).size_bytes(), gpu::Memory::device);
      recording.upload(recording.scratch_with(indices), indices_, 0);
    }
    constants_ = {recording.scratch_with(layers).address, plants_.address(),
                  recording.scratch_with(jobs_).address, recording.scratch_with(boxes_).address,
                  draws_.address()};
  }

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  VegetationSettings settings_;
  gpu::Pipeline scatter_;
  gpu::Pipeline colour_;
  gpu::Pipeline shadow_;
  gpu::Buffer indices_;
  gpu::Buffer draws_;
  gpu::Buffer plants_;
  std::optional<FoliageGrounds> grounds_;
  std::optional<Streamer<FoliageGrounds>> streamer_;
  std::vector<FoliageLayer> layers_;  ///< With the quality level's factors, and `reach` in metres.
  std::vector<std::pair<DVec3, ClearBox>> clearings_;
  std::vector<Job> jobs_;
  std::vector<ClearBox> boxes_;
  std::uint32_t places_ = 0;
  FoliageConstants constants_;
};

}  // namespace

std::unique_ptr<Pass> make_foliage_pass(const PassSetup& setup) {
  return std::make_unique<FoliagePass>(setup);
}

}  // namespace sprawl
