/* Any bytes are refused with a message, or give a checkpoint that can be written and read again. */
#include "fuzz/fuzz.h"

#include "base/size.h"
#include "base/text.h"
#include "sim/checkpoint.h"

#include <string.h>

enum { MAX_BYTES = 1 << 20 };

static size_t find(orr_span file, size_t from, const char *text) {
    for (size_t at = from, size = strlen(text); at + size <= file.size; at++)
        if (memcmp((const char *)file.data + at, text, size) == 0)
            return at;
    return file.size;
}

/* Reads an uncompressed archive without its sizes and checksums, which few mutants would pass. */
static orr_status read_unchecked(orr_span file, const char *name, uint64_t max_bytes,
                                 orr_bytes *member, orr_error *error) {
    (void)max_bytes, (void)error;
    size_t start = find(file, 0, name) + strlen(name);
    *member = (orr_bytes){0};
    if (start > file.size)
        return ORR_OK;
    size_t size = (size_t)orr_min(find(file, start, "PK\3\4"), find(file, start, "PK\1\2")) - start;
    *member = (orr_bytes){malloc(size > 0 ? size : 1), size};
    REQUIRE(member->data);
    memcpy(member->data, (const char *)file.data + start, size);
    return ORR_OK;
}

static orr_status append(void *text, const void *data, size_t size, orr_error *error) {
    orr_text_append(text, data, size);
    return orr_text_check(text, error);
}

static void require_round_trip(const orr_checkpoint *first) {
    const orr_codecs *codecs = orr_native_codecs();
    orr_text file = {0};
    orr_checkpoint second;
    REQUIRE(orr_checkpoint_write(first, codecs, (orr_sink){append, &file}, NULL) == ORR_OK);
    REQUIRE(orr_checkpoint_read((orr_span){file.data, file.size}, codecs, MAX_BYTES, &second,
                                NULL) == ORR_OK);
    size_t bytes = 4 * orr_grid_plane_words(&first->cells) * first->cells.planes;
    REQUIRE(second.step == first->step && second.cells.planes == first->cells.planes);
    REQUIRE(memcmp(second.corner, first->corner, sizeof second.corner) == 0);
    REQUIRE(memcmp(&second.world.rule, &first->world.rule, sizeof(orr_rule)) == 0);
    REQUIRE(memcmp(second.cells.words, first->cells.words, bytes) == 0);
    orr_grid_free(&second.cells);
    orr_text_free(&file);
}

static void try_with(const orr_codecs *codecs, orr_span file) {
    orr_checkpoint checkpoint;
    orr_error error = {0};
    orr_status status = orr_checkpoint_read(file, codecs, MAX_BYTES, &checkpoint, &error);
    if (status == ORR_OK)
        require_round_trip(&checkpoint);
    else
        REQUIRE(error.status == status && error.message[0] != '\0' && !checkpoint.cells.words);
    orr_grid_free(&checkpoint.cells);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_with(&(orr_codecs){.zip_read = read_unchecked}, (orr_span){data, size});
    try_with(orr_native_codecs(), (orr_span){data, size});
    return 0;
}
