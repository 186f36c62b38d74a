#include "space/grid/kinds.h"

#include "base/digest.h"
#include "space/box.h"

// A kind as saves and digests have it.
enum { FLAGS, CATEGORY, OFFSET, SIZE = OFFSET + 3, SLOPE = SIZE + 3, SURFACE = SLOPE + KIN_KIND_SLOPE_FIELDS };
enum { WORDS = SURFACE + KIN_KIND_SURFACE_FIELDS, GRIP = 2 };
enum { SOLID = 1, ONE_WAY = 2, HAS_SLOPE = 4, HAS_SURFACE = 8, HAS_CATEGORY = 16 };

typedef struct Words {
    KinCell at[WORDS];
} Words;

static Words wordsOf(const KinCellKind *kind) {
    Words words;
    words.at[FLAGS].integer = kind->isSolid * SOLID + kind->isOneWay * ONE_WAY + kind->hasSlope * HAS_SLOPE +
                              kind->hasSurface * HAS_SURFACE + kind->hasCategory * HAS_CATEGORY;
    words.at[CATEGORY].bits = kind->category;
    memcpy(words.at + OFFSET, kind->offset, sizeof kind->offset);
    memcpy(words.at + SIZE, kind->size, sizeof kind->size);
    memcpy(words.at + SLOPE, kind->slope, sizeof kind->slope);
    memcpy(words.at + SURFACE, kind->surface, sizeof kind->surface);
    return words;
}

static KinCellKind kindOf(const Words *words) {
    uint64_t flags = words->at[FLAGS].bits;
    KinCellKind kind = {.isSolid = flags & SOLID,
                        .isOneWay = flags & ONE_WAY,
                        .hasSlope = flags & HAS_SLOPE,
                        .hasSurface = flags & HAS_SURFACE,
                        .hasCategory = flags & HAS_CATEGORY,
                        .category = (uint32_t)words->at[CATEGORY].bits};
    memcpy(kind.offset, words->at + OFFSET, sizeof kind.offset);
    memcpy(kind.size, words->at + SIZE, sizeof kind.size);
    memcpy(kind.slope, words->at + SLOPE, sizeof kind.slope);
    memcpy(kind.surface, words->at + SURFACE, sizeof kind.surface);
    return kind;
}

KinCellKind kinWholeCell(const double cellSize[3]) {
    return (KinCellKind){.isSolid = true, .size = {cellSize[KIN_X], cellSize[KIN_Y], cellSize[KIN_Z]}};
}

static bool areEqual(const KinCellKind *a, const KinCellKind *b) {
    Words first = wordsOf(a), second = wordsOf(b);
    uint64_t difference = 0;
    for (int word = 0; word < WORDS; word++) difference |= first.at[word].bits ^ second.at[word].bits;
    return difference == 0;
}

static bool checkKind(const KinCellKind *kind, int number, const double cellSize[3], KinProblem *problem) {
    for (int axis = 0; axis < 3; axis++) {
        double offset = kind->offset[axis], size = kind->size[axis];
        if (offset >= 0 && size >= 0 && offset + size <= cellSize[axis] * (1 + 4 * DBL_EPSILON)) continue;
        return kinRefuse(problem,
                         "the box of kind %d must lie within its cell of %.16g, but %c is %.16g and %c is %.16g",
                         number, cellSize[axis], "xyz"[axis], offset, "whd"[axis], size);
    }
    double height = kind->size[KIN_Y];
    for (int end = 1; end <= 2; end++) {
        double top = kind->slope[end].number, bottom = kind->slope[end + 2].number;
        if (top >= 0 && bottom >= 0 && top - height + bottom <= kinToleranceAt(0, height)) continue;
        return kinRefuse(problem, "the slope of kind %d cuts away more than its box: %.16g and %.16g exceed h (%.16g)",
                         number, top, bottom, height);
    }
    bool isSound = (kind->slope[0].bits == KIN_X || kind->slope[0].bits == KIN_Z) && kind->surface[GRIP].number >= 0;
    for (int field = 0; field < KIN_KIND_SURFACE_FIELDS; field++) isSound &= kinIsFinite(kind->surface[field].number);
    return isSound || kinRefuse(problem, "the slope or the surface of kind %d makes no sense", number);
}

static size_t sizeOf(uint32_t count) {
    return sizeof(KinCellKinds) + count * sizeof(KinCellKind);
}

