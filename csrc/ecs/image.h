// An image is a table's contents at one time: an immutable tree of pages. Images share the pages and the branches
// that they have in common, so making one, or going back to one, only visits what differs.
#pragma once

#include "ecs/table.h"

// Zeroed, it is the image of an empty table.
typedef struct KinImage {
    KinPage *root;
    uint32_t count;
} KinImage;

bool kinImageCapture(KinTable *table, KinImage *image);
void kinImageRestore(KinTable *table, KinImage image);
void kinImageRelease(const KinTable *table, KinImage image);

// Drops the table's own image, which makes its next capture a whole one.
void kinImageForget(KinTable *table);

// `cells` are the page's rows in the image, or NULL where they are all zero.
typedef void KinPageVisitor(void *context, KinTable *table, uint32_t page, const KinCell *cells);

// Visits, once each, the pages where the table may differ from the image.
void kinImageCompare(KinTable *table, KinImage image, KinPageVisitor *visit, void *context);
