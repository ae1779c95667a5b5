/* Sorts prices on the GPU, and draws them from the memory that the sort left. Writes shelf.png, or
 * the file named. Link orrery::compute, orrery::draw and orrery::files. */
#include <orrery/chart.h>
#include <orrery/files.h>
#include <orrery/read.h>
#include <orrery/sort.h>

#include <stdio.h>

enum { COUNT = 6, WIDTH = 1200, HEIGHT = 700 };

static const char *const names[COUNT] = {"Mug", "Kettle", "Teapot", "Tray", "Whisk", "Sieve"};
static const float prices[COUNT] = {14.99f, 39.50f, 24.00f, 18.75f, 16.20f, 21.30f};

static const char *name_at(void *ranking, uint64_t rank) {
    return names[((const uint32_t *)ranking)[rank]];
}

static bool sort_and_draw(orr_context *ctx, uint32_t ranking[COUNT], void *pixels) {
    orr_array *keys, *order, *picture;
    if (orr_vector_create(ctx, ORR_F32, COUNT, &keys) != ORR_OK ||
        orr_vector_create(ctx, ORR_U32, COUNT, &order) != ORR_OK ||
        orr_array_create(ctx, &(orr_array_desc){ORR_U8, 3, {HEIGHT, WIDTH, 4}}, &picture) != ORR_OK)
        return false;
    orr_sort_desc sort = {.keys = orr_whole(keys), .order = orr_whole(order), .keep_keys = true};
    orr_bars_desc bars = {.values = sort.keys,
                          .order = sort.order,
                          .high = 40,
                          .title = "Prices, cheapest first",
                          .label = name_at,
                          .user = ranking};
    /* Only the labels need the order on the host. */
    return orr_write(sort.keys, prices, sizeof prices) == ORR_OK &&
           orr_sort(ctx, &sort) == ORR_OK &&
           orr_read_now(sort.order, ranking, COUNT * sizeof *ranking) == ORR_OK &&
           orr_draw_bars(ctx, &bars, picture) == ORR_OK &&
           orr_read_now(orr_whole(picture), pixels, WIDTH * HEIGHT * 4) == ORR_OK;
}

static bool save(const char *path, const orr_image *image, orr_error *error) {
    orr_output *output;
    if (orr_output_open(path, &output, error) != ORR_OK)
        return false;
    if (orr_native_codecs()->png_write_image(image, orr_output_sink(output), error) == ORR_OK)
        return orr_output_commit(output, error) == ORR_OK;
    orr_output_discard(output);
    return false;
}

int main(int argc, char **argv) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    const char *path = argc > 1 ? argv[1] : "shelf.png";
    orr_context *ctx;
    orr_error error;
    if (orr_context_create(NULL, &ctx, &error) != ORR_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    uint32_t ranking[COUNT];
    bool drawn = sort_and_draw(ctx, ranking, pixels);
    bool saved = drawn && save(path, &(orr_image){WIDTH, HEIGHT, 4, 8, pixels}, &error);
    if (saved)
        printf("%s: from %s to %s\n", path, name_at(ranking, 0), name_at(ranking, COUNT - 1));
    else
        fprintf(stderr, "%s\n", drawn ? error.message : orr_message(ctx));
    orr_context_destroy(ctx);
    return !saved;
}
