// Tries every permutation; prints the density, then the 1-based order.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<int>> on(n, vector<int>(m));
    vector<int> total(m), order(n), bestOrder;
    for (auto& row : on)
        for (int j = 0; j < m; j++) {
            cin >> row[j];
            total[j] += row[j];
        }
    iota(order.begin(), order.end(), 0);
    int best = m + 1;
    do {
        vector<int> now(m);
        int density = 0;
        for (int board : order) {
            int crossing = 0;
            for (int j = 0; j < m; j++) {
                now[j] += on[board][j];
                if (now[j] > 0 && now[j] < total[j]) crossing++;
            }
            density = max(density, crossing);
        }
        if (density < best) {
            best = density;
            bestOrder = order;
        }
    } while (next_permutation(order.begin(), order.end()));
    cout << best << "\n";
    for (int board : bestOrder) cout << board + 1 << ' ';
    cout << "\n";
}
