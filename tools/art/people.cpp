#include "art/people.hpp"

#include <algorithm>

#include "art/heads.hpp"
#include "art/skeleton.hpp"
#include "art/stencil.hpp"

namespace sprawl {
namespace {

constexpr Material linen{Colour::hex(0xECEAE4)};
constexpr Material leather{Colour::hex(0x1E1C1B)};
constexpr Material brass{Colour::hex(0xE3BC48)};

/// A level section of a trunk or a limb. It is left out at levels coarser than `until`.
struct Section {
  Vec3 centre{};
  Vec2 radii{};
  Detail until = Detail::fine;
};

/// A tube that is `above` down to the height `edge`, and `below` from there. Cloth stands `loose`
/// metres off the skin.
Faces sleeved(const std::vector<Section>& sections, Detail detail, float edge, float loose,
              const Material& above, const Material& below) {
  const int sides = by_detail(detail, 8, 5, 3);
  const float plump = by_detail(detail, 1.0F, 1.08F, 1.35F);  // Few sides look thinner.
  std::vector<Ring> rings;
  std::vector<Material> materials;
  const auto add_ring = [&](const Section& section, bool is_above) {
    rings.push_back(
        ellipse(section.centre, (section.radii + (is_above ? loose : 0)) * plump, sides));
    materials.push_back(is_above ? above : below);
  };
  const Section* last = nullptr;
  for (const Section& section : sections) {
    if (section.until < detail) {
      continue;
    }
    if (last != nullptr && last->centre.y > edge && section.centre.y <= edge) {
      const float share = (last->centre.y - edge) / (last->centre.y - section.centre.y);
      const Section rim{glm::mix(last->centre, section.centre, share),
                        glm::mix(last->radii, section.radii, share)};
      if (detail == Detail::fine) {
        add_ring(rim, true);
      }
      add_ring(rim, false);
    }
    add_ring(section, section.centre.y > edge);
    last = &section;
  }
  return smoothed(loft(rings, materials), detail == Detail::coarse ? 125.0F : 75.0F);
}

class Tailor {
 public:
  Tailor(const Outfit& outfit, Detail detail)
      : outfit_(outfit),
        detail_(detail),
        skin_{outfit.skin},
        top_{outfit.top, Surface::paint},
        trousers_{outfit.trousers} {}

  [[nodiscard]] Faces arm() const {
    const float thick = 1.0F - 0.17F * outfit_.slender;
    const float in = 0.016F * outfit_.slender;
    Faces faces = sleeved({{{0.135F - in, 1.452F, 0}, Vec2(0.03F, 0.03F) * thick, Detail::middle},
                           {{0.172F - in, 1.415F, 0}, Vec2(0.052F, 0.052F) * thick, Detail::coarse},
                           {{0.196F - in, 1.34F, 0}, Vec2(0.049F, 0.054F) * thick},
                           {{0.22F, 1.17F, 0}, Vec2(0.039F, 0.041F) * thick},
                           {{0.225F, 1.13F, 0}, Vec2(0.038F, 0.04F) * thick, Detail::coarse},
                           {{0.233F, 1.07F, 0}, Vec2(0.039F, 0.041F) * thick},
                           {{0.26F, 0.88F, 0}, Vec2(0.023F, 0.027F) * thick, Detail::coarse}},
                          detail_, outfit_.cuff, 0.007F, top_, skin_);
    if (detail_ != Detail::coarse) {
      add(faces, egg({0.262F, 0.828F, 0.0F}, Vec3(0.028F, 0.072F, 0.045F) * thick,
                     detail_ == Detail::fine ? 7 : 4, skin_));
    }
    if (detail_ == Detail::fine) {
      add(faces, rod({0.255F, 0.862F, -0.02F}, {0.243F, 0.815F, -0.052F}, 0.013F, 4, skin_));
    }
    return faces;
  }

