/* Gives the solver the deep stack that judges do, on Windows. Elsewhere it is set when the process starts. */
#ifdef __MINGW32__
__asm__(".section .drectve\n.ascii \" -stack 0x8000000\"\n.text");
#endif
