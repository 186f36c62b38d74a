#include "ecs/image.h"

#include <string.h>

enum { BRANCH_BITS = 3, BRANCHES = 1 << BRANCH_BITS };

// A leaf has height 0 and is followed by its rows. Any other node is followed by its children.
// NULL stands for zeros. A node that is lower than its place in the tree stands for the first part of that place,
// which lets a small table's root be a leaf, and lets trees of different heights be compared.
struct KinPage {
    uint32_t owners, height;
};

static KinCell *rowsOf(KinPage *leaf) {
    return leaf ? (KinCell *)(leaf + 1) : NULL;
}

static KinPage **childrenOf(KinPage *branch) {
    return (KinPage **)(branch + 1);
}

static uint32_t rowsPerPage(const KinTable *table) {
    return 1u << table->pageShift;
}

static size_t contentSize(const KinTable *table, uint32_t height) {
    return height ? BRANCHES * sizeof(KinPage *) : (size_t)rowsPerPage(table) * table->width * sizeof(KinCell);
}

static KinPage *share(KinPage *node) {
    if (node) node->owners++;
    return node;
}

static void release(const KinTable *table, KinPage *node) {
    if (!node || --node->owners > 0) return;
    if (node->height == 0) kinTableCountReferences(table, rowsOf(node), rowsPerPage(table), kinCellRelease);
    for (int branch = 0; node->height > 0 && branch < BRANCHES; branch++) release(table, childrenOf(node)[branch]);
    kinFree(&table->heap->memory, node, sizeof(KinPage) + contentSize(table, node->height));
}

static KinPage *createNode(const KinTable *table, uint32_t height) {
    KinPage *node = kinResize(&table->heap->memory, NULL, 0, sizeof(KinPage) + contentSize(table, height));
    if (node) *node = (KinPage){.owners = 1, .height = height};
    return node;
}

static uint32_t heightOf(const KinPage *node) {
    return node ? node->height : 0;
}

// The least height at which a tree includes both this node and this page.
static uint32_t heightFor(const KinPage *node, uint32_t page) {
    uint32_t height = heightOf(node);
    while ((uint64_t)page >> (height * BRANCH_BITS)) height++;
    return height;
}

static uint32_t branchTo(uint32_t page, uint32_t height) {
    return (page >> ((height - 1) * BRANCH_BITS)) % BRANCHES;
}

static KinPage *childAt(KinPage *node, uint32_t height, uint32_t branch) {
    if (heightOf(node) == height) return childrenOf(node)[branch];
    return branch == 0 ? node : NULL;
}

static KinPage *findLeaf(KinPage *node, uint32_t page) {
    for (uint32_t height = heightFor(node, page); height > 0; height--) {
        node = childAt(node, height, branchTo(page, height));
    }
    return node;
}

// Brings one page of the table's own image up to date, copying the branches on the way that others share.
static bool capturePage(KinTable *table, uint32_t page) {
    const KinCell *rows = kinTableRow(table, page << table->pageShift);
    KinPage *old = findLeaf(table->image, page);
    if (old && memcmp(rowsOf(old), rows, contentSize(table, 0)) == 0) return true;

    KinPage **place = &table->image;
    for (uint32_t height = heightFor(*place, page); height > 0; height--) {
        if (heightOf(*place) < height || (*place)->owners > 1) {
            KinPage *copy = createNode(table, height);
            if (!copy) return false;
            for (uint32_t branch = 0; branch < BRANCHES; branch++) {
                childrenOf(copy)[branch] = share(childAt(*place, height, branch));
            }
            release(table, *place);
            *place = copy;
        }
        place = &childrenOf(*place)[branchTo(page, height)];
    }

    KinPage *leaf = createNode(table, 0);
    if (!leaf) return false;
    memcpy(rowsOf(leaf), rows, contentSize(table, 0));
    kinTableCountReferences(table, rows, rowsPerPage(table), kinCellRetain);
    release(table, *place);
    *place = leaf;
    return true;
}

static void cleanLastPage(KinTable *table) {
    table->isDirty.items[table->dirtyPages.items[--table->dirtyPages.count]] = false;
}

bool kinImageCapture(KinTable *table, KinImage *image) {
    while (table->dirtyPages.count > 0) {
        if (!capturePage(table, table->dirtyPages.items[table->dirtyPages.count - 1])) return false;
        cleanLastPage(table);
    }
    *image = (KinImage){share(table->image), table->count};
    return true;
}

typedef struct Comparison {
    KinTable *table;
    KinPageVisitor *visit;
    void *context;
} Comparison;

// Visits the clean pages that differ between the table's own image and another.
static void compareNodes(const Comparison *comparison, KinPage *own, KinPage *other, uint32_t height, uint32_t page) {
    if (height == 0) {
        KinTable *table = comparison->table;
        if (!table->isDirty.items[page]) comparison->visit(comparison->context, table, page, rowsOf(other));
        return;
    }
    for (uint32_t branch = 0; branch < BRANCHES; branch++) {
        KinPage *ownChild = childAt(own, height, branch), *otherChild = childAt(other, height, branch);
        if (ownChild != otherChild)
            compareNodes(comparison, ownChild, otherChild, height - 1, page * BRANCHES + branch);
    }
}

void kinImageCompare(KinTable *table, KinImage image, KinPageVisitor *visit, void *context) {
    for (uint32_t dirty = 0; dirty < table->dirtyPages.count; dirty++) {
        uint32_t page = table->dirtyPages.items[dirty];
        visit(context, table, page, rowsOf(findLeaf(image.root, page)));
    }
    if (table->image == image.root) return;
    uint32_t height = heightOf(table->image) > heightOf(image.root) ? heightOf(table->image) : heightOf(image.root);
    compareNodes(&(Comparison){table, visit, context}, table->image, image.root, height, 0);
}

static void restorePage(void *context, KinTable *table, uint32_t page, const KinCell *cells) {
    (void)context;
    for (uint32_t row = 0; row < rowsPerPage(table); row++) {
        kinTableReplace(table, (page << table->pageShift) + row, cells ? cells + (size_t)row * table->width : NULL);
    }
}

void kinImageRestore(KinTable *table, KinImage image) {
    kinImageCompare(table, image, restorePage, NULL);
    while (table->dirtyPages.count > 0) cleanLastPage(table);
    KinPage *previous = table->image;
    table->image = share(image.root);
    table->count = image.count;
    release(table, previous);
}

void kinImageRelease(const KinTable *table, KinImage image) {
    release(table, image.root);
}

void kinImageForget(KinTable *table) {
    if (!table->image) return;
    kinTableEdited(table, 0, table->count);
    release(table, table->image);
    table->image = NULL;
}
