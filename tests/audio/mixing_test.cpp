#include <thread>

#include "audio/hearing.hpp"

namespace sprawl {
namespace {

constexpr double speed_of_sound = 343.3;
constexpr double silent = 1e-3;

TEST_F(Hearing, ASourceOnTheLeftIsLouderInTheLeftEar) {
  add_tone("tone", 400);
  open();
  loop("tone", {.position = DVec3(-5, 0, 0)});
  run(0.5);
  ears.rotation = glm::angleAxis(pi, Vec3(0, 1, 0));
  run(0.5);
  EXPECT_GT(heard(0.1, 0.5).amplitude(400, 0), 0.5 * tone_amplitude);
  EXPECT_GT(heard(0.1, 0.5).amplitude(400, 0), 4 * heard(0.1, 0.5).amplitude(400, 1));
  EXPECT_GT(heard(0.6, 1.0).amplitude(400, 1), 4 * heard(0.6, 1.0).amplitude(400, 0));
}

TEST_F(Hearing, ASoundHalvesWithEachDoublingOfDistanceUntilItsReach) {
  add_tone("tone", 400);
  open("<sound name='tone' radius='10' reach='160'/>");
  ears.position = {9e5, 0, 9e5};  // Where a float is too coarse.
  const SoundId tone = loop("tone");
  for (const double metres : {5.0, 10.0, 20.0, 40.0, 140.0, 161.0}) {
    audio->tune(tone, {.position = ears.position + DVec3(0, 0, -metres)});
    run(0.5);
  }
  const auto level = [&](int step) { return heard(0.5 * step + 0.1, 0.5 * step + 0.5).peak(); };
  EXPECT_NEAR(level(0) / level(1), 1.0, 0.03);
  EXPECT_NEAR(level(2) / level(1), 0.5, 0.02);
  EXPECT_NEAR(level(3) / level(1), 0.25, 0.01);
  EXPECT_NEAR(level(4) / level(1), 0.5 * 10 / 140, 0.004);
  EXPECT_LT(level(5), 1e-4);
}

TEST_F(Hearing, APassingEntityFallsInPitchButNotForEarsThatRideOnIt) {
  add_tone("tone", 400);
  open();
  const Entity siren = scene().create({.pose = {.position = {0, 0, -40}}});
  const auto move = [&] {
    Pose pose = scene().transforms().local(siren);
    pose.position.z += 40.0F * tick_seconds;
    scene().transforms().set_local(siren, pose);
  };
  const SoundId tone = loop("tone", {.entity = scene().id_of(siren)});
  run(2, move);
  ears.carrier = scene().id_of(siren);
  run(1, [&] {
    move();
    ears.position = scene().world_position(siren) + DVec3(0, 0, 5);
  });
  EXPECT_NEAR(heard(0.1, 0.9).hertz(), 400 * speed_of_sound / (speed_of_sound - 40), 1.0);
  EXPECT_NEAR(heard(1.1, 1.9).hertz(), 400 * speed_of_sound / (speed_of_sound + 40), 1.0);
  EXPECT_NEAR(heard(2.1, 2.9).hertz(), 400, 1.0);

  scene().destroy(siren);
  run(0.3);
  EXPECT_FALSE(audio->playing(tone));
  EXPECT_LT(heard(3.2, 3.3).peak(), silent);
}

TEST_F(Hearing, VoicesGoToTheHighestPriorityAndALoopComesBack) {
  add_tone("lowly", 300);
  add_tone("urgent", 500, 0.5);
  add_tone("once", 700);
  open(
      "<sound name='lowly' priority='10'/> <sound name='urgent' priority='11' volume='0.01'/>"
      "<sound name='once' priority='10'/>");
  loop("lowly");
  const SoundId once = audio->play("once").value();
  run(0.25);
  for (int count = 0; count < 64; ++count) {
    ASSERT_TRUE(audio->play("urgent"));
  }
  run(1);
  const double one = heard(0.05, 0.25).amplitude(300);
  EXPECT_GT(heard(0.05, 0.25).amplitude(700), 0.1);
  EXPECT_NEAR(heard(0.3, 0.7).amplitude(500), 0.64 * one, 0.01);
  EXPECT_LT(heard(0.3, 0.7).amplitude(300), silent);
  EXPECT_NEAR(heard(0.85, 1.25).amplitude(300), one, 0.01);
  EXPECT_LT(heard(0.85, 1.25).amplitude(700), silent);
  EXPECT_FALSE(audio->playing(once));
}

TEST_F(Hearing, ManyLoudSoundsDoNotClip) {
  add_tone("tone", 200);
  open();
  for (int count = 0; count < 100; ++count) {
    loop("tone", {.volume = 4.0F});
  }
  run(0.5);
  EXPECT_LT(heard(0, 0.5).peak(), 0.999);
  EXPECT_GT(heard(0.1, 0.5).amplitude(200), 0.5);
  EXPECT_LT(heard(0.1, 0.5).amplitude(600), 0.02);  // A third of it, were the peaks cut off.
}

TEST_F(Hearing, AGroupIsScaledByThePlayerTheGameAndTheMaster) {
  add_tone("song", 300);
  add_tone("bang", 500);
  open("<sound name='song' group='music'/>");
  loop("song");
  loop("bang");
  run(0.5);
  audio->set_volume(SoundGroup::music, 0.5F);
  audio->set_level(SoundGroup::music, 0.4F);
  audio->set_volume(SoundGroup::master, 0.5F);
  run(0.5);
  EXPECT_NEAR(heard(0.6, 1).amplitude(300) / heard(0.1, 0.5).amplitude(300), 0.1, 0.005);
  EXPECT_NEAR(heard(0.6, 1).amplitude(500) / heard(0.1, 0.5).amplitude(500), 0.5, 0.01);
}

TEST_F(Hearing, MusicCrossFadesAtADistrictAndKeepsItsPower) {
  add_tone("town", 100, 11);  // Long enough to be streamed.
  add_tone("docks", 160, 11);
  open(
      "<everywhere music='town' fade='0'/>"
      "<district outline='100,0 200,0 100,100' music='docks' fade='2'/>");
  ears.position = {190, 0, 90};  // Within its bounds, but not its outline.
  run(1);
  ears.position = {110, 0, 10};
  run(3);
  const double full = heard(0.5, 1).amplitude(100);
  EXPECT_GT(full, 0.1);
  EXPECT_LT(heard(0.5, 1).amplitude(160), silent);
  for (const double middle : {1.5, 2.0, 2.5}) {
    const Excerpt both = heard(middle - 0.1, middle + 0.1);
    EXPECT_NEAR(both.amplitude(160) / full, std::sin((middle - 1) * pi / 4), 0.03);
    EXPECT_NEAR(std::hypot(both.amplitude(100), both.amplitude(160)) / full, 1.0, 0.03);
  }
  EXPECT_LT(heard(3.5, 4).amplitude(100), silent);
  EXPECT_LT(heard(0, 4).greatest_step(), 0.005);

  ASSERT_TRUE(audio->choose(SoundGroup::music, "", 0.1F));
  run(0.5);
  ASSERT_TRUE(audio->choose(SoundGroup::music, std::nullopt, 0.1F));
  run(0.5);
  EXPECT_LT(heard(4.2, 4.5).peak(), silent);
  EXPECT_NEAR(heard(4.7, 5).amplitude(160), full, 0.005);
}

TEST_F(Hearing, AStreamLoopsWithNoGapAndEndsIfItDoesNot) {
  add_tone("long", 25, 10.2);
  open();
  const SoundId looped = loop("long", {.pitch = 8.0F});
  run(3);
  EXPECT_NEAR(heard(0.1, 3).amplitude(200), heard(0.1, 0.5).amplitude(200), 0.002);
  EXPECT_LT(heard(0.1, 3).greatest_step(), 0.005);

  audio->stop(looped);
  const SoundId once = audio->play("long", {.tuning = {.pitch = 8.0F}}).value();
  run(1.25);
  EXPECT_TRUE(audio->playing(once));
  run(0.1);
  EXPECT_FALSE(audio->playing(once));
}

/// Waits on another thread, for up to a minute.
bool comes_true(const std::function<bool()>& holds) {
  for (int attempt = 0; attempt < 6000 && !holds(); ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return holds();
}

TEST_F(Hearing, TheSpeakersPlayAClipAndAStreamToTheirEnds) {
  add_tone("short", 400, 0.1);
  add_tone("long", 100, 10.1);
  audio = Audio::open({.folders = {folder.path()}, .speakers = true}).value();
  const SoundId clip = audio->play("short").value();
  const SoundId stream =
      audio->play("long", {.tuning = {.pitch = 8.0F}, .group = SoundGroup::music}).value();
  EXPECT_TRUE(comes_true([&] {
    audio->pause(0.0F);  // So only the device's own time can end it.
    return !audio->playing(stream);
  }));
  EXPECT_TRUE(audio->playing(clip));
  EXPECT_TRUE(comes_true([&] {
    run(tick_seconds);
    return !audio->playing(clip);
  }));
}

TEST_F(Hearing, WithNoDeviceSoundsStillEnd) {
  add_tone("tone", 400, 0.5);
  const auto no_device = [](const SoundBackendOptions&) { return nullptr; };
  audio = Audio::open({.folders = {folder.path()}, .speakers = true, .backend = no_device}).value();
  const SoundId tone = audio->play("tone").value();
  run(0.45);
  EXPECT_TRUE(audio->playing(tone));
  run(0.1);
  EXPECT_FALSE(audio->playing(tone));
}

TEST_F(Hearing, ALoopTakesUpAnEditOfItsFile) {
  add_tone("hum", 300);
  open("", {.speakers = true});
  loop("hum");
  run(0.5);
  add_tone("hum", 500, 2);
  add_tone("new", 700);
  EXPECT_TRUE(comes_true([&] {
    audio->pause(1.0F);
    return std::ranges::contains(audio->names(), "new");
  }));
  run(0.5);
  EXPECT_NEAR(heard(0.1, 0.5).hertz(), 300, 1.0);
  EXPECT_NEAR(heard(0.6, 1).hertz(), 500, 1.0);
}

TEST_F(Hearing, ANewFilePlaysAtOnceAndABrokenEditIsAnErrorOnce) {
  open("", {.speakers = true});
  add_tone("ding", 700);
  EXPECT_TRUE(audio->play("ding"));
  EXPECT_TRUE(audio->take_edits().value());

  ASSERT_TRUE(
      write_file(folder / "sounds.xml", "<sounds version='1'><sound name='dong'/></sounds>"));
  EXPECT_FALSE(audio->play("dong"));
  const Result<bool> broken = audio->take_edits();
  ASSERT_FALSE(broken);
  EXPECT_TRUE(broken.error().message.contains("sounds.xml:1"));
  EXPECT_FALSE(audio->take_edits().value());
  EXPECT_TRUE(audio->play("ding"));
}

/// Writes down what it is told, and records a steady value.
struct NotingBackend final : SoundBackend {
  using Voices = std::map<VoiceId, std::pair<VoiceSource, VoiceState>>;

  explicit NotingBackend(Voices& noted) : voices(noted) {}

  [[nodiscard]] std::vector<std::string> own_sounds() const override { return {"bank/theme"}; }
  void start(VoiceId id, const VoiceSource& source, const VoiceState& state) override {
    voices[id] = {source, state};
  }
  void change(VoiceId id, const VoiceState& state) override { voices.at(id).second = state; }
  [[nodiscard]] bool finished(VoiceId /*id*/) const override { return false; }
  void stop(VoiceId id) override { EXPECT_EQ(voices.erase(id), 1U); }
  void update(const SoundListener& /*listener*/) override {}
  void render(std::span<float> samples) override { std::ranges::fill(samples, 0.5F); }

  Voices& voices;
};

TEST_F(Hearing, AnotherBackEndIsToldWhatPlaysAndAPauseHoldsAllButMusic) {
  NotingBackend::Voices speakers;
  NotingBackend::Voices recorder;
  open("<sound name='bank/theme' group='music' volume='0.5'/>",
       {.speakers = true, .backend = [&](const SoundBackendOptions& options) {
          return std::make_unique<NotingBackend>(options.recording ? recorder : speakers);
        }});
  ears.position = {10, 0, 0};
  loop("bank/theme");
  const SoundId horn = loop("horn", {.position = DVec3(13, 0, 4)});
  run(0.1);
  ASSERT_EQ(speakers.size(), 2U);
  const auto& [theme_source, theme] = speakers.begin()->second;
  const auto& [horn_source, horn_state] = speakers.rbegin()->second;
  EXPECT_EQ(theme_source.name, "bank/theme");
  EXPECT_EQ(theme.gain, 0.5F);
  EXPECT_EQ(horn_source.file.filename(), "horn.wav");
  EXPECT_EQ(horn_state.position, (SoundVector{3, 0, 4}));
  EXPECT_NEAR(heard(0, 0.1).peak(), 0.5, 0.002);

  audio->pause(1.0F);
  EXPECT_FALSE(theme.paused);
  EXPECT_TRUE(horn_state.paused);
  audio->stop(horn);
  run(0.1);
  EXPECT_EQ(speakers.size(), 1U);
  EXPECT_EQ(recorder.size(), 1U);
  ASSERT_TRUE(audio->finish());
  EXPECT_DOUBLE_EQ(SoundFile(folder / "run.wav").seconds(), 0.2);
}

}  // namespace
}  // namespace sprawl
