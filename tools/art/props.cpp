#include "art/props.hpp"

#include "art/shapes.hpp"

namespace sprawl {
namespace {

constexpr Material tinted{Colour::hex(0xFFFFFF), Surface::paint};
constexpr Material white{Colour::hex(0xF4F4F0)};
constexpr Material black{Colour::hex(0x16181C)};
constexpr Material light{Colour::hex(0xFFF2D0), Surface::lamp};

constexpr float gate_radius = 7.0F;  ///< Metres. It spans two lanes each side of its middle.
constexpr float footing = 2.0F;      ///< Metres below the origin, for sloping ground.

/// A unit vector, `turns` of the way round from +X towards +Y.
Vec2 around(float turns) {
  return {std::cos(2.0F * pi * turns), std::sin(2.0F * pi * turns)};
}

/// `point` takes the share of the way across the rows, and the share along one.
Sheet sheet_of(int strips, int steps, const auto& point) {
  Sheet sheet(strips + 1);
  for (int row = 0; row <= strips; ++row) {
    for (int column = 0; column <= steps; ++column) {
      sheet[row].push_back(point(static_cast<float>(row) / static_cast<float>(strips),
                                 static_cast<float>(column) / static_cast<float>(steps)));
    }
  }
  return sheet;
}

void add_ball(MeshBuilder& mesh, bool fine) {
  const auto point = [](float across, float along) {
    const Vec2 meridian = around(along / 2.0F - 0.25F);
    const Vec2 out = around(across + 0.01F) * meridian.x;
    return Vec3(out.x, meridian.y + 1.0F, out.y) / 2.0F;
  };
  add_sheet(mesh, sheet_of(fine ? 18 : 8, fine ? 10 : 4, point), std::array{tinted});
}

void add_cone(MeshBuilder& mesh, bool fine) {
  constexpr Material orange{Colour::hex(0xF2601A)};
  const int sides = fine ? 10 : 4;
  const auto at = [](float height) {
    return TubeEnd{{0.0F, height, 0.0F}, 0.17F - height * 0.22F};
  };
  add_box(mesh, {{-0.22F, 0.0F, -0.22F}, {0.22F, 0.04F, 0.22F}}, orange);
  add_tube(mesh, at(0.04F), at(0.3F), sides, orange);
  add_tube(mesh, at(0.3F), at(0.48F), sides, white);
  add_tube(mesh, at(0.48F), at(0.76F), sides, orange);
}

/// A striped arch, with a strip of light along its inside.
void add_gate(MeshBuilder& mesh, bool fine) {
  const auto hoop = [fine](float radius, float thickness) {
    return sheet_of(34, fine && thickness > 0.2F ? 8 : 4, [=](float across, float along) {
      const Vec2 section = around(along) * thickness;
      const Vec2 out = around(0.55F - across * 0.6F + 1e-3F) * (radius + section.x);
      return Vec3(out, section.y);
    });
  };
  add_sheet(mesh, hoop(gate_radius, 0.5F), std::array{tinted, tinted, tinted, tinted, white});
  add_sheet(mesh, hoop(gate_radius - 0.55F, 0.12F), std::array{light});
}

/// A chequered banner between two towers.
void add_finish_gate(MeshBuilder& mesh, bool fine) {
  constexpr int columns = 20;
  constexpr int rows = 3;
  constexpr float square = 2.0F * gate_radius / columns;
  constexpr float underside = 5.5F;
  constexpr float top = underside + rows * square;
  add_box(mesh, {{-gate_radius, underside, -0.1F}, {gate_radius, top, 0.1F}}, white);
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      const Vec3 corner(static_cast<float>(column) * square - gate_radius,
                        static_cast<float>(row) * square + underside, -0.15F);
      if ((column + row) % 2 == 0 && fine) {
        add_box(mesh, {corner, corner + Vec3(square, square, 0.3F)}, black);
      }
    }
  }
  add_box(mesh, {{-gate_radius, underside - 0.2F, -0.2F}, {gate_radius, underside, 0.2F}}, light);
  add_box(mesh, {{-gate_radius, top, -0.3F}, {gate_radius, top + 0.3F, 0.3F}}, tinted);
  for (const float left : {-gate_radius - 0.9F, gate_radius}) {
    add_box(mesh, {{left, -footing, -0.45F}, {left + 0.9F, top + 0.8F, 0.45F}}, tinted);
  }
}

void add_prop(Art& art, const std::string& name, MeshBuilder mesh) {
  art.meshes[name] = std::move(mesh).finish();
  art.prefabs[name] = {{{.name = name, .mesh = name}}};
}

}  // namespace

void add_props(Art& art) {
  const auto add = [&](const std::string& name, void (&build)(MeshBuilder&, bool),
                       float fine_metres) {
    MeshBuilder mesh;
    build(mesh, true);
    mesh.end_level(fine_metres);
    build(mesh, false);
    add_prop(art, name, std::move(mesh));
  };
  MeshBuilder cube;
  add_box(cube, {{-0.5F, 0.0F, -0.5F}, {0.5F, 1.0F, 0.5F}}, tinted);
  add_prop(art, "cube", std::move(cube));
  add("ball", add_ball, 60.0F);
  add("cone", add_cone, 40.0F);
  add("gate", add_gate, 150.0F);
  add("finish_gate", add_finish_gate, 500.0F);
}

}  // namespace sprawl
