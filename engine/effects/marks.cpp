#include "effects/marks.hpp"

#include "effects/particles.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

constexpr float fastest_marking = 1.5F;  ///< Metres a second, of an emitter that goes on playing.

LeftMark mark_of(const Emitter& emitter, const DVec3& origin) {
  const EffectMark& wanted = *emitter.definition().mark;
  LeftMark mark{{wanted.decal, origin + DVec3(emitter.position)}, wanted.life, wanted.rise};
  Decal& decal = mark.placed.decal;
  decal.width = decal.length = decal.depth = decal.width * emitter.scale;
  mark.placed.seed = static_cast<float>(emitter.serial % 256);
  if (const Vec3 axis = emitter.axis; decal.shape != DecalShape::scorch && axis.y < 0.9999F) {
    mark.placed.rotation = Quat(Vec3(0.0F, 1.0F, 0.0F), axis);
  }
  return mark;
}

}  // namespace

void Marks::leave(const LeftMark& mark) {
  marks_.push_back(mark);
  if (marks_.size() > most_) {
    marks_.pop_front();
  }
}

void Marks::tick() {
  for (LeftMark& mark : marks_) {
    mark.age += tick_seconds;
  }
  std::erase_if(marks_, [](const LeftMark& mark) { return mark.age >= mark.life; });
}

void Marks::show(std::vector<PlacedDecal>& decals) const {
  auto room = static_cast<float>(most_ - marks_.size());
  for (const LeftMark& mark : marks_) {
    room += 1.0F;
    const float risen = mark.age < mark.rise ? std::sqrt(mark.age / mark.rise) : 1.0F;
    const float left = std::min(
        {2.0F * (1.0F - mark.age / mark.life), 8.0F * room / static_cast<float>(most_), 1.0F});
    Decal& decal = decals.emplace_back(mark.placed).decal;
    decal.opacity *= risen * left;
    decal.width *= glm::mix(0.5F, 1.0F, risen);
    decal.length *= glm::mix(0.5F, 1.0F, risen);
  }
}

void EffectMarks::tick(const Particles& particles) {
  marks_.tick();
  const std::map<std::uint64_t, Latest> before = std::exchange(latest_, {});
  for (const Emitter* emitter : particles.emitters()) {
    const std::optional<EffectMark>& wanted = emitter->definition().mark;
    if (!wanted || emitter->age < wanted->start) {
      continue;
    }
    const DVec3 position = particles.origin() + DVec3(emitter->position);
    const auto known = before.find(emitter->serial);
    // One that goes on playing marks each place where it rests, and renews a mark that fades.
    const bool again = known != before.end() && emitter->plays() &&
                       (glm::distance(known->second.position, position) >
                            wanted->decal.width * emitter->scale / 2 ||
                        emitter->seconds - known->second.seconds > wanted->life * 0.6F);
    const bool rests = glm::length(emitter->velocity) < fastest_marking;
    const bool first = known == before.end() && !emitter->stopped && (rests || !emitter->held);
    if ((first || (again && rests)) && wanted->over.has(emitter->over)) {
      marks_.leave(mark_of(*emitter, particles.origin()));
      latest_[emitter->serial] = {position, emitter->seconds};
    } else if (known != before.end()) {
      latest_.insert(*known);
    }
  }
}

}  // namespace sprawl
