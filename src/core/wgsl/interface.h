/* What a WGSL source expects of its host: bindings, their layouts, and workgroup memory.
 *
 * WebGPU's C API has no reflection, and wgpu-native leaves workgroup memory unchecked, so we read
 * the declarations ourselves. Function bodies are the compiler's business. */
#ifndef ORR_CORE_WGSL_INTERFACE_H
#define ORR_CORE_WGSL_INTERFACE_H

#include <orrery/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ORR_WGSL_MAX_BINDINGS = 16, ORR_WGSL_MAX_MEMBERS = 64, ORR_WGSL_MAX_NAME = 64 };

/* The scalar types found anywhere within a type, as a set. An atomic counts as what it holds. */
enum { ORR_WGSL_U32 = 1, ORR_WGSL_I32 = 2, ORR_WGSL_F32 = 4 };

typedef enum orr_wgsl_access { ORR_WGSL_UNIFORM, ORR_WGSL_READ, ORR_WGSL_WRITE } orr_wgsl_access;

typedef struct orr_wgsl_binding {
    char name[ORR_WGSL_MAX_NAME];
    uint32_t slot;
    orr_wgsl_access access;
    uint32_t scalars;
    uint64_t min_bytes; /* the type's size, with one element in a runtime-sized array */
    uint64_t stride;    /* of the runtime-sized array that it is or ends in; else 0 */
} orr_wgsl_binding;

typedef struct orr_wgsl_member {
    char name[ORR_WGSL_MAX_NAME];
    uint32_t offset, size;
} orr_wgsl_member;

typedef struct orr_wgsl_interface {
    char entry[ORR_WGSL_MAX_NAME];
    uint32_t workgroup_size[3];
    uint64_t workgroup_bytes; /* of the variables that the entry point can reach */
    bool uses_subgroups;
    /* Those that the entry point can reach, in order of declaration. All are buffers in group 0,
     * and at most one is a uniform. */
    uint32_t binding_count;
    orr_wgsl_binding bindings[ORR_WGSL_MAX_BINDINGS];
    /* The members of the uniform's struct; one, named as the binding, if it is not a struct. */
    uint32_t member_count;
    orr_wgsl_member members[ORR_WGSL_MAX_MEMBERS];
} orr_wgsl_interface;

/* `entry` names a compute entry point; NULL takes the only one. Messages begin "line N: " where a
 * line is at fault. Also refuses text that would crash the compiler instead of failing in it:
 * see limits.h. */
orr_status orr_wgsl_read_interface(const char *source, const char *entry, orr_wgsl_interface *found,
                                   orr_error *error);

#endif
