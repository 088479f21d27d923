/* The fuzzer's seeds, replayed cut short, with a byte changed, and with each allocation failing. */
#include "support.h"

#include "../fuzz/parsers.h"
#include "os/file.h"

#include <glob.h>
#include <stdio.h>

/* The linker sends the project's own allocations here. When this counts down to 0, one fails. */
static long allocations_left;

static bool fails_now(void) {
    return allocations_left > 0 && --allocations_left == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names */
#define WRAP(Result, name, parameters, arguments)                                                  \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters {                                                              \
        return fails_now() ? NULL : __real_##name arguments;                                       \
    }

WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *memory, size_t size), (memory, size))
WRAP(char *, strdup, (const char *string), (string))
WRAP(char *, strndup, (const char *string, size_t size), (string, size))
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

typedef struct {
    char parser[32];
    Text text;
} Seed;

/* Returns how many seeds there are. */
static int read_seed(int index, Seed *seed) {
    glob_t files;
    Error error = {0};
    if (glob(SEEDS "/*", 0, NULL, &files) != 0)
        abort();
    const int count = (int)files.gl_pathc;
    const char *name = path_file_name(files.gl_pathv[index]);
    if (seed) {
        snprintf(seed->parser, sizeof seed->parser, "%.*s", (int)strcspn(name, "."), name);
        ck_assert(file_read(files.gl_pathv[index], &seed->text, &error));
        if (!memchr(seed->text.items, '\0', seed->text.count))
            seed->text.items[--seed->text.count] = '\0';
    }
    globfree(&files);
    return count;
}

static void assert_taken_or_explained(const Seed *seed, size_t length) {
    Error error = {0};
    const bool ok = parser_try(seed->parser, (Slice){seed->text.items, length}, &error);
    ck_assert_msg(ok || error.message[0], "%s failed with no message on: %.*s", seed->parser,
                  (int)length, seed->text.items);
}

START_TEST(every_prefix_is_read_or_gets_a_message) {
    Seed seed = {0};
    read_seed(_i, &seed);
    for (size_t length = 0; length <= seed.text.count; length++)
        assert_taken_or_explained(&seed, length);
    text_free(&seed.text);
}
END_TEST

START_TEST(a_changed_byte_is_read_or_gets_a_message) {
    static const char replacements[] = "0123-. \n,#e\"(=/\x80";
    Seed seed = {0};
    Random random = {(uint64_t)_i};
    read_seed(_i, &seed);
    for (int trial = 0; trial < 100; trial++) {
        char *byte = seed.text.items + random_below(&random, (uint32_t)seed.text.count);
        const char before = *byte;
        *byte = replacements[random_below(&random, sizeof replacements - 1)];
        assert_taken_or_explained(&seed, seed.text.count);
        *byte = before;
    }
    text_free(&seed.text);
}
END_TEST

START_TEST(each_failed_allocation_is_reported) {
    Seed seed = {0};
    read_seed(_i, &seed);
    for (long nth = 1;; nth += 1 + nth / 200) {
        Error error = {0};
        allocations_left = nth;
        const bool ok = parser_try(seed.parser, (Slice){seed.text.items, seed.text.count}, &error),
                   struck = allocations_left == 0;
        allocations_left = 0;
        if (!struck) {
            ck_assert_msg(ok && nth > 1, "%s: %s", seed.parser, error_message(&error));
            break;
        }
        ck_assert_msg(!ok, "%s went on after allocation %ld failed", seed.parser, nth);
        ck_assert_msg(strstr(error_message(&error), "out of memory"), "%s, allocation %ld: %s",
                      seed.parser, nth, error_message(&error));
    }
    text_free(&seed.text);
}
END_TEST

TCase *stress_tests(void) {
    TCase *tests = tcase_create("stress");
    const int seeds = read_seed(0, NULL);
    tcase_add_loop_test(tests, every_prefix_is_read_or_gets_a_message, 0, seeds);
    tcase_add_loop_test(tests, a_changed_byte_is_read_or_gets_a_message, 0, seeds);
    tcase_add_loop_test(tests, each_failed_allocation_is_reported, 0, seeds);
    return tests;
}