  [[nodiscard]] Faces leg() const {
    const float thick = 1.0F - 0.1F * outfit_.slender;
    const float loose = 0.012F * (1.0F - outfit_.slender) + 0.002F;
    float edge = detail_ == Detail::coarse && outfit_.turn_up < 0.2F ? 0.0F : outfit_.turn_up;
    std::array materials{trousers_, skin_};
    if (outfit_.hem > 0.0F) {  // A thigh that pushes through a skirt must look like it.
      materials = {top_, outfit_.turn_up > outfit_.hem ? skin_ : trousers_};
      edge = outfit_.hem + 0.04F;
    }
    return sleeved({{{0.08F, 0.95F, 0.004F}, {0.066F, 0.08F}, Detail::coarse},
                    {{0.088F, 0.8F, 0}, Vec2(0.074F, 0.083F) * thick},
                    {{0.093F, 0.56F, -0.004F}, Vec2(0.054F, 0.058F) * thick},
                    {{0.094F, 0.5F, -0.004F}, Vec2(0.051F, 0.055F) * thick, Detail::coarse},
                    {{0.096F, 0.38F, 0.008F}, Vec2(0.052F, 0.058F) * thick},
                    {{0.1F, detail_ == Detail::coarse ? 0.01F : 0.07F, 0.004F},
                     Vec2(0.031F, 0.036F),
                     Detail::coarse}},
                   detail_, edge, loose, materials[0], materials[1]);
  }

  [[nodiscard]] Faces shoe() const {
    if (detail_ == Detail::coarse) {
      return {};
    }
    const int sides = detail_ == Detail::fine ? 8 : 5;
    const float wide = 0.054F - 0.009F * outfit_.slender;
    const auto ring = [&](float height, float toe, float heel, float width) {
      return ellipse({0.1F, height, (toe + heel) / 2}, {width, (heel - toe) / 2}, sides);
    };
    const Material upper{outfit_.shoes};
    if (detail_ == Detail::middle) {
      return loft({ring(0.0F, -0.18F, 0.08F, wide), ring(0.1F, -0.07F, 0.06F, 0.04F)}, {upper});
    }
    return smoothed(
        loft({ring(0.0F, -0.185F, 0.07F, wide), ring(0.02F, -0.188F, 0.072F, wide),
              ring(0.055F, -0.165F, 0.066F, wide * 0.9F), ring(0.1F, -0.055F, 0.052F, 0.038F)},
             {{mix(outfit_.shoes, linen.colour, 0.25F)}, upper}),
        60.0F);
  }

  [[nodiscard]] Faces trunk() const {
    const float slender = outfit_.slender;
    const float belly = outfit_.belly;
    const float waist = outfit_.cut == Top::suit ? 0.93F : 0.96F;
    const auto at = [&](float height, const Vec3& man, const Vec3& woman, float paunch = 0.0F) {
      const Vec3 size = glm::mix(man, woman, slender) + Vec3(0.5F, 0.8F, -0.6F) * paunch * belly;
      return ellipse({0.0F, height, size.z}, Vec2(size) * by_detail(detail_, 1.0F, 1.03F, 1.3F),
                     by_detail(detail_, 12, 6, 4));
    };
    // Sizes are the radii across and along, and the middle's Z.
    const Ring seat = at(0.83F, {0.12F, 0.07F, 0.005F}, {0.12F, 0.07F, 0.005F});
    const Ring hips = at(waist, {0.172F, 0.112F, 0.008F}, {0.176F, 0.115F, 0.012F}, 0.5F);
    const Ring middle = at(1.08F, {0.156F, 0.106F, 0.0F}, {0.125F, 0.088F, 0.0F}, 1.0F);
    const Ring chest = at(1.3F, {0.178F, 0.122F, -0.006F}, {0.152F, 0.122F, -0.02F}, 0.2F);
    const Ring shoulders = at(1.435F, {0.198F, 0.088F, 0.004F}, {0.174F, 0.074F, 0.004F});
    const Ring collar = at(1.5F, {0.058F, 0.055F, 0.008F}, {0.044F, 0.044F, 0.008F});
    const Material& bottom = outfit_.hem > 0.0F ? top_ : trousers_;
    const Material body = outfit_.cut == Top::safety_vest ? Material{Colour::hex(0xF2701D)} : top_;
    if (detail_ == Detail::coarse) {
      return smoothed(loft({hips, shoulders}, {body}), 100.0F);
    }
    if (detail_ == Detail::middle) {
      return smoothed(loft({seat, hips, middle, chest, shoulders, collar}, {bottom, body}), 75.0F);
    }
    const Ring tucked = at(waist, {0.164F, 0.105F, 0.008F}, {0.171F, 0.11F, 0.012F}, 0.5F);
    const Ring ribs = at(1.19F, {0.165F, 0.114F, -0.003F}, {0.135F, 0.098F, -0.006F}, 0.8F);
    Faces faces = flattened(smoothed(
        loft({seat, tucked, hips, middle, ribs, chest, shoulders, collar}, {bottom, body}), 65.0F));
    add(faces, trimmings(faces));
    return faces;
  }

