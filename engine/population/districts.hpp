// How busy each place is at this hour, and with what. Traffic, crowds and generators all ask here.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "assets/mesh.hpp"
#include "core/random.hpp"
#include "world/district_tile.hpp"

namespace sprawl {

class CookedWorld;
class Scene;

/// Brings the streets to life. Of several in a scene, the one with the lowest id counts.
struct Population {
  // Multiples of the usual numbers.
  float traffic = 1.0F;
  float pedestrians = 1.0F;
  float parked = 1.0F;
  float hour = 15.5F;        ///< From 0 to 24.
  float day_minutes = 0.0F;  ///< In which `hour` goes round. Zero holds it.
  float radius = 600.0F;     ///< Metres from a player within which the population exists.
};

/// Changes the districts of one kind, or those in a box round its entity, or both.
struct District {
  enum class Where : std::uint8_t { any, country, suburb, town, downtown, industry };

  Where kind = Where::any;
  Vec3 size{};  ///< Metres along X and Z. With none, it has no bounds.
  // Multiples of the usual numbers.
  float traffic = 1.0F;
  float pedestrians = 1.0F;
  float parked = 1.0F;
  float wealth = -1.0F;  ///< From 0 to 1. Below zero, each place keeps its own.
  // Prefabs with weights, as "sedan:3 van". Empty leaves the choice as it is.
  std::string vehicles;
  std::string people;
  std::string boats;
};

/// A place at this hour. The numbers are 1 in a busy downtown with no multipliers.
struct Locality {
  DistrictKind kind = DistrictKind::country;
  float wealth = 0.5F;  ///< From 0 to 1.
  float traffic = 0.0F;
  float pedestrians = 0.0F;
  float parked = 0.0F;
};

/// What a prefab is drawn for. Only `traffic` on main roads, `main_road`, has buses.
enum class Role : std::uint8_t { traffic, main_road, parked, moored, pedestrian };

/// A resource, for one thread at a time. It is brought up to date at the end of the `input` phase.
class Districts {
 public:
  /// With no world, everywhere is a town.
  explicit Districts(std::shared_ptr<const CookedWorld> world) : world_(std::move(world)) {}

  void update(Scene& scene);
  /// With players in more squares of 512 m than this, the population thins so that its total stays.
  /// Traffic thins last.
  void limit_places(float places) { full_places_ = places; }
  /// Of crowds and parked cars, that is left.
  [[nodiscard]] float share() const {
    return std::min(full_places_ / std::max(static_cast<float>(places_), 1.0F), 1.0F);
  }

  /// Whether the scene has a `Population`. Without one, every number of a `Locality` is zero.
  [[nodiscard]] bool populated() const { return populated_; }
  [[nodiscard]] const Population& population() const { return population_; }
  /// In world metres.
  [[nodiscard]] Locality at(const DVec2& place);
  /// The name of a prefab that the world has, or else an empty one.
  [[nodiscard]] std::string draw(const DVec2& place, Role role, Random& random);

 private:
  struct Choice {
    std::string prefab;
    float weight = 1.0F;
  };
  using Choices = std::vector<Choice>;
  struct Rule {
    StableId id = 0;
    District district;
    Rect area;
  };

  [[nodiscard]] SectorDistrict cooked(const DVec2& place);
  [[nodiscard]] static bool applies(const Rule& rule, DistrictKind kind, const DVec2& place);
  [[nodiscard]] const Choices& choices_in(const std::string& text);
  [[nodiscard]] bool exists(std::string_view prefab) const;

  std::shared_ptr<const CookedWorld> world_;
  bool populated_ = false;
  Population population_;
  Rect territory_{DVec2(-1e9), DVec2(1e9)};  ///< A cell fills only its own streets.
  float full_places_ = std::numeric_limits<float>::infinity();
  std::size_t places_ = 0;   ///< That hold a player.
  std::vector<Rule> rules_;  ///< The widest first, so that the narrowest has the last word.
  std::map<Tile, DistrictTile> tiles_;
  std::map<std::string, Choices> parsed_;
};

/// A colour for a private car of the built-in kinds, or for a person's clothes. White, which
/// changes nothing, for any other prefab.
[[nodiscard]] Colour draw_tint(std::string_view prefab, Random& random);

/// Whether a player might see a thing of that height appear or vanish, whichever way the camera
/// faces: it is near, or within `reach` metres with nothing fixed in between. `foot` is in world
/// metres. It casts a few rays for each player within reach.
[[nodiscard]] bool in_plain_view(const Scene& scene, const DVec3& foot, float height, float reach);

/// Adds the two components and the resource.
Districts& add_districts(Scene& scene, std::shared_ptr<const CookedWorld> world);

}  // namespace sprawl
