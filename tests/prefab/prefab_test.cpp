#include <gtest/gtest.h>

#include "assets/pack.hpp"
#include "core/random.hpp"
#include "prefab/declarations.hpp"
#include "prefab/field_text.hpp"
#include "prefab/prefab_edits.hpp"
#include "prefab/prefab_library.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"
#include "simulation/simulation.hpp"
#include "support/scratch_folder.hpp"

namespace sprawl {
namespace {

constexpr std::string_view every_type = R"(<components version="1"><component name="sample">
  <field name="on" type="flag" default="true"/> <field name="count" type="integer"/>
  <field name="angle" type="number" unit="rad"/> <field name="way" type="vector"/>
  <field name="turn" type="rotation"/> <field name="paint" type="colour"/>
  <field name="curve" type="list"/> <field name="label" type="text"/>
  <field name="mood" type="choice" choices="calm angry"/> <field name="owner" type="id"/>
</component></components>)";

constexpr std::string_view cart = R"(<prefab version="1" prefab="sedan" scale="2">
  <sample count="3" way="1 2 3" paint="#102030" curve="1,2 3,4" mood="angry" turn="0,90,0"/>
  <override node="wheel_rear_left" position="1,2,3" tint="#ff0000"><sample on="false"/></override>
  <remove node="wheel_front_left"/>
  <node name="mast" rotation="10,20,30"><node prefab="street_lamp"/></node>
</prefab>)";

FieldValue random_value(const Field& field, Random& random) {
  const auto number = [&] {
    const double any = random.between(-1, 1) * std::pow(10.0F, random.between(-6, 9));
    return static_cast<float>(std::clamp(any, field.rules.min, field.rules.max));
  };
  const auto byte = [&] { return static_cast<double>(random.below(256)); };
  constexpr std::array pieces{" ", "a", "<", "&", "\"", "'", "\n", "\t", "\r", "é", "東", "#"};
  FieldValue value;
  switch (field.type) {
    case FieldType::flag:
      return {{static_cast<double>(random.below(2))}};
    case FieldType::integer:
      return {{std::trunc(number()) + 0.0}};  // An integer has no -0.
    case FieldType::number:
      return {{number()}};
    case FieldType::vector:
      return {{number(), number(), number()}};
    case FieldType::rotation: {
      const Quat turn(Vec3(random.unit(), random.unit(), random.unit()) * 7.0F);
      return {{turn.x, turn.y, turn.z, turn.w}};
    }
    case FieldType::colour:
      return {{byte(), byte(), byte(), random.chance(0.5F) ? 255.0 : byte()}};
    case FieldType::list:
      std::generate_n(std::back_inserter(value.numbers), random.below(9), number);
      return value;
    case FieldType::choice:
      return {.text = random.pick(field.rules.choices)};
    case FieldType::id:
      return {.text = std::to_string(random.next())};
    default:
      while (random.chance(0.8F)) {
        value.text += random.pick(pieces);
      }
      return value;
  }
}

template <class Text>
Text mutated(Text text, Random& random) {
  using Letter = Text::value_type;
  for (int edit = static_cast<int>(random.below(3)); edit >= 0; --edit) {
    const std::size_t at = random.below(text.size());
    const int kind = static_cast<int>(random.below(4));
    const auto letter =
        static_cast<Letter>(kind == 0 ? random.below(256) : random.pick("0919e-., \"</"));
    if (kind < 2) {
      text[at] = letter;
    } else if (kind == 2) {
      text.insert(text.begin() + at, letter);
    } else {
      text.erase(text.begin() + at);
    }
  }
  return text;
}

class Prefabs : public testing::Test {
 protected:
  Prefabs() {
    world = read_schemas(write("components.xml", every_type), jobs).value();
    EXPECT_TRUE(declare_component(simulation.scene(), world.declared.at(0)));
  }

