#include "ecs/schema.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"

bool kinRefuse(KinProblem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    kinUseDecimalPoint(problem->text);
    return false;
}

int kinSchemaFind(const KinSchema *schema, const char *name) {
    for (uint32_t field = 0; field < schema->fieldCount; field++) {
        if (strcmp(schema->fields[field].name, name) == 0) return (int)field;
    }
    return -1;
}

const char *kinFieldExpects(const KinField *field) {
    switch (field->type) {
    case KIN_NUMBER:
        if (!field->bounded) return "a finite number";
        return field->maximum == 1 ? "a number from 0 to 1" : "a finite number that is not negative";
    case KIN_INTEGER: return field->bounded ? "an integer from 0 to 0xFFFFFFFF" : "an integer";
    case KIN_BOOLEAN: return "a boolean";
    case KIN_ENTITY: return "an entity id or nil";
    case KIN_STRING: return "a string or nil";
    case KIN_AXIS: return "\"x\" or \"z\"";
    default: return "any value";
    }
}
