#include "config/options.h"

#include <criterion/criterion.h>
#include <string.h>

Test(agent_options, are_read_with_their_escapes) {
    Options options;
    Error error;
    cr_assert(
        options_parse(&options, "out=a%2Cb%252C=c,include=x:y,record=time,memory=1g,native=on,", &error));
    cr_expect_str_eq(options.out, "a,b%2C=c");
    cr_expect_str_eq(options.include, "x:y");
    cr_expect(options.record == RECORD_TIME && options.native_frames && !options.exclude);
    cr_expect_eq(options.memory, 1 << 30);
    options_release(&options);
}

Test(agent_options, have_defaults) {
    Options options;
    Error error;
    cr_assert(options_parse(&options, "out=a", &error));
    cr_expect(options_record_paths(&options) && !options.native_frames);
    cr_expect_eq(options.memory, 256 << 20);
    options_release(&options);
}

Test(agent_options, name_what_is_wrong) {
    static const char *const cases[][2] = {
        {NULL, "give out=DIR"},
        {"out", "out needs a value"},
        {"out=a,out=b", "given twice"},
        {"out=a,colour=on", "unknown option 'colour'"},
        {"out=50%", "%25 for a percent sign"},
        {"out=a,record=most", "all, paths or time, not 'most'"},
        {"out=a,memory=256", "such as 256m"},
        {"out=a,memory=-1m", "such as 256m"},
        {"out=a,memory=1m", "must be from 2m"},
        {"out=a,memory=99999999999999999999g", "must be from 2m"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Options options;
        Error error;
        cr_assert_not(options_parse(&options, cases[i][0], &error));
        cr_expect(strstr(error.message, cases[i][1]), "%s", error.message);
        options_release(&options);
    }
}
