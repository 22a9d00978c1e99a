// The safety test starts at row 1.
#include <stdio.h>
#include <stdlib.h>

static int n, total, column[64];

static int safe(int row, int col) {
    for (int r = 1; r < row; r++)
        if (column[r] == col || abs(column[r] - col) == row - r) return 0;
    return 1;
}

static void place(int row) {
    if (row == n) {
        printf("\nSolution %d\n", ++total);
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) printf("%c ", column[r] == c ? 'Q' : '.');
            printf("\n");
        }
        return;
    }
    for (int col = 0; col < n; col++)
        if (safe(row, col)) {
            column[row] = col;
            place(row + 1);
        }
}

int main(void) {
    printf("Enter the number of queens: ");
    if (scanf("%d", &n) != 1) return 1;
    place(0);
    printf("\nTotal solutions: %d\n", total);
    return 0;
}
