/* kernel.h: your own WGSL on Orrery's arrays. examples/scale.c is a whole program.
 *
 *   struct Params { count: u32, factor: f32 }
 *   @group(0) @binding(0) var<uniform> params: Params;
 *   @group(0) @binding(1) var<storage, read_write> values: array<f32>;
 *   @compute @workgroup_size(256) fn scale(...) { ... }
 *
 *   orr_dispatch(kernel, &(orr_dispatch_desc){
 *       .bindings = {{"values", orr_whole(values)}},
 *       .params = &params, .params_size = sizeof params,
 *       .groups = orr_groups_for(kernel, count)});
 *
 * Bindings are buffers in group 0, matched by name. One may be a uniform, of up to 4 KiB, which is
 * copied at each dispatch. Types, sizes, alignment, aliasing and limits are checked before anything
 * is recorded, so a wrong call loses no earlier work.
 *
 * Leave out `enable subgroups;`, which is added where the host needs it. A counted loop whose
 * opening brace is followed by `// unroll` is unrolled; docs/kernels.md says why that matters. */
#ifndef ORRERY_KERNEL_H
#define ORRERY_KERNEL_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_kernel orr_kernel;

#define ORR_MAX_INCLUDES 8
#define ORR_MAX_BINDINGS 16

/* A member of the C struct that stands for the uniform: ORR_FIELD(my_params, factor). */
typedef struct orr_field {
    const char *name;
    size_t offset, size;
} orr_field;

#define ORR_FIELD(type, member) {#member, offsetof(type, member), sizeof(((type *)0)->member)}

typedef struct orr_kernel_desc {
    const char *name; /* for messages; NULL: "kernel" */
    const char *source;
    const char *entry; /* NULL: the only one */
    /* More WGSL, such as orr_random_wgsl(). It goes after the source, whose line numbers stay. */
    const char *includes[ORR_MAX_INCLUDES];
    /* If given, each member of the uniform must be among them, at the same offset and size. */
    const orr_field *fields;
    size_t field_count;
    bool keep_loops; /* unroll nothing: compiles sooner, and may run slower */
} orr_kernel_desc;

/* The context remembers compiled kernels, so creating the same one again is cheap. */
orr_status orr_kernel_create(orr_context *ctx, const orr_kernel_desc *desc, orr_kernel **kernel);
/* Work already recorded still runs. Accepts NULL. */
void orr_kernel_destroy(orr_kernel *kernel);

typedef struct orr_groups {
    uint32_t x, y, z; /* each at most 65,535; any 0: nothing runs */
} orr_groups;

/* Enough workgroups for `threads`, folded into x and y. A kernel finds its workgroup's number as
 * `workgroup_id.y * num_workgroups.x + workgroup_id.x`, and must ignore threads past the end. */
orr_groups orr_groups_for(const orr_kernel *kernel, uint64_t threads);

/* A view is not empty, and starts at a multiple of 256 bytes. */
typedef struct orr_binding {
    const char *name; /* NULL: this slot is unused */
    orr_view view;
} orr_binding;

typedef struct orr_dispatch_desc {
    orr_binding bindings[ORR_MAX_BINDINGS];
    const void *params;
    size_t params_size;
    orr_groups groups;
    bool as_bits;      /* declared types may differ from the arrays' */
    bool allow_unused; /* bindings that the entry point does not use are passed over */
    /* If it has an array: three ORR_U32, anywhere in it, that stand in for `groups` and are read on
     * the GPU just before the kernel runs. If any is past 65,535, nothing runs. */
    orr_view indirect;
} orr_dispatch_desc;

orr_status orr_dispatch(orr_kernel *kernel, const orr_dispatch_desc *desc);

/* orr_groups_for on the GPU: from one ORR_U32, such as orr_compact's count, to the three that
 * `indirect` takes. The views may start anywhere, and be of one array. */
orr_status orr_groups_for_count(const orr_kernel *kernel, orr_view threads, orr_view groups);

ORR_END_DECLARATIONS
#endif
