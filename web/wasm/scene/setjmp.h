// WebAssembly's C library has no long jump. The scene library makes one only when memory runs out,
// and here that throws out of the module. What made the call can then only be destroyed.
#ifndef WEB_SETJMP_H
#define WEB_SETJMP_H

typedef int jmp_buf[1];

__attribute__((import_module("mane"), import_name("abandon"))) _Noreturn void abandon(void);

#define setjmp(place) 0
#define longjmp(place, value) abandon()

#endif
