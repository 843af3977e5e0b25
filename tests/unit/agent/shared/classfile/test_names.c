#include "classfile/names.h"
#include "classfile/prefixes.h"
#include "support/classes.h"

#include <criterion/criterion.h>

Test(class_names, lambdas_are_numbered_within_their_method) {
    const uint16_t javac = ACC_STATIC | ACC_SYNTHETIC;
    const SampleMethod methods[] = {
        {"lambda$total$10", "()V", .access = javac},
        {"lambda$total$9", "()I", .access = javac},
        {"lambda$total$11", "(I)V", .access = javac},
        {"lambda$add$3", "()V", .access = javac},
        {"sum$lambda$7$lambda$6", "()V", .access = ACC_STATIC},
        {"sum$lambda-4", "()V", .access = ACC_STATIC},
        {"lambda$written$5", "()V", .access = ACC_STATIC},
    };
    const char *const labels[] = {"lambda$total$1",      "lambda$total$0", "lambda$total$0",  "lambda$add$0",
                                  "sum$lambda$lambda$0", "sum$lambda$0",   "lambda$written$5"};
    SampleClass sample = sample_class(52, methods, 7);
    cr_assert(classfile_label_lambdas(&sample.parsed));
    for (int i = 0; i < 7; i++)
        cr_expect(text_is(sample.parsed.methods[i].label, labels[i]), "%.*s",
                  TEXT_ARGS(sample.parsed.methods[i].label));
    sample_class_release(&sample);
}

static bool transparent(const char *name, const char *descriptor, uint16_t access) {
    return method_is_transparent(&(Member){access, text_of(name), .descriptor = text_of(descriptor)});
}

Test(class_names, only_generated_forwarders_are_transparent) {
    cr_expect(transparent("compareTo", "(Ljava/lang/Object;)I", ACC_BRIDGE | ACC_SYNTHETIC));
    cr_expect(transparent("access$000", "()V", ACC_SYNTHETIC));
    cr_expect(transparent("<init>", "(ILapp/Box$1;)V", ACC_SYNTHETIC));
    cr_expect_not(transparent("access$000", "()V", 0));
    cr_expect_not(transparent("<init>", "(ILkotlin/jvm/internal/DefaultConstructorMarker;)V", ACC_SYNTHETIC));
    cr_expect_not(transparent("lambda$total$0", "()V", ACC_SYNTHETIC));
}

Test(class_names, surrogate_pairs_become_utf8) {
    Buffer name = {0};
    append_class_name(&name, text_of("a/\xed\xa0\xbd\xed\xb8\x80/\xc3\xa9"));
    cr_expect(text_is(buffer_as_text(&name), "a.\xf0\x9f\x98\x80.\xc3\xa9"));
    buffer_release(&name);
}

Test(class_prefixes, end_at_a_package_or_class) {
    cr_expect(prefixes_match("org.x:com.acme", text_of("com/acme/Cart")));
    cr_expect(prefixes_match("com.acme.", text_of("com.acme.Cart")));
    cr_expect(prefixes_match("com.acme.Cart", text_of("com/acme/Cart$Line")));
    cr_expect(prefixes_match("com.acme.Ca*", text_of("com/acme/Cart")));
    cr_expect_not(prefixes_match("com.acme", text_of("com/acmeware/Cart")));
    cr_expect_not(prefixes_match("::", text_of("Cart")));
    cr_expect_not(prefixes_match(NULL, text_of("Cart")));
}
