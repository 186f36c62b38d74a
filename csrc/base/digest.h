// The 64-bit digest behind hashes and checksums. Saves and recordings store its results, so it can never change.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Each step is one-to-one in either argument, so changing a single word always changes the digest.
static inline uint64_t kinDigestWord(uint64_t digest, uint64_t word) {
    uint64_t mixed = (digest ^ word) + 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return mixed ^ (mixed >> 31);
}

// The length, then the bytes as little-endian words, the last one padded with zeros.
static inline uint64_t kinDigestBytes(uint64_t digest, const void *bytes, size_t length) {
    digest = kinDigestWord(digest, length);
    for (size_t start = 0; start < length; start += 8) {
        uint64_t word = 0;
        for (size_t at = start; at < length && at < start + 8; at++) {
            word |= (uint64_t)((const uint8_t *)bytes)[at] << (8 * (at - start));
        }
        digest = kinDigestWord(digest, word);
    }
    return digest;
}

static inline uint64_t kinDigestName(const char *name) {
    return kinDigestBytes(0, name, strlen(name));
}
