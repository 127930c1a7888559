// Gathers the frame's decals, and sorts them into clusters for shaders/decals.glsl.
#include "effects/sprites.hpp"
#include "render/clusters.hpp"
#include "render/lamp.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::uint32_t binding = 3;

/// The twin of `Decal` in shaders/decals.glsl.
struct PackedDecal {
  Vec3 position{};
  Vec4 to_local{};  ///< A rotation.
  Vec3 half_size{};
  Vec3 colour{};
  Vec2 opacities{};
  float glow = 0.0F;
  float seed = 0.0F;
  std::uint32_t shape = 0;
};

struct Candidate {
  const PlacedDecal* placed = nullptr;
  ClusterVolume volume;
  float remoteness = 0.0F;
};

Vec3 half_size_of(const Decal& decal) {
  return Vec3(decal.width, decal.depth, decal.length) / 2.0F;
}

PackedDecal pack(const Candidate& candidate, float level) {
  const auto& [decal, position, rotation, ends, seed] = *candidate.placed;
  return {candidate.volume.position,
          {-rotation.x, -rotation.y, -rotation.z, rotation.w},
          half_size_of(decal),
          linear_colour(decal.colour),
          ends * (decal.opacity * level),
          decal.glow,
          seed,
          std::to_underlying(decal.shape)};
}

class DecalPass final : public Pass {
 public:
  explicit DecalPass(const PassSetup& setup)
      : Pass({"decals", {}, {"decals"}}),
        settings_(setup.settings.decals),
        clusters_(setup, binding) {}

  void attach(const std::shared_ptr<const CookedWorld>& /*world*/) override { placed_.clear(); }

  void take_changes(Scene& scene, float tick_fraction) override {
    placed_.clear();
    for (auto [entity, decal] :
         scene.registry().view<Decal>(entt::exclude<SwitchedOff, Unseen>).each()) {
      const Pose pose = scene.transforms().between_ticks(entity, tick_fraction);
      PlacedDecal placed{.decal = decal,
                         .position = scene.origin() + DVec3(pose.position),
                         .rotation = pose.rotation,
                         .seed = static_cast<float>(scene.id_of(entity) % 256)};
      placed.decal.width *= pose.scale;
      placed.decal.length *= pose.scale;
      placed.decal.depth *= pose.scale;
      placed_.push_back(placed);
    }
    // The smaller lies on top.
    std::ranges::stable_sort(placed_, std::greater(), [](const PlacedDecal& placed) {
      return std::pair(placed.decal.width * placed.decal.length, placed.seed);
    });
  }

  void prepare(FrameState& state) override {
    std::vector<Candidate> candidates;
    add_candidates(state.views, placed_, candidates);
    if (state.frame.particles != nullptr) {
      add_candidates(state.views, state.frame.particles->marks, candidates);
    }
    const float limit = keep_nearest(candidates, settings_.most);
    std::vector<PackedDecal> packed;
    std::vector<ClusterVolume> volumes;
    for (const Candidate& candidate : candidates) {
      packed.push_back(pack(candidate, fading_towards(candidate.remoteness, limit)));
      volumes.push_back(candidate.volume);
    }
    clusters_.prepare(state, volumes, state.recording.scratch_with(packed).address);
    state.statistics.counts.push_back({"decals", packed.size()});
  }

  bool record(FrameState& state) override { return clusters_.record(state); }

 private:
  /// A wide one is seen from farther than a tyre's mark.
  void add_candidates(const Views& views, std::span<const PlacedDecal> decals,
                      std::vector<Candidate>& candidates) const {
    const float distance = settings_.distance * std::max(views.camera().zoom(), 1.0F);
    for (const PlacedDecal& placed : decals) {
      const Vec3 half = half_size_of(placed.decal);
      const bool round = placed.decal.shape == DecalShape::scorch;
      const ClusterVolume volume{placed.position - views.eye(),
                                 round ? std::max({half.x, half.y, half.z}) : glm::length(half)};
      const float remoteness = glm::length(volume.position) /
                               (volume.radius + distance * std::clamp(half.x, 1.0F, 4.0F));
      if (remoteness < 1.0F && placed.decal.opacity > 0.0F &&
          in_view(views, volume.position, volume.radius)) {
        candidates.push_back({&placed, volume, remoteness});
      }
    }
  }

  DecalSettings settings_;
  Clusters clusters_;
  std::vector<PlacedDecal> placed_;  ///< Of components.
};

}  // namespace

std::unique_ptr<Pass> make_decal_pass(const PassSetup& setup) {
  return std::make_unique<DecalPass>(setup);
}

}  // namespace sprawl
