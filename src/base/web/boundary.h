/* Marks the functions that cross between a wasm module and the TypeScript that instantiates it. */
#ifndef ORR_BASE_WEB_BOUNDARY_H
#define ORR_BASE_WEB_BOUNDARY_H

#include <orrery/status.h>

#include <stddef.h>

#define ORR_IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))
#define ORR_EXPORT(name) __attribute__((used, export_name(#name)))

_Static_assert(offsetof(orr_error, message) == 4 && sizeof(orr_error) == 1024,
               "heap.ts fills in an orr_error");

#endif
