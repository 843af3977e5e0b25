#include "base/path.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char root[] = "/tmp/coppice-path-XXXXXX";

static void enter_root(void) {
    cr_assert(mkdtemp(root) && chdir(root) == 0);
}

static void remove_root(void) {
    char command[64];
    snprintf(command, sizeof command, "rm -r %s", root);
    cr_assert_eq(system(command), 0);
}

TestSuite(path, .init = enter_root, .fini = remove_root);

static void touch(const char *path) {
    FILE *file = fopen(path, "w");
    cr_assert(file && fclose(file) == 0);
}

Test(path, splits_at_the_last_slash) {
    cr_assert(text_is(path_last_name(text_of("/a/b")), "b"));
    cr_assert(text_is(path_parent(text_of("/a/b")), "/a"));
    cr_assert(text_is(path_last_name(text_of("a")), "a"));
    cr_assert(text_is(path_parent(text_of("a")), ""));
}

Test(path, makes_missing_parents) {
    cr_assert(path_make_directories("a/b//c/") && access("a/b/c", F_OK) == 0);
    cr_assert(path_make_directories("a/b"));
    touch("file");
    cr_assert_not(path_make_directories("file/below"));
    cr_assert_not(path_make_directories(""));
}

Test(path, is_absolute_whether_or_not_it_exists) {
    cr_assert(path_make_directories("real") && symlink("real", "link") == 0);
    char *linked = path_absolute("link"), *missing = path_absolute("not/yet");
    cr_assert(linked[0] == '/' && text_ends_with(text_of(linked), "/real"));
    cr_assert(missing[0] == '/' && text_ends_with(text_of(missing), "/not/yet"));
    free(linked);
    free(missing);
}

static bool count_file(const char *path, Text name, const struct stat *status, void *count, Error *error) {
    cr_assert(S_ISREG(status->st_mode) && text_ends_with(text_of(path), name.chars));
    ++*(int *)count;
    return text_is(name, "a/one") || text_is(name, "twin/one") || text_is(name, ".two") ||
           error_set(error, "visited %s", path);
}

Test(path, a_walk_follows_links_but_no_circle) {
    cr_assert(path_make_directories(".top/a") && path_make_directories(".top/.git"));
    touch(".top/a/one");
    touch(".top/.two");
    touch(".top/.git/three");
    cr_assert(!symlink("a", ".top/twin") && !symlink("..", ".top/a/up") && !symlink("gone", ".top/broken"));
    int count = 0;
    Error error;
    cr_assert(path_walk_files(".top/", NULL, count_file, &count, &error), "%s", error.message);
    cr_assert_eq(count, 3);
    cr_assert_not(path_walk_files(".top/a", NULL, count_file, &count, &error));
}

static bool enters_all(const char *path, Text name) {
    (void)path, (void)name;
    return true;
}

Test(path, a_walk_that_enters_hidden_directories_stays_below_its_root) {
    cr_assert(path_make_directories("outer/root/a"));
    touch("outer/root/a/one");
    touch("outer/beside");
    int count = 0;
    Error error;
    cr_assert(path_walk_files("outer/root", enters_all, count_file, &count, &error), "%s", error.message);
    cr_assert_eq(count, 1);
}
