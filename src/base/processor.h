/* Help for the few loops that decide ndview's speed. */
#pragma once

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Compiles a function a second time for AVX2, and has the loader pick, so that one binary runs on
 * every x86-64. No arithmetic is reordered or fused, so both give the same bits. The choice is made
 * before ThreadSanitizer has started, which it cannot bear. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif
