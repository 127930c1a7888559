#include "art/crowns.hpp"

#include <algorithm>
#include <ranges>

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr int twigs_in_a_clump = 11;

struct Clump {
  Knot ball;
  Colour colour;
};

/// A place on the trunk or on a limb.
struct Growth {
  Vec3 place{};
  int parent = -1;
  float path = 0.0F;  ///< Metres of wood from the ground.
  int load = 0;       ///< The clumps that it carries.
  int heir = -1;      ///< The child in which its limb goes on.
};

class Grower {
 public:
  explicit Grower(const Habit& habit) : habit_(habit), random_(habit.seed) {
    place_clumps();
    grow_trunk();
    for (const Clump& clump : clumps_) {
      grow_limb(clump.ball.centre);
    }
    choose_heirs();
  }

  [[nodiscard]] Mesh finish() && {
    for (int level = 0; level < 3; ++level) {
      add_limbs(level);
      // The outer clumps come first, so that they hide the inner ones before those are shaded.
      for (const Clump& clump : clumps_ | std::views::reverse) {
        add_leaves(clump, level);
      }
      mesh_.end_level(tree_reaches[level]);
    }
    return std::move(mesh_).finish();
  }

 private:
  [[nodiscard]] Vec3 heart() const { return up * glm::mix(habit_.base, habit_.height, 0.3F); }

  [[nodiscard]] Vec3 place_in_outline() {
    const float share = random_.unit();
    const float off = (share - habit_.widest) /
                      (share < habit_.widest ? -habit_.widest * 1.15F : 1.0F - habit_.widest);
    const float width = std::pow(1.0F - std::pow(off, habit_.roundness), 1.0F / habit_.roundness);
    const float inset = 0.7F * habit_.clump_radius;
    const float angle = random_.between(0.0F, 2.0F * pi);
    return at_height(Vec2(std::cos(angle), std::sin(angle)) * width * (habit_.radius - inset) *
                         random_.between(0.45F, 1.08F),
                     glm::mix(habit_.base + inset, habit_.height - inset, share));
  }

  /// Each takes the roomiest of a few places, which spreads them without making them regular.
  void place_clumps() {
    const auto room_at = [&](const Vec3& place) {
      float room = 1e9F;
      for (const Clump& clump : clumps_) {
        room = std::min(room, glm::distance(clump.ball.centre, place));
      }
      return room;
    };
    for (int index = 0; index < habit_.clumps; ++index) {
      std::array<Vec3, 12> places{};
      std::ranges::generate(places, [&] { return place_in_outline(); });
      const Vec3 place = std::ranges::max(places, {}, room_at);
      const float high = (place.y - habit_.base) / (habit_.height - habit_.base);
      clumps_.push_back({{place, habit_.clump_radius * random_.between(0.8F, 1.2F)},
                         sunned(habit_.leaves.colour, high - 0.5F + random_.between(-0.5F, 0.5F))});
    }
    std::ranges::stable_sort(clumps_, {}, [&](const Clump& clump) {
      return glm::distance(clump.ball.centre, up * habit_.fork);
    });
  }

  int add_joint(const Vec3& place, int parent) {
    const Growth from = joints_[parent];
    joints_.push_back({place, parent, from.path + glm::distance(place, from.place)});
    return static_cast<int>(joints_.size()) - 1;
  }

  void grow_trunk() {
    joints_.push_back({up * -0.4F});
    int last = add_joint(up * 0.6F, 0);
    const float top = glm::mix(habit_.base, habit_.height, habit_.leader);
    for (int step = 1; step <= 7; ++step) {
      const float height = step <= 2
                               ? glm::mix(0.6F, habit_.fork, static_cast<float>(step) / 2.0F)
                               : glm::mix(habit_.fork, top, static_cast<float>(step - 2) / 5.0F);
      last = add_joint(
          at_height(from_above(joints_[last].place + scatter(random_) * habit_.crookedness),
                    height),
          last);
    }
  }

  /// From the joint that costs least in new wood and in the sap's way, and that lies below.
  void grow_limb(const Vec3& target) {
    const auto cost = [&](const Growth& joint) {
      const Vec3 way = target - joint.place;
      return joint.place.y < habit_.fork - 0.01F
                 ? 1e9F
                 : glm::length(way) + 0.5F * joint.path + 1.5F * std::max(0.3F - way.y, 0.0F);
    };
    const auto from =
        static_cast<int>(std::ranges::min_element(joints_, {}, cost) - joints_.begin());
    const Vec3 start = joints_[from].place;
    const Vec3 bow = (scatter(random_) * 0.09F - up * 0.07F) * glm::distance(start, target);
    for (int joint = add_joint(target, add_joint((start + target) / 2.0F + bow, from)); joint >= 0;
         joint = joints_[joint].parent) {
      ++joints_[joint].load;
    }
  }

  void choose_heirs() {
    for (int index = 1; index < std::ssize(joints_); ++index) {
      int& heir = joints_[joints_[index].parent].heir;
      if (joints_[index].load > (heir < 0 ? 0 : joints_[heir].load)) {
        heir = index;
      }
    }
  }

