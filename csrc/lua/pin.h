#pragma once

// Keeps the module in memory until the process ends. While it closes a state, LuaJIT unloads modules before it has run
// all finalizers, and one of those may still call this one.
void kinPinModule(void);
