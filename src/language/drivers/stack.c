/* Gives the solver the deep stack that judges do. Linux has no linker flag for it. */
#ifdef __linux__
#include <sys/resource.h>

__attribute__((constructor)) static void kc_deepen_stack(void) {
    const rlim_t wanted = 120 << 20; /* The kernel leaves 128 MB free below the stack. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < wanted) {
        limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
        setrlimit(RLIMIT_STACK, &limit);
    }
}
#endif