  /// The neck, and whatever else moves with the trunk.
  [[nodiscard]] Faces extras() const {
    if (detail_ == Detail::coarse) {
      return {};
    }
    const bool fine = detail_ == Detail::fine;
    const float neck = 0.05F - 0.011F * outfit_.slender;
    Faces faces = placed(turned({{neck, 1.47F}, {neck, 1.58F}}, fine ? 8 : 4, {skin_}, Ends::open),
                         {0.0F, 0.0F, 0.008F});
    if (const auto colour = outfit_.backpack) {
      const Vec3 low(-0.13F, 1.06F, 0.08F);
      const Vec3 high(0.13F, 1.42F, 0.25F);
      add(faces, fine ? smoothed(bevelled(low, high, 0.045F, {*colour}), 50.0F)
                      : block(low, high, {*colour}));
    }
    if (fine && outfit_.cut == Top::uniform) {
      add(faces, block({0.16F, 0.86F, -0.04F}, {0.2F, 1.0F, 0.04F}, leather));
    }
    if (fine && outfit_.cut != Top::shirt) {
      add(faces, placed(turned({{neck + 0.036F, 1.475F}, {neck + 0.01F, 1.525F}}, 8,
                               {outfit_.cut == Top::suit ? linen : top_}),
                        {0.0F, 0.0F, 0.012F}));
    }
    return faces;
  }

  [[nodiscard]] Faces skirt() const {
    if (outfit_.hem == 0.0F) {
      return {};
    }
    const int sides = by_detail(detail_, 12, 6, 4);
    const float plump = by_detail(detail_, 1.0F, 1.08F, 1.3F);
    std::vector<Ring> rings{ellipse({0.0F, 0.97F, 0.012F}, Vec2(0.174F, 0.114F) * plump, sides),
                            ellipse({0.0F, outfit_.hem, 0.0F}, Vec2(0.215F, 0.16F) * plump, sides)};
    if (detail_ == Detail::fine) {
      rings.insert(rings.begin() + 1, ellipse({0.0F, 0.82F, 0.008F}, {0.198F, 0.138F}, sides));
    }
    return smoothed(loft(rings, {top_}), 70.0F);
  }

 private:
  [[nodiscard]] Faces trimmings(const Faces& trunk) const {
    Faces faces;
    const auto draw = [&](From from, Outline outline, const Material& material,
                          float lift = 0.003F) {
      add(faces, decal(trunk, {from, std::move(outline), -0.03F}, material, lift));
    };
    const auto band = [&](float low, float high, const Material& material, float lift = 0.003F) {
      for (const From from : {From::front, From::back}) {
        draw(from, rectangle({-0.3F, low}, {0.3F, high}), material, lift);
      }
    };
    const auto neckline = [](float width, float low) {
      return Outline{{-width, 1.51F}, {0.0F, low}, {width, 1.51F}};
    };
    if (outfit_.cut == Top::shirt) {
      draw(From::front, oval({0.0F, 1.5F}, {0.062F, 0.045F + 0.05F * outfit_.slender}, 10), skin_);
    } else if (outfit_.cut == Top::jacket) {
      draw(From::front, {{-0.03F, 0.96F}, {0.03F, 0.96F}, {0.055F, 1.5F}, {-0.055F, 1.5F}},
           {mix(outfit_.trousers, linen.colour, 0.2F)});
    } else if (outfit_.cut == Top::suit) {
      draw(From::front, neckline(0.07F, 1.16F), linen);
      draw(From::front, {{0.0F, 1.48F}, {-0.022F, 1.25F}, {0.0F, 1.17F}, {0.022F, 1.25F}},
           {Colour::hex(0x9C2A2E)}, 0.006F);
    } else if (outfit_.cut == Top::safety_vest) {
      band(1.1F, 1.14F, linen);
      band(1.23F, 1.27F, linen);
      draw(From::front, neckline(0.075F, 1.3F), top_);
    } else {
      band(0.96F, 1.01F, leather);
      band(1.06F, 1.38F, trousers_);
      draw(From::front, rectangle({-0.025F, 0.965F}, {0.025F, 1.005F}), brass, 0.006F);
      draw(From::front, oval({-0.08F, 1.32F}, {0.024F, 0.028F}, 5), brass, 0.006F);
      draw(From::back, rectangle({-0.09F, 1.29F}, {0.09F, 1.34F}), linen, 0.006F);
    }
    for (const float x : {-0.095F, 0.095F}) {
      if (outfit_.backpack) {
        draw(From::front, line({x * 1.3F, 1.2F}, {x, 1.49F}, 0.04F), {*outfit_.backpack}, 0.005F);
      }
    }
    return faces;
  }

  const Outfit& outfit_;
  Detail detail_;
  Material skin_;
  Material top_;
  Material trousers_;
};

/// Going down a chain of joints, the next takes over between two heights.
struct Handover {
  int joint = 0;
  float high = 0.0F;
  float low = 0.0F;
};

VertexWeights weights_of(int first, int second, float share) {
  const auto part = static_cast<std::uint16_t>(std::round(share * 65535.0F));
  return {{static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(second)},
          {static_cast<std::uint16_t>(65535 - part), part}};
}

VertexWeights down_chain(int top, std::initializer_list<Handover> chain, float height) {
  for (const auto& [joint, high, low] : chain) {
    if (height > low) {
      return weights_of(top, joint, 1.0F - glm::smoothstep(low, high, height));
    }
    top = joint;
  }
  return weights_of(top, top, 0.0F);
}

VertexWeights on_trunk(const Vec3& point) {
  return down_chain(joint::head,
                    {{joint::neck, 1.58F, 1.52F},
                     {joint::chest, 1.52F, 1.47F},
                     {joint::spine, 1.32F, 1.14F},
                     {joint::hips, 1.14F, 0.98F}},
                    point.y);
}

VertexWeights on_arm(const Vec3& point) {
  const int arm = point.x < 0.0F ? joint::left_arm : joint::right_arm;
  return down_chain(joint::chest,
                    {{arm, 1.5F, 1.4F}, {arm + 1, 1.18F, 1.08F}, {arm + 2, 0.91F, 0.86F}}, point.y);
}

VertexWeights on_leg(const Vec3& point) {
  const int leg = point.x < 0.0F ? joint::left_leg : joint::right_leg;
  return down_chain(
      joint::hips, {{leg, 1.02F, 0.84F}, {leg + 1, 0.57F, 0.43F}, {leg + 2, 0.15F, 0.1F}}, point.y);
}

/// It follows the nearer thigh, and between them both.
VertexWeights on_skirt(const Vec3& point) {
  const float legs = 1.0F - glm::smoothstep(0.74F, 0.98F, point.y);
  const auto right =
      static_cast<std::uint16_t>(legs * glm::smoothstep(-0.1F, 0.1F, point.x) * 65535.0F);
  const auto left = static_cast<std::uint16_t>(static_cast<int>(legs * 65535.0F) - right);
  return {{joint::hips, joint::left_leg, joint::right_leg},
          {static_cast<std::uint16_t>(65535 - left - right), left, right}};
}

Mesh person_mesh(const Outfit& outfit) {
  MeshBuilder builder;
  std::vector<VertexWeights> skin;
  const auto sew = [&](const Faces& faces, VertexWeights (*weigh)(const Vec3&)) {
    std::ranges::transform(add_faces(builder, faces), std::back_inserter(skin), weigh);
  };
  for (const Detail detail : {Detail::fine, Detail::middle, Detail::coarse}) {
    const Tailor tailor(outfit, detail);
    Faces arms;
    add_pair(arms, tailor.arm());
    Faces legs;
    add_pair(legs, tailor.leg());
    add_pair(legs, tailor.shoe());
    sew(arms, on_arm);
    sew(legs, on_leg);
    sew(tailor.trunk(), on_trunk);
    sew(tailor.extras(), on_trunk);
    sew(tailor.skirt(), on_skirt);
    sew(head_of(outfit, detail), [](const Vec3&) { return weights_of(joint::head, 0, 0.0F); });
    builder.end_level(by_detail(detail, 16.0F, 50.0F, 320.0F));
  }
  Mesh mesh = std::move(builder).finish();
  mesh.skin = std::move(skin);
  mesh.bounds = {{-0.9F, -0.6F, -1.0F}, {0.9F, 2.1F, 1.4F}};  // It holds every clip.
  return mesh;
}

}  // namespace

void add_people(Art& art) {
  art.rigs["person"] = person_rig();
  for (const Outfit& outfit : outfits) {
    art.meshes[std::string(outfit.name)] = person_mesh(outfit);
  }
}

}  // namespace sprawl
