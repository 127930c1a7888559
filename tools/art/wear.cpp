#include "art/wear.hpp"

#include "art/stencil.hpp"
#include "core/random.hpp"

namespace sprawl {

Faces dented(Faces panels, Wear wear, float depth) {
  if (wear == Wear::intact) {
    return flattened(panels);
  }
  const float force = wear == Wear::wrecked ? 1.4F * depth : depth;
  return smoothed(flattened(bent(std::move(panels),
                                 [force](const Vec3& point) {
                                   const Vec3 place = point * 2.7F;
                                   return point + force * Vec3(noise_at(place),
                                                               noise_at(place + 17.0F),
                                                               noise_at(place + 31.0F));
                                 })),
                  12.0F);
}

Faces scars(const Faces& panels, int count) {
  Box box;
  for (const Face& face : panels) {
    box.add(face[0].position);
  }
  Random random(count);
  Faces faces;
  for (int scar = 0; scar < count; ++scar) {
    const From from = std::array{From::left, From::right, From::top}[scar % 3];
    const Vec3 share(random.between(0.2F, 0.8F), random.between(0.3F, 0.8F), random.unit());
    const Vec3 place = glm::mix(box.min, box.max, share);
    const Vec2 centre = from == From::top ? from_above(place) : Vec2(place.z, place.y);
    const Vec2 along(random.between(0.2F, 0.5F), random.between(-0.09F, 0.09F));
    for (int streak = 0; streak < 3; ++streak) {
      const Vec2 middle = centre + Vec2(random.between(-0.15F, 0.15F), 0.045F * streak);
      const Vec2 wide(0.0F, random.between(0.008F, 0.03F));
      add(faces,
          decal(panels, {from, {middle - along, middle - wide, middle + along, middle + wide}},
                {Colour::hex(streak == 1 ? 0x77736E : 0x35322F)}, 0.008F + 0.001F * streak));
    }
  }
  return faces;
}

Faces charred(Faces faces) {
  return repainted(std::move(faces), [](const Corner& corner) -> Material {
    constexpr Colour soot = Colour::hex(0x1F1D1C);
    const auto& [colour, surface, detail] = corner.material;
    if (surface == Surface::glass || surface == Surface::lamp || colour.red + colour.blue < 80) {
      return {Colour::hex(0x0F0E0E)};
    }
    const Colour rusted =
        mix(soot, Colour::hex(0x6E3F26), 0.15F + 1.0F * noise_at(corner.position * 1.7F + 5.0F));
    return {mix(rusted, Colour::hex(0x77726C),
                noise_at(corner.position * 2.3F) + 0.3F * corner.normal.y - 0.15F)};
  });
}

void add_wearing(Art& art, const std::string& name, std::initializer_list<float> reaches,
                 const std::function<Faces(Wear, Detail)>& build) {
  art.meshes[name] = mesh_of(reaches, [&](Detail detail) { return build(Wear::intact, detail); });
  art.meshes[name + "_damaged"] =
      mesh_of(reaches, [&](Detail detail) { return build(Wear::damaged, detail); });
  art.meshes[name + "_wrecked"] =
      mesh_of(reaches, [&](Detail detail) { return charred(build(Wear::wrecked, detail)); });
}

void add_burnable(Art& art, const std::string& name, std::initializer_list<float> reaches,
                  const std::function<Faces(Detail)>& build) {
  art.meshes[name] = mesh_of(reaches, build);
  art.meshes[name + "_wrecked"] =
      mesh_of(reaches, [&](Detail detail) { return charred(build(detail)); });
}

}  // namespace sprawl
