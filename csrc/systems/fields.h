// Shorthand for the schemas of the components that the systems in this folder own.
#pragma once

#include "ecs/schema.h"

// clang-format off
#define KIN_NUMBER_FIELD(text, value) {.name = (text), .type = KIN_NUMBER, .fallback.number = (value)}
#define KIN_REQUIRED_FIELD(text) {.name = (text), .type = KIN_NUMBER, .required = true}
#define KIN_ZERO_FIELD(text, kind) {.name = (text), .type = (kind)}
#define KIN_COMPONENT_SCHEMA(text, list) {.name = (text), .fields = (list), .fieldCount = sizeof(list) / sizeof(KinField)}
#define KIN_TAG_SCHEMA(text) {.name = (text), .isTag = true}
// clang-format on
