#include "ecs/table.h"

#include <string.h>

#include "ecs/image.h"
#include "ecs/resource.h"

// Small, because a snapshot copies whole pages and a search keeps very many snapshots.
enum { CELLS_PER_PAGE = 32 };

void kinTableInit(KinTable *table, KinHeap *heap, uint32_t width, KinReplacing *replacing) {
    *table = (KinTable){.width = width, .heap = heap, .replacing = replacing};
    while (width << (table->pageShift + 1) <= CELLS_PER_PAGE) table->pageShift++;
}

static size_t bytesOf(const KinTable *table, size_t rows) {
    return rows * table->width * sizeof(KinCell);
}

void kinTableRelease(KinTable *table) {
    KinMemory *memory = &table->heap->memory;
    kinTableCountReferences(table, table->cells, table->count, kinCellRelease);
    kinImageRelease(table, (KinImage){table->image, 0});
    kinFree(memory, table->cells, bytesOf(table, table->capacity));
    KIN_FREE_LIST(memory, table->isDirty);
    KIN_FREE_LIST(memory, table->dirtyPages);
    table->cells = NULL;
    table->image = NULL;
    table->count = table->capacity = 0;
}

bool kinTableReserve(KinTable *table, size_t rows) {
    if (rows <= table->capacity) return true;
    size_t grown = (size_t)table->capacity + table->capacity / 2;
    size_t pages = ((rows > grown ? rows : grown) >> table->pageShift) + 1;
    size_t capacity = pages << table->pageShift;
    if (capacity > INT32_MAX || capacity > SIZE_MAX / bytesOf(table, 1)) return false;

    KinMemory *memory = &table->heap->memory;
    if (!KIN_RESERVE(memory, table->isDirty, pages) || !KIN_RESERVE(memory, table->dirtyPages, pages)) return false;
    KinCell *cells = kinResize(memory, table->cells, bytesOf(table, table->capacity), bytesOf(table, capacity));
    if (!cells) return false;
    memset(cells + (size_t)table->capacity * table->width, 0, bytesOf(table, capacity - table->capacity));
    table->cells = cells;
    table->capacity = (uint32_t)capacity;
    return true;
}

void kinTableEdited(KinTable *table, uint32_t first, uint32_t end) {
    if (!kinTableTracksEdits(table) && first < table->count) first = table->count;
    if (first >= end) return;
    for (uint32_t page = first >> table->pageShift; page <= (end - 1) >> table->pageShift; page++)
        kinTableEdit(table, page << table->pageShift);
    if (table->count < end) table->count = end;
}

void kinTableTruncate(KinTable *table, uint32_t count) {
    while (table->count > count) memset(kinTableEdit(table, --table->count), 0, bytesOf(table, 1));
}

void kinTableCopyRow(KinTable *table, uint32_t to, uint32_t from) {
    if (to != from) memcpy(kinTableEdit(table, to), kinTableRow(table, from), bytesOf(table, 1));
}

void kinCellRetain(KinHeap *heap, KinType type, KinCell cell) {
    if (type == KIN_RESOURCE) kinResourceRetain(kinResourceIn(cell));
    else kinReferenceRetain(heap, cell.bits);
}

void kinCellRelease(KinHeap *heap, KinType type, KinCell cell) {
    if (type == KIN_RESOURCE) kinResourceRelease(kinResourceIn(cell));
    else kinReferenceRelease(heap, cell.bits);
}

void kinTableCountReferences(const KinTable *table, const KinCell *rows, uint32_t count,
                             void change(KinHeap *, KinType, KinCell)) {
    const KinSchema *schema = table->references;
    if (!schema) return;
    for (size_t row = 0; row < count; row++) {
        const KinCell *fields = rows + (row + 1) * table->width - schema->fieldCount;
        for (uint32_t field = 0; field < schema->fieldCount; field++) {
            KinType type = schema->fields[field].type;
            if (kinIsCounted(type)) change(table->heap, type, fields[field]);
        }
    }
}

void kinTableReplace(KinTable *table, uint32_t row, const KinCell *cells) {
    static const KinCell zeros[KIN_MAX_HEADER + KIN_MAX_FIELDS];
    const KinCell *before = kinTableRow(table, row), *after = cells ? cells : zeros;
    uint64_t difference = 0;
    for (uint32_t cell = 0; cell < table->width; cell++) difference |= before[cell].bits ^ after[cell].bits;
    if (!difference) return;

    if (table->replacing) table->replacing(table, row, before, after);
    kinTableCountReferences(table, after, 1, kinCellRetain);
    kinTableCountReferences(table, before, 1, kinCellRelease);
    memcpy(kinTableEdit(table, row), after, bytesOf(table, 1));
}

void kinTableAssign(KinTable *table, const KinTable *source) {
    uint32_t count = source ? source->count : 0;
    for (uint32_t row = 0; row < count; row++) kinTableReplace(table, row, kinTableRow(source, row));
    for (uint32_t row = count; row < table->count; row++) kinTableReplace(table, row, NULL);
    table->count = count;
}
