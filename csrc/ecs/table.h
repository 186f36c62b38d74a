// A flat array of rows that knows which of its pages were written. All of a world's state lives in tables, and every
// write that a snapshot must know of is marked here: that is what makes one cost only as much as what changed.
#pragma once

#include "base/assert.h"
#include "ecs/references.h"
#include "ecs/schema.h"

typedef struct KinPage KinPage;
typedef struct KinTable KinTable;

// Told of each row that a restore or a load is about to replace, to keep derived data in step. It cannot fail.
typedef void KinReplacing(KinTable *table, uint32_t row, const KinCell *before, const KinCell *after);

// The most cells that come before a row's fields.
enum { KIN_MAX_HEADER = 2 };

struct KinTable {
    KinCell *cells; // zero from row `count` on
    uint32_t width, count, capacity;
    uint32_t pageShift; // rows in a page, as a power of two
    KIN_LIST(bool) isDirty;
    KinUintList dirtyPages; // those that may differ from `image`; has room for every page, so a write cannot fail
    KinPage *image;         // the contents at the last capture or restore
    KinHeap *heap;
    const KinSchema *references; // describes the last cells of a row, when some of them are counted
    KinReplacing *replacing;
};

void kinTableInit(KinTable *table, KinHeap *heap, uint32_t width, KinReplacing *replacing);

// Leaves a valid, empty table.
void kinTableRelease(KinTable *table);

// Capacity never shrinks, so going back to an earlier state needs no memory.
bool kinTableReserve(KinTable *table, size_t rows);

// Does what kinTableEdit would have done for these rows, which were just written. They may go past `count`.
void kinTableEdited(KinTable *table, uint32_t first, uint32_t end);

// Zeroes the rows from `count` on.
void kinTableTruncate(KinTable *table, uint32_t count);

// Counts no references: one of the two rows is expected to be overwritten or truncated next.
void kinTableCopyRow(KinTable *table, uint32_t to, uint32_t from);

// These count one use more, or one less, of the reference or resource in a cell of a type that kinIsCounted.
void kinCellRetain(KinHeap *heap, KinType type, KinCell cell);
void kinCellRelease(KinHeap *heap, KinType type, KinCell cell);

// Applies one of those two to each such cell in some rows.
void kinTableCountReferences(const KinTable *table, const KinCell *rows, uint32_t count,
                             void change(KinHeap *, KinType, KinCell));

// Makes one row equal to `cells`, or zero when that is NULL, telling `replacing` if it differed.
void kinTableReplace(KinTable *table, uint32_t row, const KinCell *cells);

// Copies `source`, or nothing when that is NULL, row by row through kinTableReplace. The room must have been reserved.
void kinTableAssign(KinTable *table, const KinTable *source);

static inline const KinCell *kinTableRow(const KinTable *table, uint32_t row) {
    return table->cells + (size_t)row * table->width;
}

// A row, for writing. It may be past `count`, within the room that was reserved.
static inline KinCell *kinTableEdit(KinTable *table, uint32_t row) {
    KIN_ASSERT(row < table->capacity);
    uint32_t page = row >> table->pageShift;
    if (KIN_UNLIKELY(!table->isDirty.items[page])) {
        table->isDirty.items[page] = true;
        table->dirtyPages.items[table->dirtyPages.count++] = page;
    }
    return table->cells + (size_t)row * table->width;
}

// Until its first capture, all of a table counts as changed, so its rows may be written without kinTableEdit.
static inline bool kinTableTracksEdits(const KinTable *table) {
    return table->image != NULL;
}

// The room must have been reserved.
static inline KinCell *kinTableAppend(KinTable *table) {
    return kinTableEdit(table, table->count++);
}
