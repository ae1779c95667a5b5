#include "files/scratch.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int enter_scratch(void **state) {
    const char *temporary = getenv("TMPDIR");
    orr_text folder = {0};
    orr_text_printf(&folder, "%s/orrery-files-XXXXXX", temporary ? temporary : "/tmp");
    *state = folder.data;
    return mkdtemp(folder.data) ? chdir(folder.data) : -1;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info;
    (void)type;
    (void)place;
    return remove(path);
}

int leave_scratch(void **state) {
    int result = chdir("/") == 0 ? nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
    free(*state);
    return result;
}

size_t count_files(void) {
    DIR *folder = opendir(".");
    if (!folder)
        return SIZE_MAX;
    size_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2; /* . and .. */
}

orr_text load(const char *path) {
    orr_text content = {0};
    orr_text_add(&content, "");
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("%s is missing", path);
        return content;
    }
    char piece[4096];
    while (!feof(file) && !ferror(file))
        orr_text_append(&content, piece, fread(piece, 1, sizeof piece, file));
    fclose(file);
    return content;
}

void save(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    if (file) {
        fputs(text, file);
        assert_int_equal(fclose(file), 0);
    }
}

void assert_file_equals(const char *path, orr_span expected) {
    orr_text content = load(path);
    assert_int_equal(content.size, expected.size);
    assert_memory_equal(content.data, expected.data, expected.size);
    orr_text_free(&content);
}

void assert_file_holds(const char *path, const char *text) {
    assert_file_equals(path, (orr_span){text, strlen(text)});
}

static int outcome_of(pid_t child) {
    assert_true(child > 0);
    int outcome;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    return WIFSIGNALED(outcome) ? -WTERMSIG(outcome) : WEXITSTATUS(outcome);
}

void run_oracle(const char *function, const char *argument) {
    pid_t child = fork();
    if (child == 0) {
        execl(PYTHON, PYTHON, ORACLE, function, argument, (char *)NULL);
        _exit(127);
    }
    assert_int_equal(outcome_of(child), 0);
}

void assert_fact(const char *fact) {
    orr_text facts = load("facts");
    assert_contains(facts.data, fact);
    orr_text_free(&facts);
}

int run_in_child(bool (*work)(void)) {
    pid_t child = fork();
    if (child == 0)
        _exit(!work());
    return outcome_of(child);
}

void limit_file_size(size_t bytes) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
}

static orr_status write_text(void *user, const void *data, size_t size, orr_error *error) {
    orr_text_append(user, data, size);
    return orr_text_check(user, error);
}

orr_sink text_sink(orr_text *text) {
    return (orr_sink){write_text, text};
}

static orr_status write_cramped(void *user, const void *data, size_t size, orr_error *error) {
    (void)data;
    size_t *room = user;
    if (size > *room)
        return ORR_FAIL(error, ORR_IO, "no room");
    *room -= size;
    return ORR_OK;
}

orr_sink cramped_sink(size_t *room) {
    return (orr_sink){write_cramped, room};
}

noise *make_noise(uint32_t width, uint32_t height, uint64_t seed) {
    size_t stride = (size_t)width + 3;
    noise *made = malloc(sizeof *made + stride * height);
    if (!made)
        abort();
    made->picture = (orr_picture){width, height, stride, made->pixels, &made->palette};
    for (size_t i = 0; i < ORR_COUNT(made->palette.rgb); i++)
        for (size_t channel = 0; channel < 3; channel++)
            made->palette.rgb[i][channel] = (uint8_t)random_next(&seed);
    for (size_t i = 0; i < stride * height; i++)
        made->pixels[i] = (uint8_t)random_next(&seed);
    return made;
}

void append_rgb(orr_text *rgb, const orr_picture *picture) {
    for (size_t y = 0; y < picture->height; y++)
        for (size_t x = 0; x < picture->width; x++)
            orr_text_append(rgb, picture->palette->rgb[picture->pixels[y * picture->stride + x]],
                            3);
}
