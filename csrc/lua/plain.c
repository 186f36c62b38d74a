#include "lua/plain.h"

#include "base/digest.h"
#include "ecs/schema.h"

// The size is limited because a table that is used twice is written twice, and that can double at every level.
enum { MAX_DEPTH = 100, MAX_SIZE = 1 << 26 };

// Saves store these.
enum { FALSE_MARK = 'f', TRUE_MARK = 't', INTEGER_MARK = 'i', FLOAT_MARK = 'd', STRING_MARK = 's', TABLE_MARK = 'T' };

typedef struct Encoding {
    lua_State *L;
    KinPlainEncoder *encoder;
    size_t start;
} Encoding;

static void encodeNumber(const Encoding *encoding, int index) {
    bool byValueOnly = encoding->encoder->byValueOnly;
    KinCell cell;
    bool isInteger =
        kinToInteger(encoding->L, index, &cell.integer) && (byValueOnly || !kinIsFloat(encoding->L, index));
    if (!isInteger) cell.number = lua_tonumber(encoding->L, index);
    if (!isInteger && cell.number != cell.number) cell.bits = 0x7FF8000000000000u;
    kinWriteNumber(encoding->encoder->writer, isInteger ? INTEGER_MARK : FLOAT_MARK, 1);
    kinWriteNumber(encoding->encoder->writer, cell.bits, 8);
}

// Puts the entries that were written from `start` on in the order of their keys' digests, which `next` has no say in.
static void orderEntries(KinWriter *writer, KinKeys entries, size_t start) {
    size_t length = writer->bytes.count - start;
    uint8_t *ordered = kinWriterExtend(writer, length);
    if (!ordered) return;
    kinKeysSort(&entries);
    for (size_t entry = 0, at = 0; entry < entries.count; entry++) {
        uint64_t span = entries.items[entry].payload;
        memcpy(ordered + at, writer->bytes.items + (span >> 32), (uint32_t)span);
        at += (uint32_t)span;
    }
    memcpy(writer->bytes.items + start, ordered, length);
    writer->bytes.count -= (uint32_t)length;
}

static const char *encodeValue(const Encoding *encoding, int index, int depth);

static const char *encodeTable(const Encoding *encoding, int table, int depth) {
    lua_State *L = encoding->L;
    KinWriter *writer = encoding->encoder->writer;
    KinKeys *entries = &encoding->encoder->entries;
    if (depth == MAX_DEPTH || !lua_checkstack(L, 4))
        return "a table that contains itself (a cycle), or is nested over 100 deep";
    if (lua_getmetatable(L, table)) return "a table with a metatable";

    kinWriteNumber(writer, TABLE_MARK, 1);
    kinWriteNumber(writer, 0, 4);
    uint32_t start = writer->bytes.count, first = entries->count;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        int value = lua_gettop(L);
        uint32_t from = writer->bytes.count;
        const char *problem =
            lua_istable(L, value - 1) ? "a table as a key" : encodeValue(encoding, value - 1, depth + 1);
        if (problem || writer->failed) return problem;
        const uint8_t *key = writer->bytes.items + from;
        KinKey entry = {kinDigestBytes(0, key, writer->bytes.count - from),
                        kinDigestBytes(1, key, writer->bytes.count - from), 0};
        problem = encodeValue(encoding, value, depth + 1);
        entry.payload = (uint64_t)from << 32 | (writer->bytes.count - from);
        writer->failed = writer->failed || !kinKeysAdd(writer->memory, entries, entry);
        if (problem || writer->failed) return problem;
    }
    uint32_t count = entries->count - first;
    kinWriterPatch(writer, start - 4, count, 4);
    if (count > 1) orderEntries(writer, (KinKeys){entries->items + first, count, count}, start);
    entries->count = first;
    return NULL;
}

static const char *encodeValue(const Encoding *encoding, int index, int depth) {
    lua_State *L = encoding->L;
    KinWriter *writer = encoding->encoder->writer;
    size_t length;
    if (writer->bytes.count - encoding->start > MAX_SIZE) return "more than 64 MiB of data";
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: kinWriteNumber(writer, lua_toboolean(L, index) ? TRUE_MARK : FALSE_MARK, 1); return NULL;
    case LUA_TNUMBER: encodeNumber(encoding, index); return NULL;
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, index, &length);
        kinWriteNumber(writer, STRING_MARK, 1);
        kinWriteText(writer, text, length);
        return NULL;
    }
    case LUA_TTABLE: return encodeTable(encoding, index, depth);
    case LUA_TFUNCTION: return "a function";
    case LUA_TTHREAD: return "a thread";
    default: return "a userdata";
    }
}

const char *kinPlainEncode(lua_State *L, KinPlainEncoder *encoder) {
    int top = lua_gettop(L);
    encoder->entries.count = 0;
    const char *problem = encodeValue(&(Encoding){L, encoder, encoder->writer->bytes.count}, top, 0);
    lua_settop(L, top);
    return problem;
}

static bool decodeValue(lua_State *L, KinReader *reader, int depth) {
    uint64_t mark = kinReadNumber(reader, 1);
    if (mark == FALSE_MARK || mark == TRUE_MARK) {
        lua_pushboolean(L, mark == TRUE_MARK);
    } else if (mark == INTEGER_MARK || mark == FLOAT_MARK) {
        KinCell cell = {.bits = kinReadNumber(reader, 8)};
        if (mark == INTEGER_MARK) kinPushInteger(L, cell.integer);
        else lua_pushnumber(L, cell.number);
    } else if (mark == STRING_MARK) {
        KinReader text = kinReadText(reader);
        lua_pushlstring(L, (const char *)text.next, text.left);
    } else if (mark == TABLE_MARK && depth < MAX_DEPTH) {
        luaL_checkstack(L, 4, NULL);
        lua_newtable(L);
        for (uint32_t entries = kinReadCount(reader, 2); entries > 0; entries--) {
            if (!decodeValue(L, reader, MAX_DEPTH) || !lua_rawequal(L, -1, -1)) return false; // NaN is no key
            if (!decodeValue(L, reader, depth + 1)) return false;
            lua_rawset(L, -3);
        }
    } else {
        return false;
    }
    return !reader->failed;
}

bool kinPlainDecode(lua_State *L, KinReader *reader) {
    return decodeValue(L, reader, 0) && reader->left == 0;
}
