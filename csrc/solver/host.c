#include "solver/host.h"

#include <stdlib.h>

void kinHostFail(const KinHost *host) {
    host->outOfMemory(host->context);
    abort();
}
