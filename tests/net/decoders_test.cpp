// Each decoder gives back what was written, and outlives any damage to it.
#include "net/inputs.hpp"
#include "net/replay_file.hpp"
#include "net/snapshot.hpp"
#include "replication/own_state.hpp"
#include "samples.hpp"
#include "support/scratch_folder.hpp"

namespace sprawl::net {
namespace {

constexpr int seeds = 100;

TEST(Decoders, NumbersOfAnySizeComeBack) {
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    const std::int64_t wide = any_number(random, 64);
    const auto narrow = static_cast<std::int32_t>(any_number(random, 32));
    Bytes bytes;
    Writer{bytes}.whole(wide);
    Reader reader{bytes};
    EXPECT_EQ(reader.whole(), wide);
    EXPECT_TRUE(reader.done());
    BitWriter out;
    out.bits(5, 3);
    out.whole(narrow);
    BitReader in(out.bytes());
    EXPECT_EQ(in.bits(3), 5U);
    EXPECT_EQ(in.whole(), narrow);
    EXPECT_FALSE(in.failed());
  }
}

TEST(Decoders, ACounterIsWidenedAcrossItsWrap) {
  EXPECT_EQ(widen(2, 65'534), 65'538U);
  EXPECT_EQ(widen(65'534, 65'538), 65'534U);
}

TEST(Decoders, AMotionComesBackFromAnyGuess) {
  Random random(2);
  for (int round = 0; round < 5000; ++round) {
    const Motion motion = any_motion(random);
    const Motion guess = random.chance(0.2F) ? motion : any_motion(random);
    BitWriter out;
    write_motion(out, motion, guess);
    BitReader in(out.bytes());
    EXPECT_EQ(read_motion(in, guess), motion);
  }
}

TEST(Decoders, Snapshots) {
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    SnapshotReader reader;
    std::vector<Baseline> known(1 + random.below(20));
    for (std::uint32_t round = 1; round < 4; ++round) {
      const std::uint64_t tick = (std::uint64_t{1} << 32U) - 5 + 3ULL * round;
      const Bytes own = any_bytes(random, 40);
      const Bytes entries = any_bytes(random, 20);
      SnapshotWriter writer;
      writer.begin(tick, -3, own, any_motion(random), known.size());
      writer.add_happening(round, entries);
      for (std::uint32_t slot = 0; slot < known.size(); ++slot) {
        const Baseline next{any_motion(random), round, tick};
        writer.add_motion(round == 1 ? RecordKind::added : RecordKind::changed, slot, round,
                          next.motion, round == 1 ? nullptr : &known[slot]);
        if (round == 1) {
          writer.add_id(100 + slot);
        }
        writer.add_entries(entries);
        known[slot] = next;
      }
      Bytes packet;
      writer.finish(packet);
      EXPECT_LE(packet.size(), writer.size());
      expect_refusals(packet, random,
                      [&](ByteSpan bad) { return SnapshotReader(reader).read(bad); });
      const Snapshot snapshot = reader.read(packet).value();
      EXPECT_EQ(std::tuple(snapshot.tick, snapshot.slack, snapshot.own), std::tuple(tick, -3, own));
      EXPECT_EQ(snapshot.happenings.at(0).bytes, entries);
      ASSERT_EQ(snapshot.records.size(), known.size());
      for (const Record& record : snapshot.records) {
        EXPECT_EQ(std::tuple(record.id, record.motion, record.entries),
                  std::tuple(100 + record.slot, known[record.slot].motion, entries));
      }
    }
  }
}

TEST(Decoders, Messages) {
  for (int seed = 0; seed < seeds / 4; ++seed) {
    Random random(seed);
    const std::string text = any_text(random, seed % 2 == 0 ? 20 : 3000);
    const Catalogue catalogue{{{text, {{"points", FieldType::number, 0.5}}}}, {"sedan"}};
    const std::vector<Message> messages{Hello{7},
                                        Refusal{text},
                                        Greeting{text, "b", "c", "d", random.next(), 1},
                                        Call{text, ""},
                                        Chat{"a", text},
                                        Login{Login::Kind::account, text, "b", 5},
                                        catalogue,
                                        Bulk{any_bytes(random, 500)},
                                        Welcome{1, 2, 3, 4, catalogue}};
    for (const Message& message : messages) {
      const Bytes bytes = write_message(message);
      const Message back = read_message(bytes, 10'000).value();
      EXPECT_EQ(back.index(), message.index());
      EXPECT_EQ(write_message(back), bytes);
      expect_refusals(bytes, random, [](ByteSpan bad) { return read_message(bad, 10'000); });
    }
  }
}

TEST(Decoders, ASmallMessageCannotGrowPastTheLimit) {
  const Bytes bytes = write_message(Chat{"", std::string(1'000'000, 'a')});
  EXPECT_LT(bytes.size(), 1000U);
  EXPECT_FALSE(read_message(bytes, 16'384));
}

TEST(Decoders, Inputs) {
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    InputRun run{.last_tick = 65'500U + seed, .view_lag = seed % 20};
    PlayerInput input;
    for (std::uint32_t left = 1 + random.below(inputs_repeated); left > 0; --left) {
      input.buttons = random.chance(0.3F) ? random.next() : input.buttons;
      input.steer_steps = static_cast<std::int16_t>(any_number(random, 15));
      input.aim_along({random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), 0.5F});
      run.inputs.push_back(input);
    }
    Bytes bytes;
    write_inputs(bytes, run);
    EXPECT_EQ(read_inputs(bytes, 65'530).value(), run);
    expect_refusals(bytes, random, [](ByteSpan bad) { return read_inputs(bad, 65'530); });
  }
}

TEST(Decoders, Entries) {
  const Catalogue catalogue{{}, {"sedan", "van"}};
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const TreeHeader header{TreeHeader::Source::prefab, seed % 2 == 0 ? "van" : "unlisted"};
    const TreeStructure structure{{{2, 0, random.next()}, {4, 2, random.next()}}, {7}};
    const Pose pose{.position = {random.between(-9.0F, 9.0F), 1.0F, 2.0F}};
    std::array<Bytes, 3> values;
    write_header(values[0], header, catalogue);
    write_structure(values[1], structure);
    write_pose(values[2], pose);
    Bytes all;
    write_entry(all, header_key, values[0]);
    write_entry(all, structure_key, values[1]);
    write_entry(all, pose_key(4), values[2]);
    const std::vector<EntryView> entries = read_entries(all).value();
    ASSERT_EQ(entries.size(), 3U);
    EXPECT_EQ(entries[2].key, pose_key(4));
    EXPECT_EQ(read_header(entries[0].value, catalogue), header);
    EXPECT_EQ(read_structure(entries[1].value), structure);
    EXPECT_NEAR(read_pose(entries[2].value).value_or(Pose{}).position.x, pose.position.x, 0.001);
    expect_refusals(all, random, read_entries);
    expect_refusals(values[0], random, [&](ByteSpan bad) { return read_header(bad, catalogue); });
    expect_refusals(values[1], random, read_structure);
    expect_refusals(values[2], random, read_pose);
  }
}

struct Sample {
  bool flag = true;
  std::int32_t count = 0;
  float number = 0.0F;
  Vec3 vector{1.0F, -2.0F, 0.5F};
  std::string text;
  std::vector<float> list{1.0F, 2.0F};
};

TEST(Decoders, Values) {
  const Schema schema = SchemaOf<Sample>("sample")
                            .field("flag", &Sample::flag)
                            .field("count", &Sample::count)
                            .field("number", &Sample::number)
                            .field("vector", &Sample::vector)
                            .field("text", &Sample::text)
                            .field("list", &Sample::list)
                            .schema();
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const Sample sample{.count = static_cast<std::int32_t>(any_number(random, 32)),
                        .number = random.between(-1e6F, 1e6F),
                        .text = any_text(random, 30)};
    for (const Field& field : schema.fields) {
      Bytes bytes;
      write_value(bytes, field, &sample);
      const FieldValue back = read_value(bytes, {field.name, field.type}).value_or(FieldValue{});
      EXPECT_EQ(back.numbers, field.read(&sample).numbers) << field.name;
      EXPECT_EQ(back.text, field.read(&sample).text);
      for (std::uint8_t type = 0; type < 16; ++type) {  // A server may name any.
        std::ignore = read_value(damaged(bytes, random), {"", FieldType{type}, random.unit()});
      }
    }
  }
}

TEST(Decoders, OwnStates) {
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    OwnState state{.body = static_cast<std::uint32_t>(random.next()), .ticks_later = seed % 3};
    if (seed % 2 == 0) {
      state.state = PersonState{.ticks = seed};
    }
    state.pose().position.x = random.between(-4000.0F, 4000.0F);
    Bytes bytes;
    state.write(bytes);
    OwnState back = OwnState::read(bytes).value_or(OwnState{});
    EXPECT_EQ(std::tuple(back.body, back.state.index(), back.pose().position),
              std::tuple(state.body, state.state.index(), state.pose().position));
    expect_refusals(bytes, random, OwnState::read);
  }
}

TEST(Decoders, ADamagedReplayGivesOnlyChunksThatAreWhole) {
  const ScratchFolder folder;
  Random random(3);
  std::vector<ReplayChunk> chunks;
  ReplayWriter writer = ReplayWriter::create(folder / "good", {}).value();
  for (std::uint64_t second = 0; second < 5; ++second) {
    chunks.push_back({60 * second, 60 * second + 57, 1, {any_bytes(random, 90), Bytes(50)}});
    ASSERT_TRUE(writer.add(chunks.back()));
  }
  EXPECT_EQ(ReplayReader::open(folder / "good").value().chunks().size(), 5U);
  const Bytes good = read_file(folder / "good").value();
  int cut_short = 0;
  for (int attempt = 0; attempt < 300; ++attempt) {
    const Bytes bad = damaged(good, random);
    std::ofstream(folder / "bad", std::ios::binary)
        .write(reinterpret_cast<const char*>(bad.data()), std::ssize(bad));
    const Result<ReplayReader> reader = ReplayReader::open(folder / "bad");
    for (std::size_t index = 0; reader && index < reader->chunks().size(); ++index) {
      const auto snapshots = reader->snapshots(reader->chunks()[index]);
      EXPECT_TRUE(!snapshots || *snapshots == chunks.at(index).snapshots);
    }
    cut_short += reader && reader->is_cut_short() ? 1 : 0;
  }
  EXPECT_GT(cut_short, 50);
}

}  // namespace
}  // namespace sprawl::net
