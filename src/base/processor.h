// The kind of processor that is being compiled for. CMake reads this too, to choose back ends.
#ifndef MN_PROCESSOR_H
#define MN_PROCESSOR_H

// Windows' ARM64EC passes for x86-64, and has no AVX2.
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define MN_X64
#elif defined(__aarch64__) || defined(_M_ARM64)
#define MN_ARM64
#elif defined(__wasm_simd128__)
#define MN_WASM
#endif

#endif
