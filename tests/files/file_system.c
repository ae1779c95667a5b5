#include "files/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE = 1 << 20 }; /* more than any buffer or pipe holds */

static const uint8_t zeros[LARGE];

static orr_status put(orr_output *output, const void *data, size_t size, orr_error *error) {
    orr_sink sink = orr_output_sink(output);
    return sink.write(sink.user, data, size, error);
}

/* Ignores a failed write, as a careless caller would. */
static orr_status write_file(const char *path, const void *data, size_t size, orr_error *error) {
    orr_output *output;
    ORR_TRY(orr_output_open(path, &output, error));
    put(output, data, size, NULL);
    return orr_output_commit(output, error);
}

static mode_t mode_of(const char *path) {
    struct stat info = {0};
    assert_int_equal(lstat(path, &info), 0);
    return info.st_mode;
}

TEST(reads_a_file_up_to_the_limit) {
    orr_error error;
    orr_bytes content;
    save("five", "12345");
    assert_ok(orr_file_read("five", 5, &content, &error));
    assert_file_equals("five", (orr_span){content.data, content.size});
    free(content.data);
    assert_fails(orr_file_read("five", 4, &content, &error), ORR_LIMIT, "limit of 4 bytes");
    assert_null(content.data);

    save("empty", "");
    assert_ok(orr_file_read("empty", 0, &content, &error));
    assert_int_equal(content.size, 0);
    free(content.data);
}

TEST(says_why_it_cannot_read) {
    orr_error error;
    orr_bytes content;
    assert_fails(orr_file_read("gone.rle", 9, &content, &error), ORR_IO, "gone.rle: no such file");
    assert_fails(orr_file_read(".", 9, &content, &error), ORR_IO, "is a directory");
    assert_fails(orr_file_read("", 9, &content, &error), ORR_INVALID, "empty");
}

static void do_nothing(int number) {
    (void)number;
}

static void interrupt_often(void) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_usec = 200}, {.tv_usec = 200}}, NULL);
}

/* The writer is a grandchild, and both sides are interrupted all the while. */
static bool pass_through_fifo(void) {
    noise *source = make_noise(LARGE, 1, 1);
    bool writing = fork() == 0;
    interrupt_often();
    if (writing)
        _exit(write_file("fifo", source->pixels, LARGE, NULL));
    orr_bytes content;
    bool same = orr_file_read("fifo", LARGE, &content, NULL) == ORR_OK && content.size == LARGE &&
                memcmp(content.data, source->pixels, LARGE) == 0;
    free(content.data);
    free(source);
    return same;
}

TEST(reads_and_writes_a_fifo_despite_signals) {
    assert_int_equal(mkfifo("real", 0600), 0);
    assert_int_equal(symlink("real", "fifo"), 0);
    assert_int_equal(run_in_child(pass_through_fifo), 0);
    assert_true(S_ISLNK(mode_of("fifo")));
    assert_true(S_ISFIFO(mode_of("real")));
}

TEST(stops_reading_a_pipe_at_the_limit) {
    assert_int_equal(mkfifo("fifo", 0600), 0);
    pid_t writer = fork();
    if (writer == 0)
        _exit(write_file("fifo", zeros, LARGE, NULL));
    orr_error error;
    orr_bytes content;
    assert_fails(orr_file_read("fifo", 1024, &content, &error), ORR_LIMIT, "limit of 1 KiB");
    /* The writer has lost its reader, and must fail rather than die of SIGPIPE. */
    int outcome;
    assert_int_equal(waitpid(writer, &outcome, 0), writer);
    assert_true(WIFEXITED(outcome));
    assert_int_equal(WEXITSTATUS(outcome), ORR_IO);
}

TEST(replaces_the_target_only_on_commit) {
    orr_error error;
    orr_output *output;
    noise *source = make_noise(LARGE, 1, 1);
    save("out", "old");
    assert_ok(orr_output_open("out", &output, &error));
    uint64_t seed = 1;
    for (size_t done = 0, size; done < LARGE; done += size) {
        size = orr_min(random_below(&seed, 1u << random_below(&seed, 19)), LARGE - done);
        assert_ok(put(output, source->pixels + done, size, &error));
    }
    assert_file_holds("out", "old");
    assert_ok(orr_output_commit(output, &error));
    assert_file_equals("out", (orr_span){source->pixels, LARGE});
    assert_int_equal(count_files(), 1);
    free(source);
}

TEST(discarding_leaves_nothing) {
    orr_error error;
    orr_output *first, *second;
    assert_ok(orr_output_open("out", &first, &error));
    assert_ok(orr_output_open("out", &second, &error));
    assert_ok(put(first, zeros, LARGE, &error));
    orr_output_discard(first);
    orr_output_discard(second);
    orr_output_discard(NULL);
    assert_int_equal(count_files(), 0);
}

TEST(keeps_permissions_and_heeds_the_umask) {
    orr_error error;
    mode_t before = umask(027);
    assert_ok(write_file("out", "new", 3, &error));
    assert_int_equal(mode_of("out") & 0777, 0640);
    assert_int_equal(chmod("out", 0764), 0);
    assert_ok(write_file("out", "newer", 5, &error));
    assert_int_equal(mode_of("out") & 0777, 0764);
    umask(before);
}

