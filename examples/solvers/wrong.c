/* For --answer mask. The spreads are signed, so a right shift copies its top bit. */
#include <inttypes.h>
#include <stdio.h>

int main(void) {
    uint64_t bits;
    while (scanf("%" SCNu64, &bits) == 1) {
        int64_t one = (bits << 1 & 0xfefefefefefefefe) | (bits >> 1 & 0x7f7f7f7f7f7f7f7f);
        int64_t two = (bits << 2 & 0xfcfcfcfcfcfcfcfc) | (bits >> 2 & 0x3f3f3f3f3f3f3f3f);
        printf("%" PRIu64 "\n", (uint64_t)one << 16 | (uint64_t)two << 8 | one >> 16 | two >> 8);
    }
}
