/* Reads boards of 64 characters, so it works both for each case and with --stream. */
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char board[64];
    for (;;) {
        for (int i = 0; i < 64; i++)
            if (scanf(" %c", &board[i]) != 1) return 0;
        int safe = 0;
        for (int to = 0; to < 64; to++) {
            int covered = board[to] == 'N';
            for (int from = 0; from < 64; from++)
                covered |= board[from] == 'N' && abs(from % 8 - to % 8) * abs(from / 8 - to / 8) == 2;
            safe += !covered;
        }
        printf("%d\n", safe);
    }
}
