#include "replication/field_setter.hpp"

#include "animation/overrides.hpp"
#include "net/snapshot.hpp"
#include "scene/cases.hpp"

namespace sprawl {

void FieldSetter::use(const net::Catalogue& catalogue) {
  kinds_.clear();
  for (const net::Catalogue::Type& sent : catalogue.types) {
    Kind& kind = kinds_.emplace_back(
        scene_.has_component_type(sent.name) ? scene_.component_type(sent.name) : nullptr);
    for (const net::Catalogue::Column& column : sent.fields) {
      const Field* field = kind.type != nullptr ? kind.type->schema.find(column.name) : nullptr;
      kind.columns.push_back(
          {column, field != nullptr && field->type == column.type ? field : nullptr});
    }
  }
}

FieldSetter::Values FieldSetter::decode(const Kind& kind, Entries entries, std::uint64_t since) {
  Values values;
  for (const auto& [key, entry] : entries) {
    if (key.field == 0 || key.field > kind.columns.size() || entry.revision <= since) {
      continue;
    }
    const auto& [sent, field] = kind.columns[key.field - 1];
    std::optional<FieldValue> value =
        field != nullptr ? net::read_value(entry.bytes, sent) : std::nullopt;
    if (!value) {
      continue;
    }
    const FieldRules& rules = field->rules;
    if (field->type == FieldType::choice && value->numbers.size() == 1 &&
        value->numbers[0] < static_cast<double>(rules.choices.size())) {
      value = {.text = rules.choices[static_cast<std::size_t>(value->numbers[0])]};
    }
    for (double& number : value->numbers) {  // Rounding to a step may pass a limit.
      number = std::clamp(number, rules.min, rules.max);
    }
    values.emplace_back(field, std::move(*value));
  }
  return values;
}

/// The engine's systems take up a component that has been replaced, as when a script sets a field.
void FieldSetter::replace(Entity entity, const ComponentType& type, const Values& values,
                          bool keeps) {
  const auto* old = static_cast<const std::byte*>(keeps ? type.storage->value(entity) : nullptr);
  std::ignore = type.set(scene_, entity, [&](void* made) -> Result<> {
    for (const Field& field : keeps ? std::span(type.schema.fields) : std::span<const Field>()) {
      if (field.type == FieldType::entity) {
        std::memcpy(static_cast<std::byte*>(made) + field.offset, old + field.offset,
                    sizeof(Entity));
      } else {
        std::ignore = field.write(made, field.read(old));
      }
    }
    for (const auto& [field, value] : values) {
      std::ignore = field->write(made, value);
    }
    return {};
  });
}

void FieldSetter::set(Entity entity, Entries entries, std::uint64_t since) {
  const auto& [first_key, first] = entries.front();
  if (first_key.type > kinds_.size() || kinds_[first_key.type - 1].type == nullptr) {
    return;
  }
  const Kind& kind = kinds_[first_key.type - 1];
  const ComponentType& type = *kind.type;
  const bool tells_presence = first_key.field == 0;
  const bool presence_is_news = tells_presence && first.revision > since;
  if (tells_presence && first.bytes != Bytes{std::byte{1}}) {
    type.storage->remove(presence_is_news ? entity : no_entity);
    return;
  }
  const bool keeps = type.storage->contains(entity) && !(presence_is_news && since == 0);
  Values values = decode(kind, entries, keeps ? since : 0);
  if (values.empty() && (keeps || !presence_is_news)) {
    return;
  }
  const bool aims = entity == predicted &&
                    (type.schema.name == "sprawl.turret" || type.schema.name == "sprawl.character");
  std::erase_if(values, [&](const auto& change) {
    const auto& [field, value] = change;
    const bool glides = keeps && since > 0 && field->rules.step > 0.0;
    if ((glides && !aims) || field->type == FieldType::entity) {
      glides_[{entity, field}] = {&type, value, net::ticks_a_snapshot};
    }
    return glides || field->type == FieldType::entity;
  });
  if (keeps && type.declared) {
    for (const auto& [field, value] : values) {
      std::ignore = field->write(type.storage->value(entity), value);
    }
    scene_.touch(entity);
  } else if (keeps && type.schema.name == "switch" && !values.empty()) {
    set_switch(scene_, entity, values.front().second.text);
  } else if (!keeps || !values.empty()) {
    replace(entity, type, values, keeps);
  }
}

bool FieldSetter::advance(Entity entity, const Field& field, Glide& glide) {
  auto* component = static_cast<std::byte*>(glide.type->storage->value(entity));
  if (field.type == FieldType::entity) {
    const Entity target = scene_.find(std::stoull(glide.goal.text));
    std::memcpy(component + field.offset, &target, sizeof target);
    return glide.goal.text == "0";  // Its target may come and go.
  }
  FieldValue value = field.read(component);
  const double share = 1.0 / glide.ticks_left--;
  value.numbers.resize(glide.goal.numbers.size());
  for (auto&& [number, goal] : std::views::zip(value.numbers, glide.goal.numbers)) {
    const bool wraps = std::abs(goal - number) > (field.rules.max - field.rules.min) / 2.0;
    number = wraps ? goal : std::lerp(number, goal, share);
  }
  if (glide.type->storage == &scene_.registry().storage<HeldPose>()) {
    scene_.edit<HeldPose>(entity, [](HeldPose& /*changed in place*/) {});
  }
  std::ignore = field.write(component, value);
  scene_.touch(entity);
  return glide.ticks_left == 0;
}

void FieldSetter::glide() {
  std::erase_if(glides_, [&](auto& entry) {
    const auto& [entity, field] = entry.first;
    return !entry.second.type->storage->contains(entity) || advance(entity, *field, entry.second);
  });
}

}  // namespace sprawl
