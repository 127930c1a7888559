// Records a simulation with pure tones as its sounds, and measures what was recorded.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <complex>

#include "audio/audio.hpp"
#include "audio/sound_file.hpp"
#include "scene/scene.hpp"
#include "support/made_world.hpp"
#include "support/scratch_folder.hpp"

namespace sprawl {

inline constexpr double tone_amplitude = 0.25;

/// From one second of a recording to another.
struct Excerpt {
  std::span<const float> samples;  ///< Left and right by turns.

  /// Of that frequency, in the left ear or the right.
  [[nodiscard]] double amplitude(double hertz, int ear = 0) const {
    const std::size_t frames = samples.size() / 2;
    const auto turn = std::polar(1.0, 2.0 * std::numbers::pi * hertz / recording_rate);
    std::complex<double> phase = 1.0;
    std::complex<double> sum = 0.0;
    for (std::size_t frame = 0; frame < frames; ++frame, phase *= turn) {
      sum += phase * double{samples[2 * frame + ear]};
    }
    return 2.0 * std::abs(sum) / static_cast<double>(frames);
  }

  /// Of a lone tone, from how often it crosses zero.
  [[nodiscard]] double hertz() const {
    std::vector<double> rises;
    for (std::size_t index = 2; index < samples.size(); index += 2) {
      if (samples[index - 2] < 0.0F && samples[index] >= 0.0F) {
        rises.push_back(static_cast<double>(index) / 2.0 / recording_rate);
      }
    }
    return rises.size() < 2 ? 0.0 : (rises.size() - 1.0) / (rises.back() - rises.front());
  }

  [[nodiscard]] double peak() const {
    return std::max(std::ranges::max(samples), -std::ranges::min(samples));
  }

  /// From one frame to the next. A click makes a far greater one than a low tone does.
  [[nodiscard]] double greatest_step() const {
    float step = 0.0F;
    for (std::size_t index = 2; index < samples.size(); ++index) {
      step = std::max(step, std::abs(samples[index] - samples[index - 2]));
    }
    return step;
  }
};

class Hearing : public testing::Test {
 protected:
  /// The speakers are a device that keeps time and plays nothing.
  static void SetUpTestSuite() { setenv("ALSOFT_DRIVERS", "null", 1); }

  /// A mono WAV file at 8 kHz.
  void add_tone(const std::string& name, double hertz, double seconds = 1.0) const {
    constexpr std::uint32_t rate = 8'000;
    const auto frames = static_cast<std::uint32_t>(seconds * rate);
    detail::ByteWriter file;
    file.append("RIFF", 4);
    file(36 + 2 * frames);
    file.append("WAVEfmt ", 8);
    file(16U, std::uint16_t{1}, std::uint16_t{1}, rate, 2 * rate, std::uint16_t{2},
         std::uint16_t{16});
    file.append("data", 4);
    file(2 * frames);
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
      const double wave = std::sin(2.0 * std::numbers::pi * hertz * frame / rate);
      file(static_cast<std::int16_t>(std::lround(32'767 * tone_amplitude * wave)));
    }
    ASSERT_TRUE(write_file(folder / "sounds" / (name + ".wav"), file.bytes));
  }

  void open(std::string_view settings = {}, AudioOptions options = {}) {
    ASSERT_TRUE(write_file(folder / "sounds.xml",
                           fmt::format("<sounds version='1'>{}</sounds>", settings)));
    options.folders = {folder.path()};
    options.recording = folder / "run.wav";
    const Result<std::shared_ptr<Audio>> opened = Audio::open(options);
    ASSERT_TRUE(opened) << opened.error().message;
    audio = *opened;
  }

  void run(double seconds, const std::function<void()>& before_tick = [] {}) {
    for (long tick = 0; tick < std::lround(seconds * ticks_per_second); ++tick) {
      before_tick();
      audio->listen(simulation, ears);
      ASSERT_TRUE(simulation.tick());
      audio->tick(simulation);
    }
  }

  SoundId loop(const std::string& name, const Tuning& tuning = {}) {
    return audio->play(name, {.tuning = tuning, .loop = true}).value();
  }

  Excerpt heard(double from, double to) {
    const auto index = [](double time) { return 2U * std::lround(time * recording_rate); };
    if (static_cast<long>(recorded_.size()) < index(to)) {
      EXPECT_TRUE(audio->finish());
      SoundFile file(folder / "run.wav");
      recorded_ = file.read(file.seconds(), false).samples;
    }
    require(static_cast<long>(recorded_.size()) >= index(to), "that much was recorded");
    return {std::span(recorded_).subspan(index(from), index(to) - index(from))};
  }

  Scene& scene() { return simulation.scene(); }

  ScratchFolder folder;
  Jobs jobs{1};
  Simulation simulation{jobs};
  Ears ears;
  std::shared_ptr<Audio> audio;

 private:
  std::vector<float> recorded_;
};

}  // namespace sprawl
