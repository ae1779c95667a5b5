/* bins.h: agents indexed by where they are, so that each finds its neighbours in a few short runs.
 *
 *   orr_space torus = {2, {1000, 1000}, .range = 50, .wraps = {true, true}};
 *   orr_bin_grid_for(ctx, &torus, &grid);
 *   orr_vector_create(ctx, ORR_U32, grid.count + 1, &starts);
 *   orr_bin(ctx, &(orr_bin_desc){
 *       grid, .positions = boids, .stride = 4, .order = order, .starts = orr_whole(starts)});
 *
 * Bin b holds the agents order[starts[b]] up to, but without, order[starts[b + 1]], by rising
 * index. Bins are numbered along x, then y, then z. The result is the same on every adapter.
 *
 * A kernel includes orr_bins_wgsl(), takes the grid among its params as a BinGrid, and walks so:
 *
 *   let near = bins_near(params.grid, here);              // a vec3f; in 2D, z is 0
 *   for (var r = 0u; r < near.runs; r++) {
 *       let run = bin_run(params.grid, near, r);          // bins from run.x to before run.y
 *       for (var slot = starts[run.x]; slot < starts[run.y]; slot++) {
 *           let offset = bin_offset(params.grid, here, position_of(order[slot]));
 *           if dot(offset, offset) <= range * range { ... }
 *       }
 *   }
 *
 * That is usually 3 runs in 2D and 9 in 3D, and twice as many across the seam in x. It meets every
 * agent within range once, the asker included, however few the bins and however the distance is
 * rounded. bin_offset is the shortest way there, and bin_of(grid, position) a position's bin.
 *
 * The world runs from 0 to its size. A position outside is wrapped, or on a bounded axis put in the
 * outermost bin. Any bits at all give a sound index, with NaN binned as 0; but along an axis that
 * wraps, neighbours are only sure to be found within a world's size of the world. */
#ifndef ORRERY_BINS_H
#define ORRERY_BINS_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

#define ORR_MAX_BINS_AN_AXIS (1u << 16)
#define ORR_MAX_BINS (1u << 24)

/* Sizes and the range lie from 1e-12 to 1e12. */
typedef struct orr_space {
    uint32_t dimensions; /* 2 or 3 */
    float size[3];
    float range; /* how far an agent sees */
    bool wraps[3];
} orr_space;

/* Laid out as WGSL's BinGrid, which in a uniform starts at a multiple of 16 bytes. */
typedef struct orr_bin_grid {
    uint32_t bins[3], count; /* along each axis, and in all */
    float scale[3];          /* a coordinate's bin is floor(x * scale), multiplied as f32 */
    uint32_t dimensions;
    float period[3]; /* the size of an axis that wraps, or 0 */
    uint32_t zero;   /* unknown to the compiler, which so cannot rearrange arithmetic */
    float per_period[3], padding;
    float reach[3], more_padding; /* the range, and a margin for rounding */
} orr_bin_grid;

/* An axis gets max(1, floor(size / range)) equal bins, up to ORR_MAX_BINS_AN_AXIS. While that makes
 * more than ORR_MAX_BINS, the axis with most has them halved, which costs only speed. */
orr_status orr_bin_grid_for(orr_context *ctx, const orr_space *space, orr_bin_grid *grid);

/* Views may start anywhere, and each must fit a binding. */
typedef struct orr_bin_desc {
    orr_bin_grid grid;
    /* From the first agent's x, which y and z follow. ORR_F32, or ORR_U32 that holds floats' bits
     * among other fields. */
    orr_view positions;
    uint32_t stride; /* elements from one agent to the next; 0: the dimensions */
    orr_view order;  /* ORR_U32, one for each agent, which sets their number */
    orr_view starts; /* ORR_U32, grid.count + 1 */
} orr_bin_desc;

orr_status orr_bin(orr_context *ctx, const orr_bin_desc *desc);

const char *orr_bins_wgsl(void);

ORR_END_DECLARATIONS
#endif
