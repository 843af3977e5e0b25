#pragma once

/* At file scope, puts a file into the binary as `name`, which ends at `name_end` with a zero byte:
 *     EMBED_FILE(page_template, "engine/report/page/assets/page.html"); */
#if defined(__ELF__)
#define EMBED_FILE(name, path)                                                                               \
    __asm__(".pushsection .rodata\n.globl " #name ", " #name "_end\n.hidden " #name ", " #name               \
            "_end\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.byte 0\n.popsection");                 \
    extern const char name[], name##_end[] /* NOLINT(bugprone-macro-parentheses): a declarator */
#elif defined(__APPLE__)
#define EMBED_FILE(name, path)                                                                               \
    __asm__(".pushsection __TEXT,__const\n.private_extern _" #name "\n.private_extern _" #name               \
            "_end\n_" #name ":\n.incbin \"" path "\"\n.alt_entry _" #name "_end\n_" #name                    \
            "_end:\n.byte 0\n.popsection");                                                                  \
    extern const char name[], name##_end[]
#else
#error "EMBED_FILE knows only ELF and Mach-O"
#endif
