/* Computing with arrays as with numbers: the area and the centre of a disc, from four million
 * samples that never leave the GPU. Link orrery::compute. */
#include <orrery/calc.h>
#include <orrery/read.h>

#include <math.h>
#include <stdio.h>

enum { SIDE = 2000 };

static bool measure(orr_context *ctx, float *pi, float *centre) {
    orr_array_desc square = {ORR_F32, .rank = 2, .shape = {SIDE, SIDE}};
    orr_array *distance, *answers;
    if (orr_array_create(ctx, &square, &distance) != ORR_OK ||
        orr_vector_create(ctx, ORR_F32, 2, &answers) != ORR_OK)
        return false;

    /* x and y range over the output. Another radius would need no new kernel. */
    orr_calc_desc distances = {
        .expression = {"hypot(x - 1100, y - 950) / radius", {ORR_NUMBER("radius", 800)}},
        .output = orr_whole(distance)};
    /* Each comparison is summed as it is made, and never stored. */
    orr_calc_desc area = {.expression = {"sum(d < 1) / radius**2",
                                         {ORR_ARRAY("d", distance), ORR_NUMBER("radius", 800)}},
                          .output = {answers, 0, 1}};
    orr_calc_desc middle = {
        .expression = {"sum(x * (d < 1)) / sum(d < 1)", {ORR_ARRAY("d", distance)}},
        .output = {answers, 1, 1}};

    /* Nothing waits for the GPU until the first read. */
    return orr_calc(ctx, &distances) == ORR_OK && orr_calc(ctx, &area) == ORR_OK &&
           orr_calc(ctx, &middle) == ORR_OK &&
           orr_read_now(area.output, pi, sizeof *pi) == ORR_OK &&
           orr_read_now(middle.output, centre, sizeof *centre) == ORR_OK;
}

int main(void) {
    orr_context *ctx;
    orr_error error;
    if (orr_context_create(NULL, &ctx, &error) != ORR_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    float pi, centre;
    bool done = measure(ctx, &pi, &centre);
    if (done)
        printf("pi is about %.2f, and the centre is at x = %.1f\n", pi, centre);
    else
        fprintf(stderr, "%s\n", orr_message(ctx));
    orr_context_destroy(ctx);
    return !(done && fabsf(pi - 3.14159f) < 1e-3f && fabsf(centre - 1100) < 1e-2f);
}
