// What a component is made of. A tag is a schema without fields.
#pragma once

#include <stdint.h>

#include "base/compiler.h"

// A generation in the high bits and a slot in the low ones. 0 is no entity.
typedef uint64_t KinId;

enum { KIN_SLOT_BITS = 24, KIN_MAX_SLOT = (1 << KIN_SLOT_BITS) - 1, KIN_MAX_FIELDS = 128 };

// Every id is exact as a double.
#define KIN_MAX_ID (((KinId)1 << 53) - 1)

static inline uint32_t kinSlotOf(KinId id) {
    return (uint32_t)(id & KIN_MAX_SLOT);
}

// One field of one entity.
typedef union KinCell {
    uint64_t bits;
    int64_t integer;
    double number;
} KinCell;

// Saves store these numbers.
typedef enum KinType {
    KIN_NUMBER,
    KIN_INTEGER,
    KIN_BOOLEAN,
    KIN_ENTITY,
    KIN_STRING, // this and the next are references to the host's values, or 0
    KIN_ANY,
    KIN_AXIS,     // 0 for x, 2 for z
    KIN_RESOURCE, // see ecs/resource.h
} KinType;

static inline bool kinIsReference(KinType type) {
    return type == KIN_STRING || type == KIN_ANY;
}

// Whether a cell of this type keeps something alive.
static inline bool kinIsCounted(KinType type) {
    return kinIsReference(type) || type == KIN_RESOURCE;
}

typedef struct KinResourceType KinResourceType;

typedef struct KinField {
    const char *name;
    KinType type;
    bool required;
    bool bounded; // from 0 to `maximum`
    double maximum;
    KinCell fallback;
    const KinResourceType *resource; // for KIN_RESOURCE
} KinField;

// Why something was refused, as a sentence for the user.
typedef struct KinProblem {
    char text[640];
} KinProblem;

// Fills in the problem as printf would, and returns false.
KIN_PRINTF(2) bool kinRefuse(KinProblem *problem, const char *format, ...);

typedef struct KinDraft KinDraft;

// A rule that spans several fields or components of one entity. It is given the entity as a change would leave it
// (see ecs/write.h), and returns false, with the problem filled in, to refuse that change.
typedef bool KinEntityCheck(const KinDraft *entity, KinProblem *problem);

enum { KIN_MAX_KEYS = 32 };

typedef struct KinSchema {
    const char *name;
    const KinField *fields;
    uint32_t fieldCount;
    uint32_t key;          // A world finds the store in constant time by this number, below KIN_MAX_KEYS; 0 for none.
    KinEntityCheck *check; // NULL when each field can be checked by itself.
    bool isTag;
    bool isTransient; // It is in snapshots, but not in hashes or saves. A load leaves it to the entities that stay.
    bool isInternal;  // A host neither registers it nor shows it: see kinWorldOpenStore.
} KinSchema;

// Returns the number of the field with this name, or -1.
int kinSchemaFind(const KinSchema *schema, const char *name);

// Whether the value is of the field's type, finite and within its bounds.
static inline bool kinFieldAccepts(const KinField *field, KinCell cell) {
    switch (field->type) {
    case KIN_NUMBER:
        return field->bounded ? cell.number >= 0 && cell.number <= field->maximum : kinIsFinite(cell.number);
    case KIN_INTEGER: return !field->bounded || (cell.integer >= 0 && (double)cell.integer <= field->maximum);
    case KIN_BOOLEAN: return cell.bits <= 1;
    case KIN_ENTITY: return cell.bits <= KIN_MAX_ID;
    case KIN_AXIS: return cell.bits == 0 || cell.bits == 2;
    default: return true;
    }
}

// What the field accepts, in words that complete "must be ...".
const char *kinFieldExpects(const KinField *field);