TEST(writes_through_links) {
    orr_error error;
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_int_equal(symlink("folder/second", "first"), 0);
    assert_int_equal(symlink("real", "folder/second"), 0);
    assert_ok(write_file("first", "made", 4, &error));
    assert_file_holds("folder/real", "made");
    assert_ok(write_file("first", "replaced", 8, &error));
    assert_file_holds("folder/real", "replaced");
    assert_true(S_ISLNK(mode_of("first")) && S_ISLNK(mode_of("folder/second")));
}

TEST(appends_to_a_file_named_by_descriptor) {
    orr_error error;
    save("log", "earlier, ");
    int log = open("log", O_WRONLY | O_APPEND);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", log);
    assert_int_equal(symlink(path, "stdout"), 0);
    assert_ok(write_file("stdout", "later", 5, &error));
    assert_int_equal(close(log), 0);
    assert_file_holds("log", "earlier, later");
    assert_fails(write_file("stdout", "", 0, &error), ORR_IO, "not open for writing");
}

TEST(takes_the_longest_name_and_a_change_of_folder) {
    char name[256] = {0};
    memset(name, 'n', sizeof name - 1);
    orr_error error;
    orr_output *output;
    assert_ok(orr_output_open(name, &output, &error));
    assert_ok(put(output, "here", 4, &error));
    assert_int_equal(mkdir("elsewhere", 0700) || chdir("elsewhere"), 0);
    assert_ok(orr_output_commit(output, &error));
    assert_int_equal(chdir(".."), 0);
    assert_file_holds(name, "here");
}

TEST(refuses_an_impossible_target_on_opening) {
    orr_error error;
    orr_output *output;
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_fails(orr_output_open(".", &output, &error), ORR_IO, "is a directory");
    assert_fails(orr_output_open("no/out", &output, &error), ORR_IO, "no/out: its folder does not");
    assert_fails(orr_output_open("no/", &output, &error), ORR_IO, "its folder does not exist");
    assert_fails(orr_output_open("loop", &output, &error), ORR_IO, "cannot write loop");
    assert_fails(orr_output_open("", &output, &error), ORR_INVALID, "empty");
    assert_null(output);
    assert_int_equal(count_files(), 1);
}

static bool is_refused_as_an_ordinary_user(void) {
    enum { NOBODY = 65534 };
    if (geteuid() == 0 && (setgid(NOBODY) != 0 || setuid(NOBODY) != 0))
        return false;
    orr_output *output;
    return orr_output_open("locked/out", &output, NULL) == ORR_IO &&
           orr_output_open("read-only", &output, NULL) == ORR_IO;
}

TEST(respects_write_protection) {
    save("read-only", "old");
    assert_int_equal(chmod(".", 0777) || chmod("read-only", 0444) || mkdir("locked", 0555), 0);
    assert_int_equal(run_in_child(is_refused_as_an_ordinary_user), 0);
}

static bool fill_the_disk(void) {
    limit_file_size(100);
    orr_error on_writing, on_committing;
    return write_file("out", zeros, LARGE, &on_writing) == ORR_IO &&
           write_file("out", zeros, 101, &on_committing) == ORR_IO &&
           strstr(on_writing.message, "cannot write out: File too large") &&
           strcmp(on_writing.message, on_committing.message) == 0;
}

TEST(a_full_disk_leaves_the_target_whole) {
    save("out", "old");
    assert_int_equal(run_in_child(fill_the_disk), 0);
    assert_file_holds("out", "old");
    assert_int_equal(count_files(), 1);
}

static bool die_in_mid_write(void) {
    orr_output *output;
    return orr_output_open("out", &output, NULL) == ORR_OK &&
           put(output, zeros, LARGE, NULL) == ORR_OK && raise(SIGKILL) == 0;
}

static bool drafts_are_unnamed(void) {
#if defined(O_TMPFILE) && !defined(ORR_NAMED_DRAFTS)
    int unnamed = open(".", O_WRONLY | O_TMPFILE, 0600);
    return unnamed >= 0 && close(unnamed) == 0;
#else
    return false;
#endif
}

TEST(a_kill_leaves_the_target_whole) {
    save("out", "old");
    assert_int_equal(run_in_child(die_in_mid_write), -SIGKILL);
    assert_file_holds("out", "old");
    assert_int_equal(count_files(), drafts_are_unnamed() ? 1 : 2);
}

TEST(a_failed_rename_leaves_no_draft) {
    orr_error error;
    orr_output *output;
    assert_ok(orr_output_open("out", &output, &error));
    assert_int_equal(mkdir("out", 0700), 0);
    assert_fails(orr_output_commit(output, &error), ORR_IO, "cannot write out");
    assert_int_equal(count_files(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(reads_a_file_up_to_the_limit),
        SCRATCH_TEST(says_why_it_cannot_read),
        SCRATCH_TEST(reads_and_writes_a_fifo_despite_signals),
        SCRATCH_TEST(stops_reading_a_pipe_at_the_limit),
        SCRATCH_TEST(replaces_the_target_only_on_commit),
        SCRATCH_TEST(discarding_leaves_nothing),
        SCRATCH_TEST(keeps_permissions_and_heeds_the_umask),
        SCRATCH_TEST(writes_through_links),
        SCRATCH_TEST(appends_to_a_file_named_by_descriptor),
        SCRATCH_TEST(takes_the_longest_name_and_a_change_of_folder),
        SCRATCH_TEST(refuses_an_impossible_target_on_opening),
        SCRATCH_TEST(respects_write_protection),
        SCRATCH_TEST(a_full_disk_leaves_the_target_whole),
        SCRATCH_TEST(a_kill_leaves_the_target_whole),
        SCRATCH_TEST(a_failed_rename_leaves_no_draft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
