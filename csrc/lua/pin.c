#include "lua/pin.h"

#if defined(_WIN32)
#include <windows.h>

static const char insideModule = 0;

void kinPinModule(void) {
    HMODULE module;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &insideModule, &module);
}

#elif defined(__APPLE__)
#include <dlfcn.h>

static const char insideModule = 0;

void kinPinModule(void) {
    Dl_info module;
    if (dladdr(&insideModule, &module)) (void)dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

#else

// The linker's `-z nodelete` has done it. Calling dlopen would take another library on an old glibc.
void kinPinModule(void) {
}

#endif
