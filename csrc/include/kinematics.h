// kinematics for a C or C++ program that embeds Lua. Link to the CMake target kinematics::kinematics, and to the Lua
// whose headers it was built with.
#ifndef KINEMATICS_H
#define KINEMATICS_H

#include <stddef.h>
#include <stdint.h>

#define KINEMATICS_VERSION "0.2.0"

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// Puts every module of the library into `package.preload`, so that `require("kinematics")` needs no file. Call it once
// for each state. It leaves the stack as it was, and like any call into Lua it can raise when memory runs out.
void kinematics_preload(struct lua_State *L);

// One field of a component, to be read for many entities.
typedef struct kinematics_column {
    const char *component; // the name of a component or tag, such as "position"
    const char *field;     // such as "x"; or NULL, to ask only that entities have the component or tag
    double *values;        // room for `capacity` values; unused when `field` is NULL
} kinematics_column;

enum { KINEMATICS_MAX_COLUMNS = 64 };

// What kinematics_read returns when it reads nothing.
enum kinematics_error {
    KINEMATICS_NOT_A_WORLD = -1,
    KINEMATICS_BAD_COLUMNS = -2,
    KINEMATICS_NO_SUCH_COMPONENT = -3,
    KINEMATICS_NO_SUCH_FIELD = -4,
    KINEMATICS_NOT_NUMERIC = -5
};

// Reads the entities that have the components and tags of all `count` columns, from the world at the stack index
// `world`. They come in the order in which they got the first column's, as in a query. The first `capacity` of them
// are written to each column's values, and to `ids` unless that is NULL. A boolean is read as 0 or 1, and an entity
// as its id or 0.
//
// Returns how many entities there are, which may be more than `capacity`, or else a negative kinematics_error. It runs
// no Lua code, changes nothing, and leaves the stack as it was.
ptrdiff_t kinematics_read(struct lua_State *L, int world, const kinematics_column *columns, size_t count, uint64_t *ids,
                          size_t capacity);

// A sentence that explains a negative result of kinematics_read.
const char *kinematics_error_message(ptrdiff_t error);

#ifdef __cplusplus
}
#endif

#endif