  /// Not by `write_file`, which waits for the disk.
  Path write(const std::string& name, std::string_view text) {
    Path file = scratch.path() / name;
    create_directories(file.parent_path());
    std::FILE* stream = std::fopen(file.c_str(), "wb");
    EXPECT_EQ(std::fwrite(text.data(), 1, text.size(), stream), text.size());
    std::fclose(stream);
    return file;
  }

  Result<Prefab> expand(std::string_view text, const std::string& name = "top") {
    write("prefabs/" + name + ".xml", text);
    PrefabLibrary library(world.all, art(), [](const std::string&) { return fail("no models"); });
    SPRAWL_TRY(library.read_folder(scratch.path() / "prefabs"));
    return library.prefab(name);
  }

  std::string refusal(std::string_view body) {
    const auto result = expand(fmt::format("<prefab version=\"1\">\n{}</prefab>", body));
    return result ? "accepted" : result.error().message;
  }

  static const Art& art() {
    static const Art made = built_in_art();
    return made;
  }

  ScratchFolder scratch;
  Jobs jobs{1};
  Simulation simulation{jobs};
  WorldSchemas world;
};

TEST_F(Prefabs, AnyComponentSurvivesXmlUnchanged) {
  Random random(7);
  ASSERT_GT(world.all.size(), 10U);
  for (int round = 0; round < 60; ++round) {
    SourceNode node;
    for (const Schema& schema : world.all) {
      PrefabComponent& component = node.components.emplace_back(schema.name);
      for (const Field& field : schema.fields) {
        if (field.type != FieldType::entity) {
          const FieldValue value = random_value(field, random);
          component.fields.push_back({field.name, value.numbers, value.text});
        }
      }
    }
    const auto read = read_prefab_file(write("any.xml", prefab_text(node, world.all)), world.all);
    ASSERT_TRUE(read) << read.error().message;
    ASSERT_EQ(to_bytes(read->components), to_bytes(node.components))
        << prefab_text(node, world.all);
  }
}

TEST_F(Prefabs, AreWrittenAsTheyWouldBeTyped) {
  const std::string typed = R"(<sector version="1">
  <entity id="7" name="gate" prefab="sedan" position="900000.125,2,-3.3" rotation="10,-90,0">
    <sample on="false" angle="22.5" turn="0,270,0" paint="#10203080" curve="0.1,2" mood="angry"/>
    <override node="wheel_rear_left" scale="0.5" tint="#ff0000"/>
    <remove component="lod"/>
  </entity>
  <entity model="models/a b.glb" at="1.5,2" height="3"/>
</sector>
)";
  EXPECT_EQ(sector_text(read_sector_file(write("s.xml", typed), world.all).value(), world.all),
            typed);
}

TEST_F(Prefabs, AComponentInMemoryIsDescribedByWhatDiffers) {
  const NodeName name{"door"};
  const SourceNode node{.components = {describe(*find_schema(world.all, "name"), &name)}};
  EXPECT_TRUE(prefab_text(node, world.all).contains("<name text=\"door\"/>"));
}

TEST_F(Prefabs, NestAndOverrideFieldByField) {
  write("prefabs/cart.xml", cart);
  const Prefab prefab = expand(R"(<prefab version="1"><node prefab="cart" rotation="0,90,0">
    <sample count="4"/><override node="mast/street_lamp" scale="3"/>
    <override node="wheel_rear_left"><remove component="sample"/></override></node></prefab>)")
                            .value();
  Scene& scene = simulation.scene();
  const Entity root = instantiate(scene, prefab).value();
  const Entity inner = find_node(scene, root, "cart");
  EXPECT_EQ(read_field(scene, inner, "sample", "count")->numbers, std::vector{4.0});
  EXPECT_EQ(read_field(scene, inner, "sample", "mood")->text, "angry");
  EXPECT_EQ(find_node(scene, root, "wheel_front_left"), no_entity);
  const Entity wheel = find_node(scene, root, "wheel_rear_left");
  EXPECT_FALSE(read_field(scene, wheel, "sample", "on"));
  EXPECT_EQ(read_field(scene, wheel, "render", "tint")->numbers,
            (std::vector<double>{255, 0, 0, 255}));
  EXPECT_EQ(read_field(scene, wheel, "render", "mesh")->text, "sedan_wheel_left");
  const std::vector<Pose> poses = placed_poses(prefab);
  EXPECT_LT(
      glm::distance(poses[*find_under(prefab, 0, "wheel_rear_left")].position, Vec3(6, 4, -2)),
      1e-5F);
  EXPECT_EQ(poses[*find_under(prefab, 0, "street_lamp")].scale, 6.0F);
}

