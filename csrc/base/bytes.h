// Little-endian writing and reading. A failure sticks, so that a caller can check once at the end.
#pragma once

#include <string.h>

#include "base/memory.h"

typedef struct KinWriter {
    KinMemory *memory;
    KIN_LIST(uint8_t) bytes;
    bool failed; // out of memory
} KinWriter;

// Adds room at the end and returns it, or NULL.
static inline uint8_t *kinWriterExtend(KinWriter *writer, size_t length) {
    writer->failed = writer->failed || length > UINT32_MAX ||
                     !KIN_RESERVE(writer->memory, writer->bytes, (size_t)writer->bytes.count + length + 1);
    if (writer->failed) return NULL;
    writer->bytes.count += (uint32_t)length;
    return writer->bytes.items + writer->bytes.count - length;
}

static inline void kinWriteBytes(KinWriter *writer, const void *bytes, size_t length) {
    uint8_t *room = kinWriterExtend(writer, length);
    if (room) memcpy(room, bytes, length);
}

// Fills in a number for which room was left earlier.
static inline void kinWriterPatch(KinWriter *writer, size_t offset, uint64_t value, size_t size) {
    for (size_t at = 0; !writer->failed && at < size; at++)
        writer->bytes.items[offset + at] = (uint8_t)(value >> (8 * at));
}

static inline void kinWriteNumber(KinWriter *writer, uint64_t value, size_t size) {
    if (kinWriterExtend(writer, size)) kinWriterPatch(writer, writer->bytes.count - size, value, size);
}

static inline void kinWriteText(KinWriter *writer, const char *text, size_t length) {
    kinWriteNumber(writer, length, 4);
    kinWriteBytes(writer, text, length);
}

typedef struct KinReader {
    const uint8_t *next;
    size_t left;
    bool failed; // ran past the end
} KinReader;

// The next bytes, as a reader of their own.
static inline KinReader kinReadBytes(KinReader *reader, size_t length) {
    reader->failed = reader->failed || length > reader->left;
    if (reader->failed) return (KinReader){reader->next, 0, true};
    reader->next += length;
    reader->left -= length;
    return (KinReader){reader->next - length, length, false};
}

static inline uint64_t kinReadNumber(KinReader *reader, size_t size) {
    KinReader bytes = kinReadBytes(reader, size);
    uint64_t value = 0;
    for (size_t at = 0; at < bytes.left; at++) value |= (uint64_t)bytes.next[at] << (8 * at);
    return value;
}

static inline KinReader kinReadText(KinReader *reader) {
    return kinReadBytes(reader, (size_t)kinReadNumber(reader, 4));
}

// A count of things that take at least `size` bytes each. A false one fails here, before anything is allocated for it.
static inline uint32_t kinReadCount(KinReader *reader, size_t size) {
    uint64_t count = kinReadNumber(reader, 4);
    reader->failed = reader->failed || count > reader->left / size;
    return reader->failed ? 0 : (uint32_t)count;
}
