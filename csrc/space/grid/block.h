// A box of cells in a grid.
#pragma once

#include <stdint.h>

// The cells from `low` up to but not including `high`. In 2D, z goes from 0 to 1.
typedef struct KinBlock {
    uint32_t low[3], high[3];
} KinBlock;

static inline uint64_t kinBlockVolume(const KinBlock *block) {
    return (uint64_t)(block->high[0] - block->low[0]) * (block->high[1] - block->low[1]) *
           (block->high[2] - block->low[2]);
}

// Runs a statement for each row of a block, and so for each `y` and `z`.
#define KIN_EACH_ROW(block, y, z) \
    for (uint32_t z = (block).low[2]; (z) < (block).high[2]; (z)++) \
        for (uint32_t y = (block).low[1]; (y) < (block).high[1]; (y)++)