TEST_F(Prefabs, OneWithABuiltInNameReplacesItAndMayBuildOnIt) {
  ASSERT_TRUE(expand(R"(<prefab version="1" prefab="tree" scale="2"/>)", "tree"));
  const Prefab grove = expand(R"(<prefab version="1" prefab="tree"/>)").value();
  EXPECT_EQ(grove.nodes[0].mesh, "tree");
  EXPECT_EQ(grove.nodes[0].scale, 2.0F);
}

TEST_F(Prefabs, MistakesGiveTheLineAndTheNearestName) {
  for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
           {"<smaple/>", "<smaple> is not a known component; the nearest is 'sample'"},
           {"<sample Cuont='1'/>", "<sample> has no field 'Cuont'; the nearest is 'count'"},
           {"<sample mood='angy'/>", "the nearest is 'angry'"},
           {"<sample angle='1,5'/>", "decimal point"},
           {"<sample on='1'/>", "true or false"},
           {"<sample paint='#12345g'/>", "#rrggbb"},
           {"<sample way='1,nan,2'/>", "'nan' is not a number"},
           {"<sample/><sample/>", "comes twice"},
           {"<node postion='0,0,0'/>", "the nearest is 'position'"},
           {"<node scale='0'/>", "below"},
           {"<node prefab='sedna'/>", "the nearest is 'sedan'"},
           {"<node mesh='tre'/>", "the nearest is 'tree'"},
           {"<node name='door'/><override node='dor'/>", "the nearest is 'door'"},
           {"<node name='a'/><node name='a'/><remove node='a'/>", "2 nodes are called 'a'"},
           {"<node prefab='top'/>", "cycle: top > top"}}) {
    const std::string said = refusal(body);
    EXPECT_TRUE(said.contains("top.xml:2: ") && said.contains(message)) << said;
  }
  write("prefabs/other.xml", R"(<prefab version="1" prefab="top"/>)");
  EXPECT_TRUE(refusal("<node prefab='other'/>").contains("cycle: top > other > top"));
  EXPECT_TRUE(expand("<prefab version='2'/>").error().message.contains("newer Sprawl"));
}

TEST_F(Prefabs, AStateIsQuestionedOnlyIfItLooksLikeASlip) {
  const auto slips = [&](std::string_view set, std::string_view cases) {
    return misspelt_states(expand(fmt::format("<prefab version='1'><switch state='{}'/>"
                                              "<node><switch_case states='{}'/></node></prefab>",
                                              set, cases))
                               .value());
  };
  for (const char* typed : {"Wrecked", "wreckd", "wrekced", "wreck", "wrecket"}) {
    EXPECT_EQ(slips(typed, "whole wrecked"),
              std::vector{fmt::format(
                  "no <switch_case> has the state '{}'; the nearest is 'wrecked'", typed)});
  }
  for (const auto& [set, cases] : {std::pair{"off", "on"},
                                   {"unlocked", "locked"},
                                   {"stage1", "stage2"},
                                   {"lit_a", "lit_a lit_b"}}) {
    EXPECT_TRUE(slips(set, cases).empty()) << set;
  }
}

TEST_F(Prefabs, AByteOrderMarkLineEndsAndCommentsChangeNothing) {
  std::string dressed = "\xEF\xBB\xBF<?xml version=\"1.0\"?>";
  for (const char letter : cart) {
    dressed += letter == '\n' ? "<!-- <node/> -->\r\n" : std::string(1, letter);
  }
  EXPECT_EQ(to_bytes(expand(dressed).value()), to_bytes(expand(cart).value()));
}