  /// Limbs share the trunk's cross-section by their loads. The foot flares.
  [[nodiscard]] Knot knot_at(int index) const {
    const Growth& joint = joints_[index];
    const float share = static_cast<float>(joint.load) / static_cast<float>(habit_.clumps);
    const float flare = index == 0 ? 1.6F : 1.0F - 0.3F * joint.place.y / habit_.height;
    return {joint.place,
            habit_.trunk_radius * flare * std::pow(share, 0.48F) * (joint.heir < 0 ? 0.4F : 1.0F)};
  }

  void add_limbs(int level) {
    const int least_load = std::array{1, 3, habit_.clumps / 5}[level];
    for (int first = 0; first < std::ssize(joints_); ++first) {
      const int parent = joints_[first].parent;
      if (joints_[first].load < least_load || (first > 0 && joints_[parent].heir == first)) {
        continue;
      }
      std::vector<Knot> knots{{joints_[std::max(parent, 0)].place, knot_at(first).radius}};
      int passed = 0;
      for (int joint = std::max(first, 1); joint >= 0; joint = joints_[joint].heir) {
        const bool last = joints_[joint].heir < 0 || joints_[joint].load < least_load;
        if (last || ++passed % (1 + level * level) == 0) {
          knots.push_back(knot_at(joint));
        }
        if (last) {
          break;
        }
      }
      const int sides = first == 0 ? 9 : (joints_[first].load > 3 ? 5 : 3);
      add_limb(mesh_, knots, std::max(3, sides - 3 * level), habit_.wood, lighting());
    }
  }

  /// Looks at the sky and the horizon through the clumps.
  [[nodiscard]] float openness_at(const Vec3& place) const {
    constexpr int rays = 12;
    float open = 0.0F;
    for (int ray = 0; ray < rays; ++ray) {
      const Vec3 direction = spread_direction(ray, rays * 3 / 2);
      float depth = 0.0F;
      for (const auto& [ball, colour] : clumps_) {
        const Vec3 way = ball.centre - place;
        const float along = glm::dot(way, direction);
        const float half = std::sqrt(
            std::max(ball.radius * ball.radius - glm::dot(way, way) + along * along, 0.0F));
        depth += glm::clamp(along + half, 0.0F, 2.0F * half);
      }
      open += std::exp(-0.4F * depth / habit_.clump_radius) / rays;
    }
    return open;
  }

  /// Normals lean out of the whole crown, and out of the `clump` if there is one.
  [[nodiscard]] CrownLighting lighting(const Clump* clump = nullptr) const {
    return [this, clump](const Vec3& place) {
      Vec3 normal =
          (place - heart()) / Vec3(habit_.radius, habit_.height - heart().y, habit_.radius);
      if (clump != nullptr) {
        normal += 0.6F * (place - clump->ball.centre) / clump->ball.radius;
      }
      return CrownLight{glm::normalize(normal + 0.25F * up), openness_at(place)};
    };
  }

  void add_twigs(const Clump& clump) {
    const auto& [centre, radius] = clump.ball;
    const Vec3 outwards = glm::normalize(centre - heart());
    const Quat turn = glm::angleAxis(random_.between(0.0F, 2.0F * pi), up);
    for (int twig = 0; twig < twigs_in_a_clump; ++twig) {
      const Vec3 out =
          glm::normalize(turn * spread_direction(twig, twigs_in_a_clump) + 0.35F * outwards);
      const Vec3 along = glm::normalize(out + 0.8F * scatter(random_) + 1.5F * habit_.rise * up);
      const Vec3 across =
          glm::normalize(glm::cross(along, out + 0.5F * up + 0.6F * scatter(random_)));
      const float half = radius * random_.between(0.6F, 0.78F);
      add_card(mesh_, centre + out * radius * 0.55F, along * half, across * half,
               {sunned(clump.colour, random_.between(-0.2F, 0.3F)), habit_.leaves.spray},
               lighting(&clump));
    }
  }

  void add_leaves(const Clump& clump, int level) {
    const auto& [centre, radius] = clump.ball;
    const auto puff = [&](const Vec3& place, float size, float depth) {
      CrownLight light = lighting(&clump)(place);
      light.openness = openness_at(place + light.normal * size * (1.0F - depth));
      add_puff(mesh_, {place, size}, {clump.colour, habit_.far_spray}, light);
    };
    if (level == 0) {
      add_twigs(clump);
      puff(centre, 0.85F * radius, 1.0F);
    } else if (level == 1) {
      const Quat turn = glm::angleAxis(random_.between(0.0F, 2.0F * pi), up);
      for (int part = 0; part < 3; ++part) {
        puff(centre + turn * spread_direction(part, 3) * radius * 0.45F, 0.92F * radius, 0.65F);
      }
    } else {
      puff(centre, 1.3F * radius, 0.5F);
    }
  }

  Habit habit_;
  Random random_;
  std::vector<Clump> clumps_;   ///< Those nearest the fork come first.
  std::vector<Growth> joints_;  ///< Parents come first.
  MeshBuilder mesh_;
};

}  // namespace

Mesh grow_crown(const Habit& habit) {
  return Grower(habit).finish();
}

}  // namespace sprawl