static void addKind(KinCellKinds *kinds, int number, const KinCellKind *kind) {
    kinds->placeOf[number] = (uint8_t)kinds->count;
    kinds->list[kinds->count++] = *kind;
    kinds->categories |= kind->category;
    kinds->hasSlopes |= kind->hasSlope && kind->isSolid;
    kinds->digest = kinDigestWord(kinds->digest, (uint64_t)number);
    Words words = wordsOf(kind);
    for (int word = 0; word < WORDS; word++) kinds->digest = kinDigestWord(kinds->digest, words.at[word].bits);
}

KinCellKinds *kinCellKindsCreate(KinMemory *memory, int dimensions, const double cellSize[3],
                                 const KinCellKind described[KIN_CELL_KINDS], KinProblem *problem) {
    for (int axis = 0; axis < 3; axis++) {
        if (cellSize[axis] >= 1e-6 && kinIsFinite(cellSize[axis])) continue;
        kinRefuse(problem, "cellSize must be a finite number of at least 0.000001, got %.16g", cellSize[axis]);
        return NULL;
    }
    KinCellKind whole = kinWholeCell(cellSize);
    uint32_t count = 1;
    for (int number = 1; number < KIN_CELL_KINDS; number++) {
        if (areEqual(&described[number], &whole)) continue;
        if (!checkKind(&described[number], number, cellSize, problem)) return NULL;
        count++;
    }
    KinCellKinds *kinds = kinAllocateZeroed(memory, sizeOf(count));
    if (!kinds) return NULL;

    kinds->owners = 1;
    kinds->dimensions = dimensions;
    kinds->digest = kinDigestWord(0, (uint64_t)dimensions);
    for (int axis = 0; axis < 3; axis++) {
        kinds->cellSize[axis] = cellSize[axis];
        kinds->perUnit[axis] = 1 / cellSize[axis];
        kinds->digest = kinDigestWord(kinds->digest, (KinCell){.number = cellSize[axis]}.bits);
    }
    kinds->list[kinds->count++] = whole;
    for (int number = 1; number < KIN_CELL_KINDS; number++) {
        if (!areEqual(&described[number], &whole)) addKind(kinds, number, &described[number]);
    }
    return kinds;
}

void kinCellKindsRelease(KinMemory *memory, KinCellKinds *kinds) {
    if (--kinds->owners == 0) kinFree(memory, kinds, sizeOf(kinds->count));
}

void kinCellKindsSave(const KinCellKinds *kinds, KinWriter *writer) {
    kinWriteNumber(writer, (uint64_t)kinds->dimensions, 1);
    for (int axis = 0; axis < 3; axis++) kinWriteNumber(writer, (KinCell){.number = kinds->cellSize[axis]}.bits, 8);
    kinWriteNumber(writer, kinds->count - 1, 4);
    for (int number = 1; number < KIN_CELL_KINDS; number++) {
        if (kinds->placeOf[number] == 0) continue;
        kinWriteNumber(writer, (uint64_t)number, 1);
        Words words = wordsOf(kinCellKindOf(kinds, (uint8_t)number));
        for (int word = 0; word < WORDS; word++) kinWriteNumber(writer, words.at[word].bits, 8);
    }
}

KinCellKinds *kinCellKindsLoad(KinMemory *memory, KinReader *reader, KinProblem *problem) {
    KinCellKind *described = kinAllocateZeroed(memory, KIN_CELL_KINDS * sizeof *described);
    if (!described) return NULL;
    int dimensions = (int)kinReadNumber(reader, 1);
    double cellSize[3];
    for (int axis = 0; axis < 3; axis++) cellSize[axis] = (KinCell){.bits = kinReadNumber(reader, 8)}.number;
    for (int number = 1; number < KIN_CELL_KINDS; number++) described[number] = kinWholeCell(cellSize);
    for (uint32_t count = kinReadCount(reader, 1 + sizeof(Words)); count > 0; count--) {
        uint64_t number = kinReadNumber(reader, 1);
        Words words;
        for (int word = 0; word < WORDS; word++) words.at[word].bits = kinReadNumber(reader, 8);
        described[number] = kindOf(&words);
    }
    KinCellKinds *kinds = NULL;
    if (reader->failed || (dimensions != 2 && dimensions != 3)) kinRefuse(problem, "a grid's kinds make no sense");
    else kinds = kinCellKindsCreate(memory, dimensions, cellSize, described, problem);
    kinFree(memory, described, KIN_CELL_KINDS * sizeof *described);
    return kinds;
}
