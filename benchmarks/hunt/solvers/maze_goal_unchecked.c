// Tests for the goal before testing for a wall.
#include <stdio.h>

static int rows, cols, wall[256][256];

static long long count(int r, int c) {
    if (r < 0 || c < 0 || r >= rows || c >= cols) return 0;
    if (r == rows - 1 && c == cols - 1) return 1;
    if (wall[r][c]) return 0;
    wall[r][c] = 1;
    long long paths = count(r + 1, c) + count(r, c + 1) + count(r - 1, c) + count(r, c - 1);
    wall[r][c] = 0;
    return paths;
}

int main(void) {
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (scanf("%d", &wall[r][c]) != 1) return 1;
    printf("Number of paths: %lld\n", count(0, 0));
    return 0;
}
