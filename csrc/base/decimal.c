#include "base/decimal.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

void kinUseDecimalPoint(char *text) {
    // The mark, which may take several bytes, is what printf puts between these two digits.
    char half[16];
    (void)snprintf(half, sizeof half, "%.1f", 0.5);
    const char *mark = half + 1;
    size_t size = strlen(mark) - 1;

    for (char *at = text; *at; at++) {
        if (!isDigit(at[0]) || strncmp(at + 1, mark, size) != 0 || !isDigit(at[1 + size])) continue;
        at[1] = '.';
        memmove(at + 2, at + 1 + size, strlen(at + 1 + size) + 1);
    }
}