TEST_F(Prefabs, NestingAndSizesPastTheLimitsAreRefused) {
  const auto repeated = [](std::string_view text, int times) {
    std::string all;
    while (times-- > 0) {
      all += text;
    }
    return all;
  };
  const auto nest = [&](int depth) {
    return repeated("<node>", depth) + repeated("</node>", depth);
  };
  EXPECT_EQ(refusal(nest(deepest_nesting - 1)), "accepted");
  EXPECT_TRUE(refusal(nest(100'000)).contains("more than 32 deep"));
  EXPECT_TRUE(refusal(std::string(16'000'001, ' ')).contains("limit of 16 MB"));
  EXPECT_TRUE(refusal("<sample label='" + std::string(5000, 'a') + "'/>").contains("4096 bytes"));
  EXPECT_TRUE(refusal("<sample curve='" + repeated("1 ", 257) + "'/>").contains("up to 256"));
  write("prefabs/p0.xml", "<prefab version='1'/>");
  write("prefabs/q0.xml", "<prefab version='1'/>");
  for (int level = 1; level < 40; ++level) {
    write(fmt::format("prefabs/p{}.xml", level),
          "<prefab version='1'>" + repeated(fmt::format("<node prefab='p{}'/>", level - 1), 10) +
              "</prefab>");
    write(fmt::format("prefabs/q{}.xml", level),
          fmt::format("<prefab version='1' prefab='q{}'/>", level - 1));
  }
  EXPECT_TRUE(refusal("<node prefab='p20'/>").contains("more than 10000 nodes"));
  EXPECT_EQ(refusal("<node prefab='q30'/>"), "accepted");
  EXPECT_TRUE(refusal("<node prefab='q20'/><node prefab='q31'/>").contains("more than 32 deep"));
}

TEST_F(Prefabs, AMutatedFileGivesAnErrorOrAPrefabThatCanBeMade) {
  Random random(11);
  int accepted = 0;
  for (int round = 0; round < 1500; ++round) {
    const std::string text = mutated(std::string(cart), random);
    if (const Result<Prefab> prefab = expand(text)) {
      const Result<Entity> root = instantiate(simulation.scene(), *prefab);
      ASSERT_TRUE(root) << root.error().message << text;
      simulation.scene().destroy(*root);
      ++accepted;
    } else {
      ASSERT_TRUE(prefab.error().message.contains("top.xml:")) << prefab.error().message;
    }
  }
  EXPECT_GT(accepted, 10);
  for (int round = 0; round < 200; ++round) {
    const auto read = read_schemas(write("c.xml", mutated(std::string(every_type), random)), jobs);
    ASSERT_TRUE(read || read.error().message.contains("c.xml:"));
  }
}

TEST_F(Prefabs, AMutatedCachePieceGivesAnErrorOrAValidResult) {
  Random random(13);
  const Prefab prefab = expand(cart).value();
  PackWriter writer;
  writer.add("piece", prefab);
  ASSERT_TRUE(writer.write(scratch.path() / "sound.pack", 1));
  const Bytes file = read_file(scratch.path() / "sound.pack").value();
  const std::string sound(reinterpret_cast<const char*>(file.data()), file.size());
  int made = 0;
  for (int round = 0; round < 2000; ++round) {
    const auto read =
        Pack::open(write("other.pack", mutated(sound, random))).and_then([](const Pack& pack) {
          return pack.read<Prefab>("piece");
        });
    ASSERT_TRUE(!read || to_bytes(*read) == to_bytes(prefab));
    // Behind the checksum too.
    if (const auto damaged = from_bytes<Prefab>(mutated(to_bytes(prefab), random))) {
      const Result<Entity> root = instantiate(simulation.scene(), *damaged);
      made += root ? 1 : 0;
      simulation.scene().destroy(root.value_or(no_entity));
      ASSERT_EQ(simulation.scene().entity_count(), 0U);
    }
  }
  EXPECT_GT(made, 10);
}

}  // namespace
}  // namespace sprawl
