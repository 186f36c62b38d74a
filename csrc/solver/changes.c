#include "solver/changes.h"

#include <string.h>

typedef struct Comparison {
    const KinChangeVisitor *visitor;
    uint32_t store;
} Comparison;

static const KinCell *memberOrNull(const KinCell *row) {
    return row && row[KIN_ROW_ID].bits ? row : NULL;
}

static void comparePage(void *context, KinTable *table, uint32_t page, const KinCell *cells) {
    const Comparison *comparison = context;
    for (uint32_t row = 0; row < 1u << table->pageShift; row++) {
        const KinCell *now = memberOrNull(kinTableRow(table, (page << table->pageShift) + row));
        const KinCell *then = memberOrNull(cells ? cells + (size_t)row * table->width : NULL);
        bool isSame = then && now ? memcmp(now, then, table->width * sizeof *now) == 0 : then == now;
        if (!isSame) comparison->visitor->visit(comparison->visitor->context, comparison->store, then, now);
    }
}

void kinVisitChanges(const KinSnapshot *snapshot, const KinChangeVisitor *visitor) {
    // Stores and tables come in the same order, with ledgers among the tables.
    const KinWorld *world = snapshot->world;
    for (uint32_t number = 0, store = 0; store < world->stores.count; number++) {
        KinTable *table = world->tables.items[number];
        if (table != &world->stores.items[store]->table) continue;
        KinImage image = kinSnapshotImage(snapshot, number);
        bool mayDiffer = table->dirtyPages.count > 0 || table->image != image.root;
        if (mayDiffer && visitor->wants(visitor->context, store)) {
            kinImageCompare(table, image, comparePage, &(Comparison){visitor, store});
        }
        store++;
    }
}
