#include <algorithm>

#include "art/faces.hpp"
#include "art/people.hpp"
#include "art/skeleton.hpp"

namespace sprawl {
namespace {

using Limb = Attitude::Limb;
using Limbs = std::array<Limb, 2>;

constexpr float ankle = 0.085F;  ///< Metres above the sole.

float sine(float turns) {
  return std::sin(2.0F * pi * turns);
}

float cosine(float turns) {
  return std::cos(2.0F * pi * turns);
}

float x_of(int side) {
  return side == 0 ? -1.0F : 1.0F;
}

/// A right limb, and its mirror image.
Limbs both(const Limb& right) {
  const Vec3 flip(-1.0F, 1.0F, 1.0F);
  return {Limb{right.end * flip, right.bend * flip, right.turn * -flip, right.firm}, right};
}

/// A foot on the ground, rocked on to its heel or its toes by `pitch` degrees up or down.
Limb planted(float x, float z, float pitch = 0.0F, float yaw = 0.0F) {
  const Vec3 pivot(0.0F, 0.0F, pitch > 0.0F ? 0.06F : -0.17F);
  const Vec3 turn(pitch, yaw, 0.0F);
  return {Vec3(x, 0.0F, z) + pivot + turn_of(turn) * (Vec3(0.0F, ankle, 0.0F) - pivot),
          turn_of({0.0F, yaw, 0.0F}) * Vec3(0.0F, 0.2F, -1.0F), turn, 1.0F};
}

/// Swings an arm forward by `swing` degrees, with `elbow` degrees in it.
void swing_arm(Attitude& figure, int side, float swing, float elbow, float out) {
  const Vec3 upper = turn_of({swing, 0.0F, 0.0F}) * Vec3(0.0F, -0.28F, 0.0F);
  const Vec3 lower = turn_of({swing + elbow, 0.0F, 0.0F}) * Vec3(0.0F, -0.245F, 0.0F);
  const Vec3 end = from_shoulder(figure, side, upper + lower + Vec3(x_of(side) * out, 0, 0));
  const Vec3 joint =
      from_shoulder(figure, side, upper + Vec3(x_of(side) * (0.03F + out), 0, 0.02F));
  figure.arms[side] = {end, joint - (end + from_shoulder(figure, side, {})) / 2.0F};
}

Attitude idle(float time) {
  Attitude figure{.hips = {0.012F * sine(time), 0.955F, 0.0F},
                  .pelvis = {0.0F, 0.0F, 1.2F * sine(time)},
                  .chest = {1.2F * sine(2.0F * time), 2.0F * sine(time), -2.0F * sine(time)},
                  .head = {-1.5F * sine(2.0F * time), 12.0F * std::pow(sine(time), 3.0F), 0.0F},
                  .legs = both(planted(0.12F, 0.02F, 0.0F, -8.0F))};
  for (const int side : {0, 1}) {
    swing_arm(figure, side, -5.0F + sine(2.0F * time), 17.0F, 0.06F);
  }
  return figure;
}

struct Gait {
  float speed = 0.0F;    ///< Metres a second at which a planted foot moves back.
  float seconds = 0.0F;  ///< For two steps.
  float contact = 0.0F;  ///< The share of those for which a foot is down.
  float lead = 0.0F;     ///< The share of its way on the ground that lies ahead of the hips.
  float height = 0.0F;   ///< Metres, of the hips.
  float bounce = 0.0F;   ///< Metres higher over the planted foot. A runner is lower there.
  float lift = 0.0F;     ///< Metres, of the swinging foot.
  float lean = 0.0F;     ///< Degrees, as are the rest.
  float swing = 0.0F;
  float elbow = 0.0F;
};

constexpr Gait walking{1.4F, 1.0F, 0.58F, 0.39F, 0.938F, 0.019F, 0.03F, 3.0F, 23.0F, 22.0F};
constexpr Gait running{4.0F, 0.68F, 0.31F, 0.36F, 0.915F, -0.03F, 0.27F, 10.0F, 36.0F, 88.0F};
constexpr Gait sprinting{6.5F, 0.56F, 0.25F, 0.34F, 0.9F, -0.028F, 0.42F, 17.0F, 55.0F, 92.0F};

/// The heel comes down at a `time` of 0.
Limb stride(const Gait& gait, int side, float time) {
  const float way = gait.speed * gait.seconds * gait.contact;
  const float x = x_of(side) * 0.08F;
  const auto down = [&](float share) {
    const float pitch = 16.0F * (1.0F - glm::smoothstep(0.0F, 0.2F, share)) -
                        48.0F * std::pow(std::max(share - 0.5F, 0.0F) * 2.0F, 2.3F);
    return planted(x, way * (share - gait.lead), pitch);
  };
  if (time < gait.contact) {
    return down(time / gait.contact);
  }
  const float share = (time - gait.contact) / (1.0F - gait.contact);
  const float eased = glm::smoothstep(0.0F, 1.0F, share);
  const float arc = sine(std::pow(share, 0.72F) / 2.0F);
  Limb leg = down(1.0F);
  leg.end = glm::mix(leg.end, down(0.0F).end, eased);
  leg.end.y += gait.lift * arc;
  leg.end.z += 0.45F * gait.lift * sine(share);  // It trails, and then reaches.
  leg.turn.x = glm::mix(-48.0F, 16.0F, eased) - 110.0F * gait.lift * arc * (1.0F - share);
  return leg;
}

Attitude stepping(const Gait& gait, float time) {
  const float over_foot = time - gait.contact / 2.0F;
  const float twist = 0.2F * gait.swing * cosine(time);
  Attitude figure{.hips = {-0.014F * cosine(over_foot),
                           gait.height + gait.bounce * cosine(2.0F * over_foot), 0},
                  .pelvis = {-0.6F * gait.lean, -twist, -2.0F * cosine(over_foot)},
                  .chest = {-0.4F * gait.lean, 2.3F * twist, 2.5F * cosine(over_foot)},
                  .head = {0.7F * gait.lean, -1.2F * twist, 0.0F}};
  for (const int side : {0, 1}) {
    figure.legs[side] = stride(gait, side, glm::fract(time + 0.5F * static_cast<float>(side)));
    const float forward = x_of(side) * cosine(time + (gait.bounce < 0.0F ? 0.08F : -0.03F));
    swing_arm(figure, side, gait.swing * (forward - 0.25F), gait.elbow + 11.0F * forward,
              0.05F - 0.0006F * gait.elbow * forward);
  }
  return figure;
}

Attitude fleeing(float time) {
  Attitude figure = stepping(running, time);
  figure.chest.x -= 14.0F;
  figure.head.x = 2.0F;
  for (const int side : {0, 1}) {
    const float x = x_of(side);
    figure.arms[side] = {from_shoulder(figure, side, {-0.05F * x, 0.3F, -0.1F}), {x, 0.0F, -1.0F}};
  }
  return figure;
}

/// Both hands hold a weapon that points `pitch` degrees above -Z.
Attitude aiming(Attitude figure, float pitch) {
  figure.chest = Vec3(0.4F * pitch - 5.0F, -22.0F, 0.0F) - figure.pelvis;
  figure.head = {0.5F * pitch, 20.0F, -6.0F};
  const Quat raised = turn_of({pitch, 0.0F, 0.0F});
  const Vec3 wrist = from_shoulder(figure, 1, {}) + raised * Vec3(-0.045F, 0.025F, -0.39F);
  figure.arms = {Limb{wrist + raised * Vec3(-0.05F, -0.02F, -0.08F),
                      {-0.5F, -1, 0},
                      {80.0F + pitch, -25, 0},
                      1},
                 Limb{wrist, {0.8F, -1.0F, 0.0F}, {90.0F + pitch, 0.0F, 0.0F}, 1.0F}};
  return figure;
}

Attitude braced(float time) {
  return {.hips = {0.0F, 0.925F + 0.003F * sine(time), 0.0F},
          .pelvis = {0.0F, -18.0F, 0.0F},
          .legs = {planted(-0.13F, -0.15F, 0.0F, -5.0F), planted(0.16F, 0.17F, 0.0F, -35.0F)}};
}

Attitude falling(float time) {
  Attitude figure{.hips = {0.0F, 0.96F, 0.0F}, .chest = {-8.0F, 0.0F, 0.0F}, .head = {-8.0F, 0, 0}};
  for (const int side : {0, 1}) {
    const float x = x_of(side);
    const Vec3 circling(0.0F, x * cosine(time), x * sine(time));
    figure.arms[side] = {Vec3(0.58F * x, 1.42F, -0.14F) + 0.09F * circling, {0.0F, -1.0F, 0.7F}};
    figure.legs[side] = {Vec3(0.14F * x, 0.21F, 0.04F) + circling * Vec3(0.0F, 0.06F, -0.13F),
                         {0.15F * x, 0.0F, -1.0F},
                         {-15.0F, 0.0F, 0.0F}};
  }
  return figure;
}

/// The crawl.
Attitude swimming(float time) {
  const float roll = 24.0F * sine(time);
  Attitude figure{.hips = {0.0F, 1.22F, 0.25F},
                  .pelvis = {-78.0F, 0.0F, 0.0F},
                  .chest = {4.0F, roll, 0.0F},
                  .head = {42.0F, -0.4F * roll, 0.0F}};
  for (const int side : {0, 1}) {
    const float x = x_of(side);
    const float stroke = time + 0.5F * static_cast<float>(1 - side);
    const float deep = sine(stroke);
    const float raised = std::max(-deep, 0.0F);
    figure.arms[side] = {from_shoulder(figure, side, {}) + Vec3(x * (0.04F + 0.27F * raised),
                                                                deep * (deep > 0 ? -0.42F : -0.14F),
                                                                -0.5F * cosine(stroke)),
                         {x, 0.9F + raised, 0.0F}};
    const float kick = x * sine(3.0F * time);
    figure.legs[side] = {{0.09F * x, 1.1F + 0.13F * kick, 1.09F}, {0, -1, 0}, {-60.0F, 0, 0}};
  }
  return figure;
}

Attitude treading(float time) {
  Attitude figure{.hips = {0.0F, 0.88F + 0.02F * sine(2.0F * time), 0.08F},
                  .pelvis = {-12.0F, 0.0F, 0.0F},
                  .head = {14.0F, 0.0F, 0.0F},
                  .arms = both({{0.42F + 0.15F * sine(time), 1.24F, -0.32F + 0.1F * sine(time)},
                                {0.6F, -0.3F, 1.0F}})};
  for (const int side : {0, 1}) {
    const float x = x_of(side);
    figure.legs[side] = {
        {0.16F * x, 0.22F + 0.1F * x * sine(time), 0.12F + 0.14F * x * cosine(time)},
        {0.3F * x, 0.0F, -1.0F},
        {-25.0F, 0.0F, 0.0F}};
  }
  return figure;
}

Attitude sitting(float time) {
  return {.hips = {0.0F, 0.11F, 0.0F},
          .pelvis = {20.0F, 0.0F, 0.0F},
          .chest = {-12.0F + sine(time), 0.0F, 0.0F},
          .head = {-8.0F, 5.0F * sine(time), 0.0F},
          .arms = both({{0.16F, 0.37F, -0.33F}, {0.5F, -1.0F, 0.3F}}),
          .legs = both({{0.13F, -0.1F, -0.7F}, {0.15F, 1.0F, 0.0F}, {30.0F, 0.0F, 0.0F}, 1.0F})};
}

Attitude riding(float time) {
  return {
      .hips = {0.0F, 0.12F, 0.0F},
      .pelvis = {-20.0F, 0.0F, 0.0F},
      .chest = {-14.0F + sine(time), 0.0F, 0.0F},
      .head = {28.0F, 0.0F, 0.0F},
      .arms = both({{0.29F, 0.29F, -0.56F}, {1.0F, -0.7F, 0.5F}, {70.0F, 0.0F, -70.0F}, 1.0F}),
      .legs = both({{0.24F, -0.39F, -0.03F}, {0.3F, 0.0F, -1.0F}, {-12.0F, -8.0F, 0.0F}, 1.0F})};
}

Attitude between(Attitude figure, const Attitude& other, float share) {
  for (const auto part : {&Attitude::hips, &Attitude::pelvis, &Attitude::chest, &Attitude::head}) {
    figure.*part = glm::mix(figure.*part, other.*part, share);
  }
  for (const auto limbs : {&Attitude::arms, &Attitude::legs}) {
    for (const int side : {0, 1}) {
      const Limb& from = (figure.*limbs)[side];
      const Limb& to = (other.*limbs)[side];
      (figure.*limbs)[side] = {glm::mix(from.end, to.end, share),
                               glm::mix(glm::normalize(from.bend), glm::normalize(to.bend), share),
                               glm::mix(from.turn, to.turn, share),
                               glm::mix(from.firm, to.firm, share)};
    }
  }
  return figure;
}

struct Key {
  float seconds = 0.0F;
  Attitude figure;
};

Clip keyed(std::string name, const std::vector<Key>& keys) {
  const float seconds = keys.back().seconds;
  return clip_of(std::move(name), seconds, static_cast<int>(seconds * 30.0F), [&](float share) {
    const float time = share * seconds;
    const auto next =
        std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, time, {}, &Key::seconds);
    const Key& last = *(next - 1);
    const float even = (time - last.seconds) / (next->seconds - last.seconds);
    // Half eased, so that the motion flows through a key without stopping there.
    return between(last.figure, next->figure, (even + glm::smoothstep(0.0F, 1.0F, even)) / 2.0F);
  });
}

Clip jump() {
  const Attitude push{.hips = {0.0F, 0.87F, 0.0F},
                      .pelvis = {-16.0F, 0.0F, 0.0F},
                      .head = {12.0F, 0.0F, 0.0F},
                      .arms = both({{0.3F, 0.88F, 0.1F}, {0.4F, 0.0F, 1.0F}}),
                      .legs = both(planted(0.11F, 0.03F))};
  const Attitude leap{.hips = {0.0F, 0.99F, 0.0F},
                      .chest = {-4.0F, -8.0F, 0.0F},
                      .arms = {Limb{{-0.4F, 1.08F, 0.12F}, {-0.4F, 0.0F, 1.0F}},
                               Limb{{0.3F, 1.45F, -0.36F}, {0.4F, -1.0F, 0.3F}}},
                      .legs = {Limb{{-0.11F, 0.48F, -0.14F}, {0, 0.3F, -1}, {-25.0F, 0, 0}, 1.0F},
                               Limb{{0.1F, 0.18F, 0.24F}, {0, 0, -1}, {-55.0F, 0, 0}, 1.0F}}};
  return keyed("jump", {{0.0F, push}, {0.17F, leap}, {0.5F, falling(0.0F)}});
}

Clip throwing() {
  const Limbs stand{planted(-0.13F, -0.2F), planted(0.14F, 0.16F, 0.0F, -25.0F)};
  const Limbs pushed{stand[0], planted(0.14F, 0.16F, -30.0F, -10.0F)};
  const Limb tucked{{-0.3F, 1.05F, 0.0F}, {-0.5F, -0.3F, 1.0F}};
  const Attitude drawn{.hips = {0.02F, 0.92F, 0.06F},
                       .pelvis = {4.0F, -25.0F, 0.0F},
                       .chest = {8.0F, -32.0F, 0.0F},
                       .head = {0.0F, 50.0F, 0.0F},
                       .arms = {Limb{{-0.2F, 1.42F, -0.48F}, {-1.0F, -1.0F, 0.3F}},
                                Limb{{0.3F, 1.58F, 0.45F}, {1.0F, -0.8F, 0.0F}}},
                       .legs = stand};
  const Attitude released{.hips = {0.0F, 0.92F, -0.06F},
                          .pelvis = {-5.0F, 6.0F, 0.0F},
                          .chest = {-6.0F, 14.0F, 8.0F},
                          .head = {10.0F, -18.0F, -6.0F},
                          .arms = {tucked, Limb{{0.26F, 1.82F, -0.4F}, {1.0F, -0.4F, -0.2F}}},
                          .legs = pushed};
  const Attitude spent{.hips = {-0.02F, 0.9F, -0.1F},
                       .pelvis = {-12.0F, 14.0F, 0.0F},
                       .chest = {-16.0F, 24.0F, 0.0F},
                       .head = {22.0F, -32.0F, 0.0F},
                       .arms = {tucked, Limb{{0.0F, 1.05F, -0.7F}, {1.0F, -0.3F, 0.3F}}},
                       .legs = pushed};
  return keyed("throw", {{0.0F, between(idle(0.0F), drawn, 0.5F)},
                         {0.13F, drawn},
                         {0.25F, released},
                         {0.42F, spent},
                         {0.8F, idle(0.0F)}});
}

Attitude lying() {
  return {.hips = {0.0F, 0.115F, 0.1F},
          .pelvis = {90.0F, 0.0F, 0.0F},
          .head = {2.0F, 28.0F, 0.0F},
          .arms = {Limb{{-0.46F, 0.05F, 0.15F}, {-1.0F, -0.1F, 0.4F}},
                   Limb{{0.6F, 0.05F, 0.36F}, {0.5F, -0.1F, 1.0F}}},
          .legs = {Limb{{-0.2F, 0.08F, -0.76F}, {-0.5F, 1.0F, 0.0F}, {-25.0F, 0.0F, 0.0F}},
                   Limb{{0.15F, 0.09F, -0.7F}, {1.0F, 0.7F, 0.0F}, {-25.0F, 0.0F, 0.0F}}}};
}

/// On the ground, leaning back on both hands.
Attitude propped() {
  const Limb leg{{0.15F, ankle + 0.01F, -0.42F}, {0.2F, 1.0F, -0.3F}, {8.0F, 0.0F, 0.0F}, 1.0F};
  return {.hips = {0.0F, 0.135F, 0.12F},
          .pelvis = {48.0F, 0.0F, 0.0F},
          .chest = {-30.0F, 0.0F, 0.0F},
          .head = {-15.0F, 0.0F, 0.0F},
          .arms = both({{0.32F, 0.1F, 0.36F}, {0.5F, 0.0F, 1.0F}, {0.0F, 0.0F, 60.0F}, 1.0F}),
          .legs = both(leg)};
}

Clip dying() {
  const Limbs staggered{planted(-0.13F, -0.12F), planted(0.13F, 0.04F, 0.0F, -12.0F)};
  const Attitude struck{.hips = {0.0F, 0.91F, 0.06F},
                        .chest = {20.0F, 12.0F, 0.0F},
                        .head = {22.0F, 0.0F, 0.0F},
                        .arms = both({{0.4F, 1.25F, -0.2F}, {0.6F, -1.0F, 0.5F}}),
                        .legs = staggered};
  const Attitude buckled{.hips = {0.02F, 0.66F, 0.16F},
                         .pelvis = {38.0F, 10.0F, 0.0F},
                         .chest = {4.0F, 16.0F, 0.0F},
                         .head = {14.0F, 10.0F, 0.0F},
                         .arms = {Limb{{-0.5F, 0.85F, 0.25F}, {-0.6F, -0.6F, 1.0F}},
                                  Limb{{0.42F, 1.2F, 0.1F}, {0.6F, -0.6F, 1.0F}}},
                         .legs = staggered};
  Attitude landed = lying();
  landed.hips.y = 0.17F;
  landed.pelvis.x = 72.0F;
  landed.chest.x = -12.0F;
  landed.arms = both({{0.5F, 0.55F, 0.35F}, {1.0F, -0.6F, 0.5F}});
  landed.legs = both({{0.16F, 0.16F, -0.58F}, {0.2F, 1.0F, -0.2F}, {20.0F, 0.0F, 0.0F}, 1.0F});
  Attitude bounced = lying();
  bounced.head.x = -16.0F;
  for (const int side : {0, 1}) {
    bounced.arms[side].end.y += 0.14F;
    bounced.legs[side].end.y += 0.1F;
  }
  return keyed("die", {{0.0F, idle(0.0F)},
                       {0.15F, struck},
                       {0.45F, buckled},
                       {0.7F, landed},
                       {0.83F, bounced},
                       {1.1F, lying()}});
}

Clip getting_up() {
  const Limbs under = both(planted(0.15F, -0.06F, 0.0F, -10.0F));
  const Attitude crouched{.hips = {0.03F, 0.36F, 0.2F},
                          .pelvis = {-14.0F, 0.0F, -8.0F},
                          .chest = {-34.0F, -12.0F, -10.0F},
                          .head = {20.0F, 0.0F, 8.0F},
                          .arms = {Limb{{-0.16F, 0.52F, -0.38F}, {-1.0F, -0.3F, 0.5F}},
                                   Limb{{0.42F, 0.16F, 0.02F}, {0.5F, 0, 1}, {0, 0, 50.0F}, 1.0F}},
                          .legs = under};
  const Attitude rising{.hips = {0.0F, 0.72F, 0.15F},
                        .pelvis = {-32.0F, 0.0F, 0.0F},
                        .chest = {-16.0F, 0.0F, 0.0F},
                        .head = {26.0F, 0.0F, 0.0F},
                        .arms = both({{0.19F, 0.66F, -0.2F}, {1.0F, 0.0F, 0.7F}}),
                        .legs = under};
  return keyed(
      "get_up",
      {{0.0F, lying()}, {0.42F, propped()}, {0.85F, crouched}, {1.2F, rising}, {1.6F, idle(0.0F)}});
}

}  // namespace

Rig person_rig() {
  const auto gait = [](const char* name, const Gait& how) {
    return clip_of(name, how.seconds, 32, [&](float time) { return stepping(how, time); });
  };
  const auto aim = [](const char* name, float pitch) {
    return clip_of(name, 3.0F, 4, [&](float time) { return aiming(braced(time), pitch); });
  };
  Rig rig = person_skeleton();
  rig.clips = {clip_of("idle", 7.0F, 24, idle),
               gait("walk", walking),
               gait("run", running),
               gait("sprint", sprinting),
               clip_of("flee", running.seconds, 32, fleeing),
               jump(),
               clip_of("fall", 0.9F, 12, falling),
               clip_of("swim", 1.5F, 36, swimming),
               clip_of("tread", 1.6F, 16, treading),
               clip_of("sit", 6.0F, 8, sitting),
               clip_of("ride", 4.0F, 4, riding),
               aim("aim", 0.0F),
               aim("aim_up", 60.0F),
               aim("aim_down", -60.0F),
               clip_of("aim_walk", walking.seconds, 32,
                       [](float time) { return aiming(stepping(walking, time), 0.0F); }),
               throwing(),
               dying(),
               getting_up()};
  return rig;
}

}  // namespace sprawl
