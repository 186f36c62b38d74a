#include "ecs/validate.h"

static void validateTable(const KinTable *table) {
    KIN_ASSERT(table->count <= table->capacity);
    // Appending a row and comparing pages both rely on the cells past the last row being zero.
    uint32_t endOfPage = ((table->count >> table->pageShift) + 1) << table->pageShift;
    for (uint32_t row = table->count; row < endOfPage && row < table->capacity; row++) {
        for (uint32_t cell = 0; cell < table->width; cell++) KIN_ASSERT(kinTableRow(table, row)[cell].bits == 0);
    }

    uint32_t dirtyPages = 0;
    for (uint32_t page = 0; page < table->isDirty.capacity; page++) dirtyPages += table->isDirty.items[page];
    KIN_ASSERT(dirtyPages == table->dirtyPages.count);
    for (uint32_t at = 0; at < table->dirtyPages.count; at++) {
        KIN_ASSERT(table->isDirty.items[table->dirtyPages.items[at]]);
    }
}

void kinValidateStore(const KinStore *store) {
    validateTable(&store->table);
    uint32_t members = 0, mappedSlots = 0;
    for (uint32_t row = 0; row < store->table.count; row++) {
        const KinCell *cells = kinTableRow(&store->table, row);
        KinId id = cells[KIN_ROW_ID].bits;
        KIN_ASSERT(cells[KIN_ROW_STAMP].bits > (row ? kinTableRow(&store->table, row - 1)[KIN_ROW_STAMP].bits : 0));
        KIN_ASSERT(id ? kinStoreFindSlot(store, kinSlotOf(id)) == row + 1 : row >= store->firstHole);
        for (uint32_t field = 0; field < store->schema->fieldCount; field++) {
            KIN_ASSERT(id ? kinFieldAccepts(&store->schema->fields[field], cells[KIN_ROW_FIELDS + field])
                          : cells[KIN_ROW_FIELDS + field].bits == 0);
        }
        members += id != 0;
    }
    for (uint32_t slot = 0; slot < store->rowOfSlot.capacity; slot++) mappedSlots += store->rowOfSlot.items[slot] != 0;
    KIN_ASSERT(members == store->members && mappedSlots == members);
}

void kinValidateWorld(const KinWorld *world) {
    validateTable(&world->entities);
    for (uint32_t number = 0; number < world->stores.count; number++) {
        const KinStore *store = world->stores.items[number];
        kinValidateStore(store);
        for (uint32_t row = 0; row < store->table.count; row++) {
            KIN_ASSERT(!kinStoreIdAt(store, row) || kinEntityIsAlive(world, kinStoreIdAt(store, row)));
        }
    }
    for (uint32_t number = 0; number < world->ledgers.count; number++) {
        validateTable(&world->ledgers.items[number]->table);
    }
}
